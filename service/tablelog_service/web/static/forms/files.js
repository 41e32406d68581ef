// @ts-check
// Sheets as files: a draft, which only this page reads, and a portable sheet, which any server does.

import { Problem } from "../client/api.js";
import { placeOf, Refusal, useAttempt } from "../ui/attempt.js";
import { h } from "../ui/dom.js";
import { saveFile } from "../ui/sharing.js";
import { titled } from "../ui/words.js";
import { isObject, misfit, partsOf } from "./schemas.js";

/**
 * @import { Session } from "../client/session.js"
 * @import { GameData, System } from "../types.js"
 * @import { Schema } from "./schemas.js"
 */

export const IMPORT = "import-character";
const LARGEST_FILE = 1024 * 1024;

/** @param {string} detail @returns {never} */
function refuse(detail) {
  throw new Problem(422, { detail });
}

/** @param {unknown} value @param {string} name */
function save(value, name) {
  const blob = new Blob([JSON.stringify(value, null, 2), "\n"], { type: "application/json" });
  saveFile(blob, `${name.replace(/[^\p{L}\p{N}]+/gu, "-")}.json`);
}

/** @param {System} system @param {Schema} schema @param {GameData} sheet */
export const saveDraft = (system, schema, sheet) =>
  save({ system: system.id, draft: schema.title, sheet }, `${sheet.name || system.id} draft`);

/** Either kind of file, if it is for this game. @param {System} system @param {File} file @returns {Promise<GameData>} */
async function read(system, file) {
  if (file.size > LARGEST_FILE) refuse(`${file.name} is too large to be a character's sheet.`);
  let text, content;
  try {
    text = new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
  } catch {
    refuse(`${file.name} cannot be read as text. If it was edited, save it again as UTF-8.`);
  }
  try {
    content = JSON.parse(text);
  } catch {
    refuse(`${file.name} is not a saved sheet, or it is damaged or cut short.`);
  }
  if (typeof content?.system !== "string" || !("draft" in content || "version" in content)) {
    refuse(`${file.name} is not a saved sheet.`);
  }
  if (content.system !== system.id) {
    refuse(
      `${file.name} is for another game, ${titled(content.system.slice(0, 40))}. This table plays ${system.title}.`,
    );
  }
  return content;
}

/** @param {System} system @param {File} file */
export async function readPortable(system, file) {
  const content = await read(system, file);
  return "draft" in content
    ? refuse(`${file.name} is a draft. Load it into the form that it was saved from.`)
    : content;
}

/**
 * A portable sheet as a form's, if it holds each of the form's fields: among its own, or in one of its parts.
 * @param {System} system
 * @param {Schema} schema
 * @param {File} file
 * @param {GameData} content
 */
function unpacked({ contract }, schema, file, content) {
  if (!contract.takes(IMPORT)) refuse(`${file.name} is not a saved sheet.`);
  const portable = contract.at({ type: IMPORT }, "/sheet");
  if (!contract.resolve(portable.properties.version).enum.includes(content.version)) {
    const isLater = Number.isInteger(content.version) && content.version > 1;
    refuse(`${file.name} is ${isLater ? "from a later release of Tablelog" : "damaged at “Version”"}.`);
  }
  /** @type {[Schema, GameData][]} */
  const holders = partsOf(contract, portable).map(([name, part]) => [part, content[name]]);
  const whole = holders.find(([part]) => part.title === schema.title);
  if (whole) return whole[1];
  holders.unshift([portable, content]);
  const fields = Object.keys(schema.properties).map((name) => {
    const holder = holders.find(
      ([part]) => part.properties?.[name]?.$ref === schema.properties[name].$ref && name in (part.properties ?? {}),
    );
    if (!holder)
      refuse(`${file.name} is a finished character, which does not fit this form. A GM can import it whole.`);
    return [name, holder[1]?.[name]];
  });
  return Object.fromEntries(fields.filter(([, value]) => value !== undefined));
}

/** What a form should hold, from a draft or from a portable sheet. @param {System} system @param {Schema} schema @param {File} file */
export async function readSheet(system, schema, file) {
  const content = await read(system, file);
  if ("draft" in content && content.draft !== schema.title) refuse(`${file.name} is a draft for another form.`);
  const sheet = "draft" in content ? content.sheet : unpacked(system, schema, file, content);
  if (!isObject(sheet)) refuse(`${file.name} is damaged: it holds no sheet.`);
  const place = misfit(system.contract, schema, sheet);
  return place ? refuse(`${file.name} is damaged at “${placeOf(place).slice(0, 100)}”.`) : sheet;
}

/** @param {string} label @param {(file: File) => unknown} take */
export function filePicker(label, take) {
  /** @param {{currentTarget: HTMLInputElement}} event */
  async function onchange({ currentTarget: input }) {
    if (input.files?.[0]) await take(input.files[0]);
    // Or the same file, once mended, could not be chosen again.
    input.value = "";
  }
  return h("label.button.small.picker", label, h("input.unseen", { type: "file", onchange }));
}

/** Downloads a character's portable sheet. @param {{session: Session, id: string, name: string}} props */
export function SaveCharacter({ session, id, name }) {
  const attempt = useAttempt();
  const download = async () => save(await session.api.call("GET", `/characters/${encodeURIComponent(id)}/sheet`), name);
  const props = { type: "button", "aria-label": `Save to a file: ${name}`, onclick: () => attempt.run(download) };
  return h("div.saving", h("button.small.quiet", props, "Save to a file"), h(Refusal, { problem: attempt.problem }));
}
