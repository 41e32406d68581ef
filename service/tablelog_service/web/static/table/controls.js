// A seat's actions as buttons and forms. It knows no game.

import { actionForm } from "../forms/action.js";
import { identity } from "../forms/draft.js";
import { bound, textField } from "../forms/fields.js";
import { h } from "../ui/dom.js";
import { capitalised } from "../ui/words.js";

const MANY = 16;
/** These have their own controls, under the story. */
const TALK = ["say", "roll-dice"];
const STEPS = ["undo", "redo"];

/** Labels such as "Vera: attack" and "Vera: hide" become one heading with short buttons. */
function grouped(actions) {
  const heading = (action) => action.label.match(/^(.+?): /)?.[1] ?? "";
  const shared = (action) => actions.filter((other) => heading(other) === heading(action)).length > 1;
  return Map.groupBy(actions, (action) => (shared(action) ? heading(action) : ""));
}

export class Controls {
  search = "";

  constructor(system, session, moves) {
    Object.assign(this, { system, session, moves });
  }

  #button(action, heading = "") {
    const props = {
      key: identity(action),
      class: { urgent: action.kind === "awaited" },
      "aria-label": action.label,
      "aria-expanded": Object.keys(action.inputs).length ? this.moves.isOpen(action) : null,
      "data-command": action.command.type,
      onclick: () => this.moves.choose(action),
    };
    return h("button.move", props, heading ? capitalised(action.label.slice(heading.length + 2)) : action.label);
  }

  #buttons(actions) {
    const groups = [...grouped(actions)].sort(([a], [b]) => Boolean(a) - Boolean(b));
    const folded = actions.length > MANY && groups.length > 2 && !this.search;
    return groups.map(([heading, members]) => {
      const buttons = h(
        "div.buttons",
        members.map((action) => this.#button(action, heading)),
      );
      if (heading && folded) return h("details.group", { key: heading }, h("summary", heading), buttons);
      return h("div.group", { key: heading }, heading && h("h3", heading), buttons);
    });
  }

  #form(kind) {
    const { moves } = this;
    const draft = moves.open[kind];
    const send = (command) => this.session.send(command);
    return [
      moves.attemptedIn === kind && moves.attempt.refusal(),
      draft && actionForm(this.system, draft, { send, done: () => moves.sent(draft), close: () => moves.close(kind) }),
    ];
  }

  #section(kind, title, actions, foldable) {
    const [refusal, form] = this.#form(kind);
    if (!actions.length && !form && !refusal) return null;
    const content = [this.#buttons(actions), refusal, form];
    if (!foldable) return h(`section.moves.${kind}`, { "aria-label": title }, h("h2", title), content);
    return h(`details.moves.${kind}`, { open: Boolean(this.search) }, h("summary", h("h2", title)), content);
  }

  draw() {
    const { view, actions } = this.session;
    const words = this.search.toLowerCase().split(" ");
    const found = (action) =>
      action.kind === "awaited" || words.every((word) => action.label.toLowerCase().includes(word));
    const listed = actions.filter((action) => ![...TALK, ...STEPS].includes(action.command.type));
    const of = (kind) => listed.filter((action) => action.kind === kind && found(action));
    const steps = actions.filter((action) => STEPS.includes(action.command.type));
    const step = (action) => {
      const props = { key: action.label, onclick: () => this.moves.send(action, {}, "steps") };
      return h(
        "button.small",
        props,
        h("span", { "aria-hidden": true }, action.command.type === "undo" ? "↶ " : "↷ "),
        action.label,
      );
    };
    return h(
      "section.controls",
      { id: "moves", tabindex: -1, "aria-label": "Moves", "aria-busy": this.moves.attempt.busy },
      this.#section("awaited", "Your move", of("awaited")),
      h(
        "div.tools",
        (listed.length > MANY || this.search) &&
          textField(bound(this, "search", { label: "Find a move", placeholder: "Find a move", type: "search" })),
        steps.map(step),
      ),
      this.#form("steps"),
      this.#section("open", "You may", of("open")),
      this.#section("correction", "Corrections", of("correction"), true),
      this.#section("table", "Pace, skip, rewind, reveal", of("table"), true),
      !listed.length && h("p.muted", view.table.closed ? "The campaign is closed." : "You are watching."),
    );
  }
}
