// @ts-check
// Telling a campaign from its forks and imports.

import { keptLinks } from "../client/links.js";
import { dotted, when } from "../ui/words.js";
import { LONGEST_NAME } from "./forms.js";

/** @import { Schemas } from "../types.js" */

/** "Salt (fork)", or "Salt (fork 2)" if this browser knows that one. @param {string} original @param {"fork" | "import"} kind */
export function nameOfCopy(original, kind) {
  const taken = new Set([original, ...keptLinks().map((link) => link.campaign)]);
  const stem = [...original.replace(/ \((fork|import)( \d+)?\)$/, "")];
  for (let number = 1; ; number++) {
    const ending = number > 1 ? ` (${kind} ${number})` : ` (${kind})`;
    const name = stem.slice(0, LONGEST_NAME - ending.length).join("") + ending;
    if (!taken.has(name)) return name;
  }
}

/** @param {Schemas["Listed"]} listing */
export const factsOf = ({ created_at, updated_at, version, closed, ended }) =>
  dotted(
    closed ? "Closed" : ended && "Played to its end",
    `Made ${when(created_at)}`,
    `Last played ${when(updated_at)}`,
    `Version ${version}`,
  );
