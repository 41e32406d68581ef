// @ts-check
// One decision: what is asked, the facts that it turns on, and the choices.

import { ActionForm } from "../forms/action.js";
import { allows } from "../forms/draft.js";
import { Guarded } from "../pictures/picture.js";
import { Refusal } from "../ui/attempt.js";
import { h } from "../ui/dom.js";
import { useStore } from "../ui/store.js";
import { actionButton, actionButtons } from "./buttons.js";
import { commandFacts, rewindFacts } from "./consequences.js";
import { Countdown } from "./waiting.js";

/**
 * @import { Draft } from "../forms/draft.js"
 * @import { Markup, Scene, System, Waiting } from "../types.js"
 * @import { Moves } from "./moves.js"
 * @import { Question } from "./questions.js"
 * @typedef {{system: System, scene: Scene, moves: Moves}} TableProps
 */

/** More answers than this do not fit beside Confirm. */
const MOST_ALTERNATIVES = 2;

/** @param {TableProps & {draft: Draft, buttons: Markup}} props */
function OpenForm({ system, moves, draft, buttons }) {
  const { session } = moves;
  const facts = commandFacts(session, useStore(draft).command);
  return h(ActionForm, {
    system,
    session,
    draft,
    under: moves.question?.answers.includes(draft.action) ? moves.question.label : undefined,
    facts,
    buttons,
    send: () => moves.confirm(),
    close: () => moves.close(),
  });
}

/** @param {Moves} moves @param {string} label */
const closeButton = (moves, label) => h("button.quiet", { type: "button", onclick: () => moves.close() }, label);

/** @param {TableProps} props @param {Waiting} waiting */
function factsOf({ system, scene, moves }, waiting) {
  const to = scene.view.table.proposals.find(({ prompt }) => prompt === waiting.prompt)?.to;
  if (to) return rewindFacts(moves.session, to);
  const draw = () => (waiting.step ? system.picture.facts?.(scene, waiting) : null);
  return h("div.felt.brief", h(Guarded, { draw }));
}

/** Opens a standing order on the step that is being asked. @param {Moves} moves @param {Waiting} waiting */
function orderButton(moves, { step }) {
  const order = moves.session.actions.find(
    ({ command, inputs }) => command.type === "set-standing-order" && allows(inputs["/step"], step),
  );
  const onclick = () => order && moves.edit(order, { "/step": step });
  return order && h("button.small.quiet", { onclick }, "Ask me this less often");
}

/** @param {TableProps} props @param {Question} question */
function questionCard(props, { key, label, waiting, answers }) {
  const { moves } = props;
  const { draft } = moves;
  const others = answers.filter((action) => action !== draft?.action);
  const alternatives =
    others.length > MOST_ALTERNATIVES
      ? closeButton(moves, "Other moves")
      : others.map((each) =>
          actionButton(moves, each, each.group === draft?.action.group ? (each.short_label ?? undefined) : undefined),
        );
  const later = moves.questions.filter((each) => each.key !== key);
  return h(
    "section.decision.asked",
    { "aria-label": "Your move" },
    h("header", h("h2", label), waiting?.deadline && h(Countdown, { deadline: waiting.deadline })),
    waiting && factsOf(props, waiting),
    h(Refusal, { problem: moves.problem }),
    answers.length === 0 && h("p.muted", "Choose from the moves below."),
    draft
      ? h(OpenForm, {
          ...props,
          key: draft.id,
          draft,
          buttons: answers.length > 1 || waiting ? alternatives : closeButton(moves, "Close"),
        })
      : actionButtons(moves, answers, { title: label, unfolded: answers.length < 40 }),
    h(
      "footer.buttons",
      later.map((each) => h("button.small", { onclick: () => moves.turnTo(each) }, `Also waiting: ${each.label}`)),
      waiting && orderButton(moves, waiting),
    ),
  );
}

/** Whether the player has turned from the question, if any, to a form or a piece. @param {Moves} moves */
export const isAside = ({ draft, question, piece }) =>
  piece !== null || (draft !== null && !question?.answers.includes(draft.action));

/** @param {TableProps} props */
export function Decision(props) {
  const { moves, scene } = props;
  const { draft, question } = moves;
  const piece = String(moves.piece);
  if (!isAside(moves)) return question ? questionCard(props, question) : h(Refusal, { problem: moves.problem });
  const close = closeButton(moves, "Close");
  if (draft) return h("section.decision", h(OpenForm, { ...props, key: draft.id, draft, buttons: close }));
  return h(
    "section.decision",
    { "aria-label": "Its uses" },
    h("h2", scene.knows(piece) ? `${scene.name(piece)}: what will you do?` : "What will you do with it?"),
    h(Refusal, { problem: moves.problem }),
    actionButtons(moves, moves.uses, { unfolded: true }),
    h("div.buttons", close),
  );
}

/** Under the picture: confirms what was aimed at there. @param {{moves: Moves, draft: Draft}} props */
export function AimBar({ moves, draft }) {
  const { action, edits, lacks, problem, busy } = useStore(draft);
  const chosen = Object.entries(action.inputs).flatMap(([pointer, input]) =>
    "options" in input ? input.options.filter(({ value }) => pointer in edits && value === edits[pointer]) : [],
  );
  const asksMore = Object.entries(action.inputs).some(
    ([pointer, input]) => !(pointer in edits || input.secondary || ("options" in input && input.options.length === 1)),
  );
  return h(
    "div.aim",
    { role: "group", "aria-label": "Your aim" },
    h(Refusal, { problem }),
    h(
      "p",
      h("b", action.label),
      chosen.map(({ label, hint }) => [` → ${label}`, hint && h("small", hint)]),
    ),
    action.warning && h("p.warning", action.warning),
    asksMore || lacks.length
      ? h("button.primary", { onclick: () => moves.edit(action) }, "Next")
      : h("button.primary", { "aria-disabled": busy, onclick: () => moves.confirm() }, "Confirm"),
  );
}
