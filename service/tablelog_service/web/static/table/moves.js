// @ts-check
// The one decision in hand: which question, which form, and what a click on an action or a piece does.

import { Problem } from "../client/api.js";
import { allows, asksForInput, Draft, filled, identity, nameOf } from "../forms/draft.js";
import { toggled } from "../forms/fields.js";
import { Attempt } from "../ui/attempt.js";
import { likelyAnswer, questionsOf } from "./questions.js";

/**
 * @import { Session } from "../client/session.js"
 * @import { Values } from "../forms/draft.js"
 * @import { Action } from "../types.js"
 * @import { Question } from "./questions.js"
 */

/** Whether an action must be seen in a form before it is sent. @param {Action} action */
export const needsForm = (action) => asksForInput(action) || Boolean(action.warning) || action.kind === "correction";

/** The pointer of the input that takes a value. @param {Action} action @param {unknown} value */
const takerOf = (action, value) => Object.keys(action.inputs).find((at) => allows(action.inputs[at], value));

/** It is also the attempt to send an action that needs no form. */
export class Moves extends Attempt {
  /** The open form. @type {Draft | null} */
  draft = null;
  /** A piece that was clicked, and can be used in several ways. @type {unknown} */
  piece = null;
  /** Whether the open form was last filled in from the picture, and can be sent from there. */
  isAimed = false;
  /** @type {Question[]} */
  questions = [];
  /** The key of the question that the player turned to. */
  #turnedTo = "";
  /** Forms that were put away, with what was chosen in them. @type {Map<string, Draft>} */
  #aside = new Map();
  /** @type {Action[]} */
  #actions = [];

  /** @param {Session} session @param {() => void} reveal Brings the controls into sight. */
  constructor(session, reveal) {
    super();
    this.session = session;
    this.reveal = reveal;
    const wasOpen = session.actions.find((action) => nameOf(action) === session.memory.get("open", ""));
    if (wasOpen) this.#open(wasOpen);
    this.sync();
  }

  /** The question in hand, if play waits for this seat. */
  get question() {
    const { questions, draft } = this;
    return (
      questions.find(({ answers }) => draft && answers.includes(draft.action)) ??
      questions.find(({ key }) => key === this.#turnedTo) ??
      questions.at(0)
    );
  }

  /** Brings the decision up to date with the session. */
  sync() {
    const { view, actions } = this.session;
    const [before, { draft }] = [this.#actions, this];
    this.questions = questionsOf(view, actions);
    if (before === actions) return;
    this.#actions = actions;
    draft?.follow(actions, before);
    if (draft && !draft.offered && !this.#isInUse(draft)) this.#putAway();
    const stillOffered = new Set(this.#aside.size ? actions.map(identity) : []);
    for (const key of this.#aside.keys()) if (!stillOffered.has(key)) this.#aside.delete(key);
    if (!this.uses.length) this.piece = null;
    this.#suggest();
  }

  /** @param {Draft} draft */
  #isInUse(draft) {
    const isTyping = document.activeElement?.matches(`#${draft.id} :is(textarea, [type=text])`);
    return draft.isWritten || draft.busy || draft.problem || isTyping;
  }

  #suggest() {
    const likely = !this.draft && this.piece === null && this.question && likelyAnswer(this.question);
    if (likely) this.#open(likely);
  }

  /** @param {Action} action */
  #open(action) {
    if (this.draft?.action === action) return this.draft;
    this.#putAway();
    const draft = this.#aside.get(identity(action)) ?? new Draft(action, this.session.memory);
    this.draft = Object.assign(draft, { action, offered: true });
    this.piece = null;
    this.problem = null;
    return draft;
  }

  #putAway() {
    if (this.draft) this.#aside.set(identity(this.draft.action), this.draft);
    this.session.memory.set("open", undefined);
    this.draft = null;
    this.isAimed = false;
  }

  /** A click on an action's button. @param {Action} action */
  choose(action) {
    const pointer = this.piece === null ? undefined : takerOf(action, this.piece);
    if (!pointer) return needsForm(action) ? this.edit(action) : this.send(action);
    return this.edit(action, { [pointer]: action.inputs[pointer].kind === "subset" ? [this.piece] : this.piece });
  }

  /** Opens an action's form, with some values chosen. @param {Action} action @param {Values} values */
  edit(action, values = {}) {
    this.#open(action).edit(values);
    this.session.memory.set("open", nameOf(action));
    this.isAimed = false;
    this.reveal();
    this.changed();
  }

  /** Like `edit`, but the picture stays in sight, with a button to confirm. @param {Action} action @param {Values} values */
  aim(action, values) {
    this.#open(action).edit(values);
    this.isAimed = true;
    this.changed();
  }

  /** Puts the form away, and keeps what it holds. Closing another form brings the question's own back. */
  close() {
    const wasAnswering = this.draft?.offered && this.question?.answers.includes(this.draft.action);
    this.#putAway();
    this.piece = null;
    if (!wasAnswering) this.#suggest();
    this.changed();
  }

  /** @param {Question} question */
  turnTo({ key, answers }) {
    if (!(this.draft && answers.includes(this.draft.action))) this.#putAway();
    this.piece = null;
    this.#turnedTo = key;
    this.#suggest();
    this.changed();
  }

  /** @param {unknown} value */
  #usesOf(value) {
    const uses = (/** @type {Action} */ action) =>
      takerOf(action, value) || Object.values(action.command).includes(value);
    return this.#actions.filter((action) => ["awaited", "open"].includes(action.kind) && uses(action));
  }

  /** The actions that use the piece that was clicked. */
  get uses() {
    return this.piece === null ? [] : this.#usesOf(this.piece);
  }

  /** What a click on a piece, such as a card in the hand, would do. It never sends anything. @param {unknown} value */
  picker(value) {
    const { draft } = this;
    const uses = this.#usesOf(value);
    const pointer = draft?.offered && takerOf(draft.action, value);
    const now = pointer ? [draft.value(pointer)].flat() : [];
    // The open form takes it, unless it has a use of its own that the form would hide.
    const hasOwnUse = uses.some((action) => !takerOf(action, value));
    const pick = () => {
      if (pointer && !hasOwnUse) {
        const isSubset = draft.action.inputs[pointer].kind === "subset";
        return this.edit(draft.action, { [pointer]: isSubset ? toggled(now, value) : value });
      }
      this.#putAway();
      this.piece = value;
      if (uses.length === 1) return takerOf(uses[0], value) ? this.choose(uses[0]) : this.edit(uses[0]);
      this.reveal();
      this.changed();
    };
    return pointer || uses.length ? { chosen: now.includes(value) || this.piece === value, pick } : null;
  }

  /** Sends an action with no form. @param {Action} action @param {Values} values */
  async send(action, values = {}) {
    if (!(await this.run(() => this.session.send(filled(action, values))))) return;
    this.piece = null;
    this.changed();
  }

  /** Sends the open form. */
  async confirm() {
    const { draft } = this;
    if (!draft?.offered) return;
    const sent = await draft.run(() => {
      const errors = draft.lacks;
      if (errors.length) throw new Problem(422, { code: "invalid-request", detail: errors[0].detail, errors });
      return this.session.send(draft.command);
    });
    if (sent) {
      draft.discard();
      if (this.draft === draft) this.#putAway();
      this.#aside.delete(identity(draft.action));
      this.sync();
      this.#suggest();
    }
    this.changed();
  }
}
