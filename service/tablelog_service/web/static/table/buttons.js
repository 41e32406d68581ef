// @ts-check
// Actions as buttons, under the headings that they name.

import { identity } from "../forms/draft.js";
import { h } from "../ui/dom.js";
import { needsForm } from "./moves.js";

/**
 * @import { Action } from "../types.js"
 * @import { Moves } from "./moves.js"
 */

export const MANY = 16;

/** @param {Action} a @param {Action} b */
const usualFirst = (a, b) => Number(b.usual ?? false) - Number(a.usual ?? false);

/** An action whose inputs are all folded away is sent as it stands, so they get a button of their own.
 * @param {Moves} moves
 * @param {Action} action
 * @param {string} label
 */
export function actionButton(moves, action, label = action.label) {
  const props = {
    type: "button",
    class: { primary: action.usual },
    "aria-label": action.label,
    "aria-haspopup": needsForm(action) || null,
    "data-command": action.command.type,
    "data-kind": action.kind,
    onclick: () => moves.choose(action),
  };
  const options = { type: "button", "aria-label": `Options for ${action.label}`, onclick: () => moves.edit(action) };
  return h(
    "span.split",
    { key: identity(action) },
    h("button.move", props, label),
    !needsForm(action) && Object.keys(action.inputs).length > 0 && h("button.options", options, "…"),
  );
}

/**
 * @param {Moves} moves
 * @param {Action[]} actions
 * @param {{title?: string, unfolded?: boolean}} shown A group that is named like the `title` above needs no heading.
 */
export function actionButtons(moves, actions, { title = "", unfolded = false } = {}) {
  const byGroup = Map.groupBy(actions, (action) => action.group ?? "");
  const folded = !unfolded && actions.length > MANY && byGroup.size > 2;
  const isLoose = (/** @type {Action} */ { group }) => !group || group === title || byGroup.get(group)?.length === 1;
  const loose = actions.filter(isLoose).toSorted(usualFirst);
  const groups = [...byGroup].filter(([, members]) => !isLoose(members[0]));
  return [
    loose.length > 0 &&
      h(
        "div.buttons",
        loose.map((each) =>
          actionButton(moves, each, each.group === title ? (each.short_label ?? undefined) : undefined),
        ),
      ),
    groups.map(([heading, members]) => {
      const buttons = h(
        "div.buttons",
        members.toSorted(usualFirst).map((each) => actionButton(moves, each, each.short_label ?? undefined)),
      );
      if (folded) return h("details.group", { key: heading }, h("summary", heading), buttons);
      return h("div.group", { key: heading }, h("h3", heading), buttons);
    }),
  ];
}
