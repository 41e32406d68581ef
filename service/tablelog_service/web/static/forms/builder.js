// @ts-check
// A `form` input: its fields, the ways to start it, and its files.

import { placeOf, Refusal, useAttempt } from "../ui/attempt.js";
import { h } from "../ui/dom.js";
import { useRef, useState } from "../vendor/preact/hooks.js";
import { choicesAt } from "./checks.js";
import { valueAt } from "./draft.js";
import { group } from "./fields.js";
import { filePicker, IMPORT, readPortable, readSheet, saveDraft } from "./files.js";
import { completed, isBlank, sizeOf } from "./schemas.js";
import { MOST_UNFOLDED, SheetEditor } from "./sheet.js";

/**
 * @import { GameData, System } from "../types.js"
 * @import { Report } from "./checks.js"
 * @import { Draft } from "./draft.js"
 * @import { Schema } from "./schemas.js"
 * @typedef {{system: System, draft: Draft, pointer: string, report: Report | null}} Props
 */

/** A form with more controls than this gets the room of a sheet. */
const MOST_IN_A_COLUMN = 12;

/** @param {Props} props */
const faultsOf = ({ draft, report }) => [...(draft.problem?.errors ?? []), ...(report?.errors ?? [])];

/** @param {Props} props */
function Importer(props) {
  const { system, draft, pointer, report } = props;
  const attempt = useAttempt();
  const sheet = draft.edits[pointer];
  /** @param {File} file */
  const load = (file) => attempt.run(async () => draft.edit({ [pointer]: await readPortable(system, file) }));
  const isJudged = sheet && report && valueAt(report.command, pointer) === sheet;
  const faults = (isJudged ? faultsOf(props) : (draft.problem?.errors ?? []))
    .filter((fault) => fault.pointer.startsWith(pointer))
    .map((fault) => [placeOf(fault.pointer), fault.detail].filter(Boolean).join(": "));
  return group(
    {
      id: draft.id + pointer,
      label: "The character's file",
      hint: "“Save to a file”, on a character's card, makes one. Anyone can edit it, so look the newcomer over.",
      faults: [...new Set(faults)],
    },
    h(
      "div.buttons",
      filePicker(sheet ? "Choose another file" : "Choose a file", load),
      sheet && h("b", String((sheet.character ?? sheet).name ?? "")),
    ),
    h(Refusal, { problem: attempt.problem }),
  );
}

/** Whatever replaces the sheet can be taken back. @param {Props & {schema: Schema, restart: () => void}} props */
function Starts({ system, draft, pointer, schema, restart }) {
  const attempt = useAttempt();
  const [replaced, setReplaced] = useState(/** @type {GameData} */ (null));
  const [value, example] = [draft.value(pointer), valueAt(draft.action.command, pointer)];
  const earlier = (draft.earlier ?? draft.sent)[pointer];
  /** @param {GameData} sheet */
  function replace(sheet) {
    setReplaced(draft.edits[pointer]);
    attempt.problem = null;
    restart();
    draft.edit({ [pointer]: completed(system.contract, schema, sheet) });
  }
  /** @param {string} label @param {() => void} onclick */
  const button = (label, onclick) => h("button.small", { type: "button", onclick }, label);
  const isNew = draft.action.inputs[pointer].deliberate;
  return h(
    "div.starts",
    { role: "group", "aria-label": "Ways to start" },
    h(
      "div.buttons",
      earlier && button(`Bring back ${earlier.name || "what I last wrote"}`, () => replace(earlier)),
      button(isNew ? `Ready-made${example.name ? `: ${example.name}` : ""}` : "Reset", () => replace(example)),
      isNew && !isBlank(system.contract, schema, value) && button("Clear", () => replace({})),
      filePicker("Load a file", (file) => attempt.run(async () => replace(await readSheet(system, schema, file)))),
      button("Save draft", () => saveDraft(system, schema, value)),
      replaced && button("Put back what I had", () => replace(replaced)),
    ),
    h(Refusal, { problem: attempt.problem }),
  );
}

/** @param {Props} props */
function Editor(props) {
  const { system, draft, pointer, report } = props;
  const { action } = draft;
  const seen = useRef({ reached: new Set(), refusal: /** @type {unknown} */ (null) });
  seen.current.refusal = draft.problem ?? seen.current.refusal;
  function restart() {
    seen.current = { reached: new Set(), refusal: null };
  }
  const editor = new SheetEditor(system, draft.id, { ...seen.current, report, faults: faultsOf(props) });
  const schema = system.contract.at(action.command, pointer);
  const place = {
    pointer,
    label: action.inputs[pointer].label,
    value: completed(system.contract, schema, draft.value(pointer)),
    set: (/** @type {unknown} */ to) => draft.edit({ [pointer]: to }),
  };
  if (!schema.properties || schema.nullable) return h("div.builder.fields", editor.field(schema, place));
  const size = sizeOf(system.contract, schema);
  const note = choicesAt(report, pointer)?.hint;
  return h(
    "div.builder",
    { class: { roomy: size > MOST_IN_A_COLUMN }, role: "group", "aria-label": place.label },
    note && h("p.aside", note),
    (action.inputs[pointer].deliberate || size > MOST_UNFOLDED) && h(Starts, { ...props, schema, restart }),
    editor.sheet(schema, place),
  );
}

/** @param {Props} props */
export const Builder = (props) => h(props.draft.action.command.type === IMPORT ? Importer : Editor, props);
