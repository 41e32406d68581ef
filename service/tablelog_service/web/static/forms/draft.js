// @ts-check
// An action that someone is filling in. It outlives the list that it came from, and what is written outlives the page.

import { Attempt } from "../ui/attempt.js";
import { getIn, parseJSONPointer, setIn } from "../vendor/immutable-json-patch/index.js";

/**
 * @import { SeatMemory } from "../client/memory.js"
 * @import { Action, Command, Fault, GameData, Input, Schemas } from "../types.js"
 * @typedef {Record<string, GameData>} Values By JSON pointer.
 */

/** What an offered command holds where a person must write something. */
const STAND_IN = "…";

/** @param {Command} command @param {string} pointer @returns {GameData} */
export const valueAt = (command, pointer) => getIn(command, parseJSONPointer(pointer));

/** A ready-made sheet is not sent unless it was asked for. @param {Schemas["FormInput"]} input @param {GameData} example */
const opening = ({ deliberate, blank }, example) =>
  deliberate ? Object.fromEntries(Object.entries(example).filter(([name]) => blank && !blank.includes(name))) : example;

/** The action's command, with these values. @param {Action} action @param {Values} values @returns {Command} */
export const filled = (action, values) =>
  Object.entries(values).reduce((command, [at, value]) => setIn(command, parseJSONPointer(at), value), action.command);

/** @param {Input | undefined} input @param {unknown} value */
export const allows = (input, value) => !!input && "options" in input && input.options.some((o) => o.value === value);

/** Whether there is anything to fill in that is not folded away. @param {Action} action */
export const asksForInput = (action) => Object.values(action.inputs).some((input) => !input.secondary);

/** The part of a command that no input changes. @param {Action} action @param {Values} more */
function fixedPart(action, more = {}) {
  const blanks = Object.fromEntries(Object.keys(action.inputs).map((pointer) => [pointer, null]));
  return JSON.stringify(filled(action, { ...blanks, ...more }));
}

/** @param {Action} action */
export const identity = (action) => action.label + fixedPart(action);

/** Unlike its identity, this is the same when the question is asked again. @param {Action} action */
export const nameOf = (action) => `${action.command.type}:${action.label}`;

let drafts = 0;

/** It is also the attempt to send it. */
export class Draft extends Attempt {
  id = `form${++drafts}`;
  /** False once the action is no longer on offer. */
  offered = true;
  #memory;

  /** @param {Action} action @param {SeatMemory} memory */
  constructor(action, memory) {
    super();
    this.action = action;
    this.#memory = memory;
    /** @type {Values} */
    this.edits = memory.get(`draft:${nameOf(action)}`, {});
  }

  /** @param {Values} values */
  edit(values) {
    this.edits = { ...this.edits, ...values };
    this.problem = null;
    if (this.isWritten) {
      this.#memory.set(`draft:${nameOf(this.action)}`, this.#written(this.edits));
      this.#memory.set(`last:${this.action.command.type}`, this.#written(this.edits));
    }
    this.changed();
  }

  /** The words and sheets among some values: what would be a pity to lose. @param {Values} values */
  #written(values) {
    const isWritten = (/** @type {string} */ pointer) => ["text", "form"].includes(this.action.inputs[pointer]?.kind);
    return Object.fromEntries(Object.entries(values).filter(([pointer, value]) => value !== "" && isWritten(pointer)));
  }

  get isWritten() {
    return Object.keys(this.#written(this.edits)).length > 0;
  }

  /** What was last written for this type of command. A move may be refused, undone or overtaken after it is sent. */
  get earlier() {
    const values = this.#written(this.#memory.get(`last:${this.action.command.type}`, {}));
    return !this.isWritten && Object.keys(values).length > 0 ? values : null;
  }

  /** Unlike `earlier`, this outlasts the first keystroke of the next draft. */
  get sent() {
    return this.#written(this.#memory.get(`sent:${this.action.command.type}`, {}));
  }

  /** The next draft of this action starts afresh. */
  discard() {
    if (this.isWritten) this.#memory.set(`sent:${this.action.command.type}`, this.#written(this.edits));
    this.#memory.set(`draft:${nameOf(this.action)}`, undefined);
  }

  /**
   * Finds the same action in a new list: as it was, or newly offered with another label or for another prompt.
   * @param {Action[]} actions
   * @param {Action[]} before
   */
  follow(actions, before) {
    const old = this.action;
    const isKin = (/** @type {Action} */ action) => action.command.type === old.command.type;
    const known = new Set(before.filter(isKin).map(identity));
    const anyPrompt = (/** @type {Action} */ action) => action.label + fixedPart(action, { "/prompt": null });
    const kin = actions.filter(isKin);
    const found =
      kin.find((action) => identity(action) === identity(old)) ??
      kin
        .filter((action) => !known.has(identity(action)))
        .find((action) => fixedPart(action) === fixedPart(old) || anyPrompt(action) === anyPrompt(old));
    this.offered = Boolean(found);
    if (!found) return;
    if (nameOf(found) !== nameOf(old)) this.discard();
    this.action = found;
  }

  /** What the field holds. A choice that is not made is `undefined`, and such a number is null. @param {string} pointer */
  value(pointer) {
    const input = this.action.inputs[pointer];
    const edit = this.edits[pointer];
    const offered = valueAt(this.action.command, pointer);
    switch (input.kind) {
      case "choice":
        if (edit === undefined) return input.deliberate ? undefined : offered;
        // A choice that has gone is left blank, not swapped for one that nobody chose.
        return allows(input, edit) ? edit : undefined;
      case "subset":
        return (edit ?? (input.deliberate ? [] : (offered ?? []))).filter((/** @type {unknown} */ each) =>
          allows(input, each),
        );
      case "integer":
        return edit === undefined ? (input.deliberate ? null : offered) : edit;
      case "form":
        return edit === undefined ? opening(input, offered === STAND_IN ? "" : offered) : edit;
      default:
        return edit === undefined ? (offered === STAND_IN ? "" : offered) : edit;
    }
  }

  /** @param {string} pointer */
  #lack(pointer) {
    const [input, value] = [this.action.inputs[pointer], this.value(pointer)];
    switch (input.kind) {
      case "choice":
        if (value !== undefined) return null;
        return pointer in this.edits ? "What you chose is no longer on offer." : "Choose one.";
      case "subset":
        if (input.min <= value.length && value.length <= input.max) return null;
        return `Choose ${input.min === input.max ? input.min : `from ${input.min} to ${input.max}`}, not ${value.length}.`;
      case "integer":
        if (Number.isInteger(value) && input.min <= value && value <= input.max) return null;
        return `Give a whole number from ${input.min} to ${input.max}.`;
      case "text":
        return input.min > 0 && !value.trim() ? "Write something." : null;
      case "form":
        return input.deliberate && !input.blank && !(pointer in this.edits) ? "There is nothing here yet." : null;
      default:
        return null;
    }
  }

  /** What must be put right before it can be sent. @returns {Fault[]} */
  get lacks() {
    return Object.keys(this.action.inputs).flatMap((pointer) => {
      const detail = this.#lack(pointer);
      return detail ? [{ pointer, detail }] : [];
    });
  }

  get command() {
    return filled(this.action, Object.fromEntries(Object.keys(this.action.inputs).map((at) => [at, this.value(at)])));
  }
}
