// @ts-check
// Labelled controls. Each draws a field's `value`, and calls its `set` with a new one.

import { h } from "../ui/dom.js";

/**
 * @import { GameData, Markup } from "../types.js"
 * @typedef {{id: string, label: string, hint?: string | null, faults?: string[]}} Labelled
 * @typedef {{value: GameData, label: string, hint?: string | null, piece?: Markup}} Choice A `piece` is drawn in place of the label.
 * @typedef {{currentTarget: HTMLInputElement & HTMLSelectElement}} Edit
 */
/**
 * @template T
 * @typedef {Labelled & {value: T, set: (to: T) => void}} Field
 */

const MOST_CHIPS = 8;
const LONGEST_LINE = 300;

/** @param {Labelled} field */
function described({ id, hint, faults }) {
  return {
    "aria-describedby": hint || faults?.length ? `${id}-notes` : null,
    "aria-invalid": faults?.length ? true : null,
  };
}

/** @param {Labelled} field */
function notes({ id, hint, faults = [] }) {
  if (!hint && !faults.length) return null;
  return h(
    "div.notes",
    { id: `${id}-notes` },
    hint && h("small", hint),
    faults.map((fault) => h("small.fault", fault)),
  );
}

/** @param {Labelled} field @param {string} kind @param {string} tag @param {object} props @param {...Markup} children */
function labelled(field, kind, tag, props, ...children) {
  const control = h(tag, { id: field.id, ...described(field), ...props }, ...children);
  return h(`div.field.${kind}`, { key: field.id }, h("label", { for: field.id }, field.label), control, notes(field));
}

/** @param {Labelled} field @param {...Markup} children */
export function group(field, ...children) {
  const { "aria-describedby": notesId } = described(field);
  const props = { key: field.id, "aria-describedby": notesId, class: { faulty: field.faults?.length } };
  return h("fieldset.field", props, h("legend", field.label), notes(field), children);
}

/** @param {Field<string> & {min?: number, max?: number, type?: string, placeholder?: string, suggestions?: string[]}} field */
export function textField(field) {
  const { value, set, min = 0, max = LONGEST_LINE, type = "text", placeholder } = field;
  /** @param {Edit} event */
  const oninput = (event) => set(event.currentTarget.value);
  // No `maxlength`: it would cut a pasted text short without a word. The server says what the limit is.
  const props = { value, oninput, placeholder, required: min > 0, autocomplete: "off" };
  if (max > LONGEST_LINE) return labelled(field, "text", "textarea", { ...props, rows: 2 });
  const list = field.suggestions?.length ? `${field.id}-list` : null;
  const suggestions = field.suggestions?.map((each) => h("option", { value: each }));
  return [labelled(field, "text", "input", { ...props, type, list }), list && h("datalist", { id: list }, suggestions)];
}

/** An empty box is null. @param {Field<number | null> & {min?: number, max?: number, optional?: boolean}} field */
export function integerField(field) {
  const { value, set, min, max, optional } = field;
  /** @param {Edit} event */
  const oninput = ({ currentTarget: box }) => set(box.value === "" ? null : box.valueAsNumber);
  const props = { type: "number", value: String(value ?? ""), min, max, required: !optional, oninput };
  return labelled(field, "number", "input", props);
}

/** @param {Field<boolean>} field */
export function switchField(field) {
  /** @param {Edit} event */
  const onchange = (event) => field.set(event.currentTarget.checked);
  const box = h("input", { type: "checkbox", checked: field.value, onchange, ...described(field) });
  return h("div.field.switch", { key: field.id }, h("label", box, field.label), notes(field));
}

/** @param {Labelled & {options: Choice[]}} field @param {(option: Choice) => object} inputFor */
function chips(field, inputFor) {
  const explained = field.options.some((option) => option.hint);
  /** @param {Choice} option @param {number} index */
  function chip(option, index) {
    const hintId = option.hint ? `${field.id}-hint${index}` : null;
    return h(
      "label.chip",
      { key: JSON.stringify(option.value), class: { piece: option.piece } },
      h("input", { name: field.id, "aria-label": option.label, "aria-describedby": hintId, ...inputFor(option) }),
      option.piece ?? h("span", option.label),
      option.hint && h("small", { id: hintId }, option.hint),
    );
  }
  return group(field, h("div.chips", { class: { explained } }, field.options.map(chip)));
}

/** With the value `undefined`, nothing is chosen. @param {Field<GameData> & {options: Choice[], compact?: boolean}} field */
export function choiceField(field) {
  const { options, value, set } = field;
  const letters = options.reduce((sum, option) => sum + option.label.length, 0);
  const few = options.length <= MOST_CHIPS && letters < 300;
  if (!field.compact && (few || options.every((option) => option.piece))) {
    return chips(field, (each) => ({ type: "radio", checked: each.value === value, onchange: () => set(each.value) }));
  }
  /** @param {Edit} event */
  const onchange = (event) => set(JSON.parse(event.currentTarget.value));
  const chosen = options.find((option) => option.value === value);
  return labelled(
    { ...field, hint: chosen?.hint ?? field.hint },
    letters < 20 && chosen ? "select.short" : "select",
    "select",
    { value: chosen ? JSON.stringify(value) : "", onchange },
    !chosen && h("option", { value: "", disabled: true }, "Choose…"),
    options.map((each) => h("option", { value: JSON.stringify(each.value) }, each.label)),
  );
}

/** @template T @param {T[]} values @param {T} value */
export const toggled = (values, value) =>
  values.includes(value) ? values.filter((each) => each !== value) : [...values, value];

/** @param {Field<GameData[]> & {options: Choice[]}} field */
export function subsetField(field) {
  // A long list scrolls, so what is ticked is also told above it.
  const ticked = field.options.filter((option) => field.value.includes(option.value)).map((option) => option.label);
  const long = field.options.length > MOST_CHIPS && field.options.some((option) => option.hint);
  const hint = long ? `${field.hint ?? ""} Chosen: ${ticked.join(", ") || "none"}.` : field.hint;
  return chips({ ...field, hint }, ({ value }) => ({
    type: "checkbox",
    checked: field.value.includes(value),
    onchange: () => field.set(toggled(field.value, value)),
  }));
}
