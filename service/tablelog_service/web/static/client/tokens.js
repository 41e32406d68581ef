// @ts-check
// The requests that give out tokens. A token is shown once, so each request's key is stored until its reply is in:
// after a reload, the same request gets the same tokens and makes nothing twice.

import { recall, remember } from "../ui/storage.js";
import { CampaignApi, newKey, Problem, postOnce } from "./api.js";
import { hashOf, keepLink, keptLinks } from "./links.js";

/**
 * @import { GameData, Link, Seat } from "../types.js"
 * @import { Options } from "./api.js"
 * @typedef {{path: string, json: GameData, size?: number, key: string, sent: number}} Unanswered
 */

/** How long the server repeats a reply. */
const REPEATED_FOR = 600_000;

/** The requests that got no answer, and can still be repeated. @returns {Unanswered[]} */
export const unanswered = () =>
  recall("unanswered", []).filter((/** @type {Unanswered} */ { sent }) => Date.now() - sent < REPEATED_FOR);

/** @param {string} path @param {Options} options @param {number} [patience] */
export async function postForTokens(path, options, patience) {
  const request = { path, json: options.json, size: options.body?.size };
  const isSame = (/** @type {Unanswered} */ { path, json, size }) =>
    JSON.stringify({ path, json, size }) === JSON.stringify(request);
  const others = () => unanswered().filter((each) => !isSame(each));
  const key = unanswered().find(isSame)?.key ?? newKey();
  remember("unanswered", [...others(), { ...request, key, sent: Date.now() }]);
  try {
    const reply = await postOnce(path, { ...options, key }, patience);
    remember("unanswered", others());
    return reply;
  } catch (problem) {
    // A 401 says nothing of the first attempt, which may have been sent with another token or with the API key.
    if (problem instanceof Problem && !problem.passing && problem.status !== 401) remember("unanswered", others());
    throw problem;
  }
}

/** For a request that takes no time, so that a reply which never comes is asked for again. */
export const BRIEF = 15_000;

/** @param {Link} link @param {string} path @param {unknown} json @param {number} [patience] */
export const postAs = (link, path, json, patience) =>
  postForTokens(new CampaignApi(link).base + path, { json, token: link.token }, patience);

/** @param {string | null | undefined} seat */
const tokensOf = (seat) => (seat ? `/seats/${seat}/tokens` : "/owner/tokens");

/**
 * Replaces a seat's link, or with no seat the owner's, and keeps the new one.
 * @param {Link} link Whoever asks.
 * @param {string} campaign
 * @param {Pick<Seat, "id" | "name" | "role">} [seat]
 */
export async function replaceLink(link, campaign, seat) {
  const { token } = await postAs(link, tokensOf(seat?.id), {}, BRIEF);
  keepLink({ ...link, token }, campaign, seat);
  return { ...link, token };
}

/** Replaces the link that the page is open with. @param {Parameters<typeof replaceLink>} request */
export async function replaceOwnLink(...request) {
  location.replace(hashOf(await replaceLink(...request), "seats"));
}

/**
 * Keeps the link that a page has opened with, unless it can only read and would take the place of one that does more.
 * @param {Link} link
 * @param {string} campaign
 * @param {Seat} [seat]
 */
export async function keepOpened(link, campaign, seat) {
  const kept = keptLinks(link.id).find((each) => each.seat === (seat?.id ?? null));
  if (kept && kept.token !== link.token) {
    // A change of nothing, which a read-only token may not make.
    const refusal = await new CampaignApi(link).call("PATCH", seat ? `/seats/${seat.id}` : "", {}).catch((why) => why);
    if (refusal.code === "read-only-token") return;
  }
  keepLink(link, campaign, seat);
}

/** Whether this browser asked to replace a link, and has not heard back. @param {import("./links.js").KeptLink} link */
export const isBeingReplaced = (link) =>
  unanswered().some(({ path }) => path === new CampaignApi(link).base + tokensOf(link.seat));
