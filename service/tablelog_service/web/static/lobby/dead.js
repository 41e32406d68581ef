// @ts-check
// Why a link opens no table. The server says only that a token is wrong, so the rest is worked out from what is at hand.

import { CampaignApi } from "../client/api.js";
import { forgetLinks, isShare, keptLinks } from "../client/links.js";
import { isBeingReplaced, replaceOwnLink } from "../client/tokens.js";
import { useLoaded } from "../ui/attempt.js";
import { h } from "../ui/dom.js";
import { loading, notice } from "../ui/frame.js";
import { linkButtons } from "./kept.js";

/**
 * @import { Problem } from "../client/api.js"
 * @import { KeptLink } from "../client/links.js"
 * @import { Link, View } from "../types.js"
 * @typedef {{link: Link, problem: Problem, seat?: string | null}} Failure `seat` is whose link it was, if that is known.
 */

/** Only for choosing words, once the server has refused: nothing else relies on the form of a token. */
const SHORTEST_TOKEN = 46;

const TITLE = "This link does not open a table";
const ASK = "Ask the campaign’s owner for a new one.";
const REASONS = {
  cut: "This link was cut short when it was copied. Copy the whole of it again, to its last letter.",
  erased: "The campaign is not on this server. Its owner has deleted it, or it was kept on another server.",
  game: "This server does not have the game that this link names. Check that the link was copied unchanged.",
  share: "This share link has been ended by the campaign’s owner.",
  owner: "The owner’s link has been replaced with a new one. Use the device where that was done.",
  renewed: "This link has been replaced. This browser has the new one.",
  replaced: `This seat’s link has been replaced. ${ASK}`,
  removed: "This seat has left the table, or the owner has removed it.",
  either: `This seat’s link has been replaced, or the seat has been removed. ${ASK}`,
  unknown: `This link has been replaced, its seat has been removed, or it was changed in copying. ${ASK}`,
};

/** @param {Failure} failure @param {KeptLink[]} others @returns {Promise<keyof typeof REASONS>} */
async function reasonFor({ link, problem, seat }, others) {
  if (problem.status === 404) return problem.code === "unknown-campaign" ? "erased" : "game";
  if (link.token.replace(/^share_/, "").length < SHORTEST_TOKEN) return "cut";
  if (isShare(link)) return "share";
  if (seat === undefined) return "unknown";
  if (others.some((other) => other.seat === seat)) return "renewed";
  if (seat === null) return "owner";
  /** @type {View | null} */
  const view = others.length ? await new CampaignApi(others[0]).call("GET", "").catch(() => null) : null;
  if (!view) return "either";
  return view.table.seats.find((each) => each.id === seat)?.removed ? "removed" : "replaced";
}

/** Resolves to whether the link had been replaced from here, and the lost reply is now in. @param {KeptLink} [kept] */
async function recover(kept) {
  if (!kept || !isBeingReplaced(kept)) return false;
  const { seat: id, name, role, campaign } = kept;
  try {
    await replaceOwnLink(kept, campaign, id && role !== "owner" ? { id, name, role } : undefined);
    return true;
  } catch (problem) {
    if (/** @type {Problem} */ (problem).passing) throw problem;
    return false;
  }
}

const toLobby = () => h("a.button", { href: "#/" }, "Back to the lobby");

/** For an address that has lost too much to be read as a link. */
export const CutLink = () => notice(TITLE, h("p", { role: "alert" }, REASONS.cut), toLobby());

/** @param {Failure} failure */
export function DeadLink({ link, problem, seat }) {
  const kept = keptLinks(link.id).find((each) => each.token === link.token);
  const others = keptLinks(link.id).filter((each) => each.token !== link.token);
  const { value: reason, problem: unanswered } = useLoaded(
    async () => ((await recover(kept)) ? null : reasonFor({ link, problem, seat: kept ? kept.seat : seat }, others)),
    [],
  );
  if (unanswered) {
    const advice =
      "Your new link is on its way, and the server keeps it for ten minutes. Try again as soon as you can.";
    const retry = h("button", { onclick: () => location.reload() }, "Try again");
    return notice("The server did not answer", h("p", { role: "alert" }, advice), retry);
  }
  if (!reason) return loading("Checking the link…");
  const forget = () => forgetLinks(link.id, reason === "erased" ? undefined : link.token);
  return notice(
    TITLE,
    h("p", { role: "alert" }, REASONS[reason]),
    problem.status === 401 &&
      others.length > 0 && [h("p.muted", "This browser has other links to the campaign:"), linkButtons(others)],
    h("div.buttons", toLobby(), kept && h("a.button", { href: "#/", onclick: forget }, "Forget this link")),
  );
}
