// @ts-check
// The form for one action, made from its inputs alone.

import { Refusal } from "../ui/attempt.js";
import { h } from "../ui/dom.js";
import { form, submitButton } from "../ui/form.js";
import { useStore } from "../ui/store.js";
import { plain } from "../ui/words.js";
import { useLayoutEffect, useMemo, useRef } from "../vendor/preact/hooks.js";
import { Builder } from "./builder.js";
import { briefly, budgetList, hasSheet, progress, useReport } from "./checks.js";
import { choiceField, integerField, subsetField, switchField, textField } from "./fields.js";

/**
 * @import { Session } from "../client/session.js"
 * @import { Input, Markup, Schemas, System } from "../types.js"
 * @import { Report } from "./checks.js"
 * @import { Draft } from "./draft.js"
 */

/** A number with no more values than this is picked with one tap. */
const MOST_NUMBERS = 6;

/** A switch has no blank position, and no room for a hint. @param {Schemas["ChoiceInput"]} input */
const isSwitch = ({ options, deliberate }) =>
  !deliberate &&
  options.length === 2 &&
  options.every(({ value, label, hint }) => typeof value === "boolean" && label === plain(value) && !hint);

/** @param {Schemas["SubsetInput"]} input */
function howMany({ min, max, options }) {
  if (min === max) return `Choose ${min}.`;
  if (max < options.length) return min ? `Choose ${min} to ${max}.` : `Choose up to ${max}.`;
  return min ? `Choose at least ${min}.` : "";
}

/** @param {System} system @param {Draft} draft @param {string} pointer @param {Input} input @param {Report | null} report */
function inputField(system, draft, pointer, input, report) {
  const faults = draft.problem?.errors ?? [];
  const field = {
    id: draft.id + pointer,
    label: input.label,
    value: draft.value(pointer),
    set: (/** @type {unknown} */ to) => draft.edit({ [pointer]: to }),
    faults: faults.filter((fault) => fault.pointer === pointer).map((fault) => fault.detail),
  };
  const options = ("options" in input ? input.options : []).map((option) => ({
    ...option,
    piece: system.picture.piece?.(option, pointer, system.catalog),
  }));
  switch (input.kind) {
    case "choice":
      return isSwitch(input) ? switchField(field) : choiceField({ ...field, options });
    case "subset":
      return options.length > 0 && subsetField({ ...field, options, hint: howMany(input) });
    case "integer": {
      const { min, max } = input;
      if (max - min >= MOST_NUMBERS) return integerField({ ...field, min, max, hint: `${min} to ${max}` });
      const numbers = Array.from({ length: max - min + 1 }, (_, index) => min + index);
      return choiceField({ ...field, options: numbers.map((value) => ({ value, label: String(value) })) });
    }
    case "text":
      return textField({ ...field, min: input.min, max: input.max });
    case "form":
      return h(Builder, { key: field.id, system, draft, pointer, report });
    default:
      return null; // A kind from a later release: the command is accepted as it stands.
  }
}

/**
 * @param {object} props
 * @param {System} props.system
 * @param {Session} props.session
 * @param {Draft} props.draft
 * @param {() => void} props.send
 * @param {() => void} [props.close] What Escape does.
 * @param {string} [props.under] The heading above it, which its own need not repeat.
 * @param {Markup} [props.facts] What the move turns on.
 * @param {Markup} [props.buttons] They stand beside Confirm.
 */
export function ActionForm({ system, session, draft, send, close, under, facts, buttons }) {
  const { action, offered, busy, problem, earlier } = useStore(draft);
  const fields = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    if (problem) fields.current?.querySelector(".fault")?.scrollIntoView({ block: "center" });
  }, [problem]);
  const report = useReport(session, draft);
  const refusal = useMemo(() => (hasSheet(draft) ? briefly(problem) : problem), [problem]);

  const inputs = Object.entries(action.inputs);
  /** @param {boolean} secondary */
  const drawn = (secondary) =>
    inputs
      .filter(([, input]) => Boolean(input.secondary) === secondary)
      .map(([pointer, input]) => inputField(system, draft, pointer, input, report));
  const folded = inputs.filter(([, input]) => input.secondary);
  // What was changed, or is at fault, must not be sent unseen.
  const unfolded =
    folded.length === inputs.length ||
    folded.some(([at]) => at in draft.edits || problem?.errors.some((fault) => fault.pointer === at));
  return form(
    "form.action",
    { id: draft.id, "aria-label": action.label, tabindex: -1, novalidate: true, onsubmit: send, onescape: close },
    h("h3", (action.group === under && action.short_label) || action.label),
    facts,
    h(
      "div.fields",
      { ref: fields },
      drawn(false),
      folded.length > 0 &&
        h("details.field.secondary", { open: unfolded }, h("summary", "More options"), h("div.fields", drawn(true))),
    ),
    earlier &&
      h(
        "button.small.quiet.earlier",
        { type: "button", onclick: () => draft.edit(earlier) },
        "Bring back what I last wrote",
      ),
    h(
      "div.sending",
      budgetList(report),
      action.warning && h("p.warning", action.warning),
      h(Refusal, { problem: refusal, nameOf: (pointer) => action.inputs[pointer]?.label }),
      !offered && !busy && h("p.refusal", { role: "status" }, "Play has moved on, so this cannot be sent now."),
      h("div.buttons", submitButton(busy ? "Sending…" : "Confirm", busy || !offered), progress(report, draft), buttons),
    ),
  );
}
