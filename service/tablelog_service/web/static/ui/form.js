// @ts-check
// Forms that are sent only on purpose.

import { h } from "./dom.js";

/** @import { Markup } from "../types.js" */

/**
 * A form that Enter in a field does not send, unless `enterSends`. Ctrl+Enter always does.
 * @param {string} selector Such as `form.stack`.
 * @param {{onsubmit: (form: HTMLFormElement) => unknown, onescape?: () => void, enterSends?: boolean} & Record<string, unknown>} props
 * @param {...Markup} children
 */
export function form(selector, { onsubmit, onescape, enterSends = false, ...props }, ...children) {
  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
  function submit(event) {
    event.preventDefault();
    onsubmit(event.currentTarget);
  }
  /** @param {KeyboardEvent & {currentTarget: HTMLFormElement, target: HTMLElement}} event */
  function onkeydown(event) {
    if (event.key === "Escape") onescape?.();
    if (event.key !== "Enter" || event.isComposing) return;
    const insists = event.ctrlKey || event.metaKey;
    if (insists || (!enterSends && event.target.matches("input, select"))) event.preventDefault();
    if (insists) event.currentTarget.requestSubmit();
  }
  return h(selector, { ...props, onsubmit: submit, onkeydown }, ...children);
}

/** It is never `disabled`, which would drop the focus. @param {string} label @param {boolean} busy */
export const submitButton = (label, busy) => h("button.primary", { type: "submit", "aria-disabled": busy }, label);

/** The second click of a double click, or a held Enter, would land on whatever the first one left under it. */
export function ignoreRepeats() {
  /** @param {Event} event @param {string} targets */
  function swallow(event, targets) {
    if (!(event.target instanceof Element && event.target.closest(targets))) return;
    event.preventDefault();
    event.stopPropagation();
  }
  const buttons = "button:not([data-repeats])";
  addEventListener("click", (event) => event.detail > 1 && swallow(event, buttons), true);
  addEventListener(
    "keydown",
    (event) => event.repeat && event.key === "Enter" && swallow(event, `${buttons}, input`),
    true,
  );
}
