// @ts-check
// What the lobby's forms share: typing that survives a reload, and faults that stand beside their fields.

import { Problem } from "../client/api.js";
import { textField } from "../forms/fields.js";
import { Refusal, useAttempt } from "../ui/attempt.js";
import { h } from "../ui/dom.js";
import { form, submitButton } from "../ui/form.js";
import { ROLES } from "../ui/words.js";
import { useLayoutEffect, useRef, useState } from "../vendor/preact/hooks.js";

/**
 * @import { SeatMemory } from "../client/memory.js"
 * @import { Fault, Markup } from "../types.js"
 */

export const LONGEST_NAME = 100;

export const ROLE_OPTIONS = Object.entries(ROLES).map(([value, label]) => ({ value, label }));

/**
 * State that is stored as it changes. Setting it to `undefined` forgets it.
 * @template T
 * @param {SeatMemory} memory
 * @param {string} name
 * @param {T} otherwise
 * @returns {[T, (to: T | undefined) => void]}
 */
export function useRemembered(memory, name, otherwise) {
  const [value, setValue] = useState(() => memory.get(name, /** @type {T | undefined} */ (undefined)));
  /** @param {T | undefined} to */
  function set(to) {
    memory.set(name, to);
    setValue(to);
  }
  return [value ?? otherwise, set];
}

/** @param {string} pointer @param {string} name @returns {Fault[]} */
export function nameFaults(pointer, name) {
  const { length } = [...name];
  if (!length) return [{ pointer, detail: "Type a name." }];
  const detail = `A name can have ${LONGEST_NAME} characters. This one has ${length}.`;
  return length > LONGEST_NAME ? [{ pointer, detail }] : [];
}

/** Refuses as the server would, so that a form shows both in one way. @param {Fault[]} errors */
export function refuseIfAny(errors) {
  if (errors.length) throw new Problem(422, { code: "invalid-request", detail: errors[0].detail, errors });
}

/** @param {Problem | null} problem @param {string} pointer */
export const faultsAt = (problem, pointer) =>
  (problem?.errors ?? []).filter((fault) => fault.pointer === pointer).map((fault) => fault.detail);

/**
 * Goes inside a form. If the refusal is about fields that `beside` lists, it brings the first into view. If not, it shows it.
 * @param {{problem: Problem | null, beside: string[]}} props
 */
export function FormRefusal({ problem, beside }) {
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  const isBeside = problem?.errors.length && problem.errors.every(({ pointer }) => beside.includes(pointer));
  useLayoutEffect(() => {
    const field = box.current?.closest("form")?.querySelector(".fault")?.closest(".field");
    const inputs = [...(field?.querySelectorAll("input") ?? [])];
    (inputs.find((input) => !input.value) ?? inputs[0])?.focus({ preventScroll: true });
    field?.scrollIntoView({ block: "center" });
  }, [problem]);
  return isBeside ? h("p.unseen", { role: "alert", ref: box }, problem.detail) : h(Refusal, { problem });
}

/**
 * A form that asks for one name. Its children are further fields.
 * @param {object} props
 * @param {SeatMemory} props.memory
 * @param {string} props.id
 * @param {string} props.label
 * @param {string} props.button
 * @param {(name: string) => Promise<unknown>} props.save
 * @param {string} [props.initial]
 * @param {(name: string) => string | false} [props.warn]
 * @param {boolean} [props.enterSends]
 * @param {boolean} [props.main] Whether its button is the page's main one.
 * @param {Markup} [props.children]
 */
export function NameForm({ memory, id, label, button, save, initial = "", warn, enterSends, main, children }) {
  const [value, set] = useRemembered(memory, id, initial);
  const attempt = useAttempt();
  const { problem, busy } = attempt;
  const name = value.trim();
  const onsubmit = () =>
    attempt.run(async () => {
      refuseIfAny(nameFaults("/name", name));
      await save(name);
      // What was typed meanwhile is the next name.
      if (memory.get(id, value) === value) set(undefined);
    });
  const warning = !busy && warn?.(name);
  return form(
    "form.stack.naming",
    { onsubmit, enterSends },
    textField({ id, label, value, set, faults: faultsAt(problem, "/name") }),
    warning && h("p.warning", { role: "status" }, warning),
    children,
    h(FormRefusal, { problem, beside: ["/name"] }),
    h("div.buttons", main ? submitButton(button, busy) : h("button", { "aria-disabled": busy }, button)),
  );
}
