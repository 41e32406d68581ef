// @ts-check
// Links, and those that this browser has kept. A token or a code is in the fragment, which no server or proxy is sent.

import { recall, remember } from "../ui/storage.js";
import { Store, useStore } from "../ui/store.js";
import { forgetMemory } from "./memory.js";

/**
 * @import { Link, Schemas, View } from "../types.js"
 * @typedef {Link & {campaign: string, seat: string | null, name: string, role: Schemas["Role"] | "owner"}} KeptLink
 *   As the first release stored it. `campaign` is the campaign's name, and the owner's `seat` is null.
 * @typedef {{system: string, id: string, code: string}} InvitationLink
 */

/** In place of a token: "whichever seat the reader has". */
export const ANY_SEAT = "-";

// Whatever a chat program stuck on the end is passed over.
const LINK = /#\/([a-z0-9-]+)\/([\w-]+)\/([\w-]+)(?:\/([a-z]+)(?:\/(\d{1,9}))?)?/;
const INVITATION = /#\/([a-z0-9-]+)\/([\w-]+)\/join\/([\w-]+)/;

/** @param {string} text @returns {Link | null} */
export function parseLink(text) {
  const [, system, id, token, page = "table", version] = text.match(LINK) ?? [];
  return system ? { system, id, token, page, version: Number(version) || null } : null;
}

/** @param {string} text @returns {InvitationLink | null} */
export function parseInvitation(text) {
  const [, system, id, code] = text.match(INVITATION) ?? [];
  return system ? { system, id, code } : null;
}

/** @param {Link} link @param {...(string | number | null | undefined)} rest */
export const hashOf = ({ system, id, token }, ...rest) => ["#", system, id, token, ...rest].join("/");

/** @param {Link} link @param {...(string | number | null | undefined)} rest */
export const urlOf = (link, ...rest) => new URL(hashOf(link, ...rest), location.href).href;

/** @param {InvitationLink} invitation */
export const invitationUrl = ({ system, id, code }) => urlOf({ system, id, token: "join" }, code);

/** Where a kept link leads: a seat to the table, and the owner to Manage. @param {KeptLink} link */
export const homeOf = (link) => (link.seat ? hashOf(link) : hashOf(link, "seats"));

/** @param {Link} link */
export const isShare = (link) => link.token.startsWith("share_");

const changes = new Store();
addEventListener("storage", ({ key }) => key === "tablelog:links" && changes.changed());

/** Those of one campaign, or all. The newest come first. @param {string} [id] @returns {KeptLink[]} */
export function keptLinks(id) {
  return recall("links", []).filter((/** @type {KeptLink} */ link) => !id || link.id === id);
}

/** As `keptLinks`, and draws the component again when any tab changes them. @param {string} [id] */
export function useKeptLinks(id) {
  useStore(changes);
  return keptLinks(id);
}

/** @param {KeptLink[]} links */
function store(links) {
  remember("links", links);
  changes.changed();
}

/** @param {Link} link @param {string} campaign @param {Pick<Schemas["Seat"], "id" | "name" | "role">} [seat] Left out for the owner. */
export function keepLink({ system, id, token }, campaign, seat) {
  /** @type {KeptLink} */
  const link = { system, id, token, campaign, seat: null, name: "Owner", role: "owner" };
  if (seat) Object.assign(link, { seat: seat.id, name: seat.name, role: seat.role });
  store([link, ...keptLinks().filter((kept) => kept.id !== id || kept.seat !== link.seat)]);
}

/** Brings a campaign's kept links up to date with its names and roles. @param {View} view */
export function relabelLinks({ id, name: campaign, table }) {
  /** @param {KeptLink} link */
  function relabelled(link) {
    const seat = table.seats.find((each) => each.id === link.seat);
    return seat?.removed ? [] : { ...link, campaign, ...(seat && { name: seat.name, role: seat.role }) };
  }
  store(keptLinks().flatMap((link) => (link.id === id ? relabelled(link) : link)));
}

/** Forgets one link to a campaign, or all. Its drafts go with the last. @param {string} id @param {string} [token] */
export function forgetLinks(id, token) {
  store(keptLinks().filter((link) => link.id !== id || (token && link.token !== token)));
  if (!keptLinks(id).length) forgetMemory(id);
}

/**
 * The server shows tokens once, when it creates, forks or imports. Keeps them all, and gives the owner's link.
 * @param {Schemas["Created"]} created
 * @param {string} campaign
 */
export function keepFounded({ system, id, seats, owner_token: token }, campaign) {
  for (const seat of seats.toReversed()) keepLink({ system, id, token: seat.token }, campaign, seat);
  keepLink({ system, id, token }, campaign);
  return { system, id, token };
}
