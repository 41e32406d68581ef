// @ts-check
// The table's own commands name versions. This tells a person which moves and words those are.

import { h } from "../ui/dom.js";
import { counted } from "../ui/words.js";
import { sentencesOf } from "./news.js";

/**
 * @import { Session } from "../client/session.js"
 * @import { Command, Entry } from "../types.js"
 */

const MOST_MOVES = 4;

/** @param {string} title @param {Entry[]} entries @param {boolean} isPartial */
function listing(title, entries, isPartial = false) {
  const rest = entries.length - MOST_MOVES;
  const line = (/** @type {Entry} */ entry) =>
    h(
      "li",
      sentencesOf(entry)
        .map((event) => event.text)
        .join(" "),
    );
  return h(
    "div.consequences",
    h("p", title),
    h(
      "ul",
      entries.slice(0, MOST_MOVES).map(line),
      rest > 0 && h("li.muted", `and ${counted(rest, "later move")}`),
      isPartial && h("li.muted", "and earlier moves, which Replay shows"),
    ),
  );
}

/**
 * What a rewind to a version would take back, or bring back.
 * @param {Pick<Session, "entries" | "oldest" | "view">} session
 * @param {number} to
 */
export function rewindFacts({ entries, oldest, view }, to) {
  const moves = entries.filter(({ kind }) => kind === "game" || kind === "clock");
  const target = moves.findLast(({ version }) => version <= to);
  if (target?.undone && to > (view.table.in_force ?? 0)) return listing("It brings back play up to:", [target]);
  const lost = moves.filter(({ version, undone }) => version > to && !undone);
  if (!lost.length && to + 1 >= oldest) return h("p.consequences", "It takes back no move that you saw.");
  return listing("It takes back:", lost, to + 1 < oldest);
}

/** @param {Session} session @param {Command} command */
export function commandFacts(session, { type, version, to }) {
  if (type === "undo" && version) return rewindFacts(session, version - 1);
  if (type === "rewind" && to) return rewindFacts(session, to);
  const said = type === "retract" ? session.entries.filter((entry) => entry.version === version) : [];
  return said.length > 0 && listing("These words are removed for everyone:", said);
}
