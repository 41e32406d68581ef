// @ts-check
// The decision in hand, and under it whatever else a seat may do. It knows no game.

import { textField } from "../forms/fields.js";
import { h } from "../ui/dom.js";
import { useLayoutEffect, useRef, useState } from "../vendor/preact/hooks.js";
import { actionButton, actionButtons, MANY } from "./buttons.js";
import { Decision, isAside } from "./decision.js";
import { NotifySwitch } from "./notifications.js";

/**
 * @import { Action } from "../types.js"
 * @import { TableProps } from "./decision.js"
 * @import { Moves } from "./moves.js"
 */

/** These have their own controls, under the story. */
const TALK = ["say", "roll-dice"];
const STEPS = ["undo", "redo"];

/** @param {{moves: Moves}} props */
function Menu({ moves }) {
  const [search, setSearch] = useState("");
  const { session, questions } = moves;
  const isAsked = (/** @type {Action} */ action) => questions.some(({ answers }) => answers.includes(action));
  const listed = session.actions.filter((each) => ![...TALK, ...STEPS].includes(each.command.type) && !isAsked(each));
  const words = search.toLowerCase().split(" ");
  const found = listed.filter(({ label }) => words.every((word) => label.toLowerCase().includes(word)));

  /** @param {Action["kind"]} kind @param {string} title @param {boolean} folded */
  function section(kind, title, folded) {
    const actions = found.filter((action) => action.kind === kind);
    const buttons = actionButtons(moves, actions, { unfolded: search !== "" });
    if (!actions.length) return null;
    if (!folded) return h(`section.moves.${kind}`, { "aria-label": title }, h("h2", title), buttons);
    return h(`details.moves.${kind}`, { open: search !== "" }, h("summary", h("h2", title)), buttons);
  }

  const finder = { id: "search", label: "Find a move", placeholder: "Find a move", type: "search" };
  return h(
    "div.menu",
    { hidden: isAside(moves) },
    h(
      "div.tools",
      (listed.length > MANY || search) && textField({ ...finder, value: search, set: setSearch }),
      session.actions.filter((each) => STEPS.includes(each.command.type)).map((each) => actionButton(moves, each)),
    ),
    section("open", questions.length ? "You may also" : "You may", false),
    search && !found.length && h("p.muted", "No move has that in its name."),
    section("correction", "Corrections", true),
    section("table", "Pace, absence and rewinds", true),
    session.seat(session.view.you)?.role === "spectator" || session.view.table.closed
      ? h("p.muted", session.view.table.closed ? "The campaign is closed." : "You are watching.")
      : h(NotifySwitch, { session }),
  );
}

/** @param {TableProps} props */
export function Controls(props) {
  const { moves } = props;
  const pane = useRef(/** @type {HTMLElement | null} */ (null));
  const decision = [moves.draft?.id, isAside(moves) || moves.question?.key, moves.piece];
  useLayoutEffect(() => void pane.current?.scrollTo(0, 0), decision);
  useLayoutEffect(() => {
    // The control that was used may have gone, and a keyboard would then start again from the top of the page.
    const { activeElement, body } = document;
    if (activeElement === body || activeElement?.closest("[hidden]")) pane.current?.focus({ preventScroll: true });
  }, [...decision, moves.busy]);
  return h(
    "section.controls",
    { id: "moves", ref: pane, tabindex: -1, "aria-label": "Moves", "aria-busy": moves.busy },
    h(Decision, props),
    h(Menu, { moves }),
  );
}
