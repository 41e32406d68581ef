// @ts-check
// Draws the fields of any value from its JSON Schema and from what the server says that each may hold.

import { h } from "../ui/dom.js";
import { plain, titled } from "../ui/words.js";
import { useLayoutEffect, useRef } from "../vendor/preact/hooks.js";
import { choicesAt } from "./checks.js";
import { valueAt } from "./draft.js";
import { choiceField, group, integerField, subsetField, switchField, textField } from "./fields.js";
import { completed, hintOf, isBlank, memberOf, partsOf, sizeOf } from "./schemas.js";

/**
 * @import { Fault, GameData, Markup, System } from "../types.js"
 * @import { Report } from "./checks.js"
 * @import { Choice, Field } from "./fields.js"
 * @import { Schema } from "./schemas.js"
 * @typedef {object} Place
 * @property {string} pointer
 * @property {string} label
 * @property {GameData} value
 * @property {(to: GameData) => void} set
 * @property {string} [hint] In place of the schema's.
 * @property {boolean} [inRow]
 * @property {Choice[]} [among] What the list that it is in may hold.
 * @typedef {Place & Field<GameData>} SheetField
 * @typedef {object} Judgement
 * @property {Report | null} report
 * @property {Fault[]} faults
 * @property {Set<string>} reached The fields that have held something. The others' faults are not shown yet.
 * @property {unknown} refusal The last, if sending has been tried. Every fault is then shown.
 */

/** A sheet with more controls than this folds its parts away. */
export const MOST_UNFOLDED = 24;
const MOST_IN_SIGHT = 8;
const MOST_EXTRAS = 4;
const LONGEST_SCALE = 7;

/** @param {string} pointer @param {string} whole */
const isWithin = (pointer, whole) => `${pointer}/`.startsWith(`${whole}/`);

/**
 * A part that folds away. A refusal opens it if it is at fault, and only a person closes it.
 * @param {{label: string, told: string, faulty: boolean, refusal: unknown, children?: Markup}} props
 */
function Part({ label, told, faulty, refusal, children }) {
  const box = useRef(/** @type {HTMLDetailsElement | null} */ (null));
  useLayoutEffect(() => {
    if (box.current && faulty && refusal) box.current.open = true;
  }, [refusal]);
  const summary = h("summary", h("span", label), faulty && h("em", " to mend"), told && h("small", told));
  return h("details.field.part", { ref: box }, summary, children);
}

export class SheetEditor {
  /** @type {Set<string>} */
  #hinted = new Set();
  /** The pointers of the faults that have been drawn. @type {string[]} */
  #marked = [];
  /** How deep the sheet's own fields lie, if it folds. */
  #foldsAt = Infinity;

  /** @param {System} system @param {string} form Its id. @param {Judgement} judgement */
  constructor({ contract, catalog }, form, judgement) {
    this.contract = contract;
    this.catalog = catalog;
    this.form = form;
    this.judgement = judgement;
  }

  /** A whole sheet, with no frame around it. @param {Schema} schema @param {Place} place */
  sheet(schema, place) {
    if (sizeOf(this.contract, schema) > MOST_UNFOLDED) this.#foldsAt = place.pointer.split("/").length + 1;
    return [
      this.#faults(schema, place, false).map((fault) => h("p.notes", h("small.fault", fault))),
      this.#contents(schema, place),
    ];
  }

  /** @param {Schema} schema @param {Place} place @returns {Markup} */
  field(schema, place) {
    const { pointer, value } = place;
    const said = choicesAt(this.judgement.report, pointer);
    const options = this.#options(schema, place);
    const applies = !said || said.free || said.options.length > 0;
    if (!applies && isBlank(this.contract, schema, value)) return null;

    const isTicked = schema.items && options && this.#canTick(options, value ?? []);
    const isWhole = schema.properties || schema.discriminator || (schema.items && !isTicked);
    const hint = said?.hint ?? place.hint ?? this.#once(hintOf(schema));
    const field = { ...place, id: this.form + pointer, hint, faults: this.#faults(schema, place, !isWhole) };
    if (isWhole && schema.nullable) return this.#optional({ ...schema, nullable: false }, field);
    if (isTicked) return subsetField({ ...field, options: this.#withHeld(options, value) });
    if (schema.items) return this.#rows(schema, { ...field, among: options });
    if (isWhole) return group(field, this.#contents(schema, place));
    if (options) return this.#choice(schema, field, options);
    if (schema.type === "boolean") return switchField(field);
    if (schema.type === "integer") {
      return integerField({ ...field, min: schema.minimum, max: schema.maximum, optional: schema.nullable });
    }
    return textField({
      ...field,
      value: value ?? "",
      set: (text) => field.set(schema.nullable && !text ? null : text),
      min: schema.nullable ? 0 : schema.minLength,
      max: schema.maxLength,
      suggestions: said?.options.map((option) => option.label),
    });
  }

  /** @param {Schema} schema @param {Place} place @param {boolean} withInner */
  #faults(schema, { pointer }, withInner) {
    const { report, faults, reached, refusal } = this.judgement;
    // By what was judged, not by what is typed since: a first letter must not bring up "This cannot be blank".
    if (report && !isBlank(this.contract, schema, valueAt(report.command, pointer))) reached.add(pointer);
    if (!refusal && !reached.has(pointer)) return [];
    const here = faults.filter((fault) => (withInner ? isWithin(fault.pointer, pointer) : fault.pointer === pointer));
    if (here.length) this.#marked.push(pointer);
    return [...new Set(here.map((fault) => fault.detail))];
  }

  /** @param {string} hint */
  #once(hint) {
    if (this.#hinted.has(hint)) return "";
    this.#hinted.add(hint);
    return hint;
  }

  /**
   * What a field, or an item of a list, is chosen from: the server's word, or else the schema's.
   * @param {Schema} schema
   * @param {Pick<Place, "pointer" | "among">} place
   * @returns {Choice[] | undefined}
   */
  #options(schema, { pointer, among }) {
    const said = choicesAt(this.judgement.report, pointer);
    if (said?.options.length && !said.free) return said.options;
    if (among) return among;
    const item = schema.items ? this.contract.resolve(schema.items) : schema;
    const count = item.maximum - item.minimum + 1;
    const values =
      item.enum ??
      (item.type === "boolean" && item.nullable ? [true, false] : null) ??
      (count <= LONGEST_SCALE ? Array.from({ length: count }, (_, index) => item.minimum + index) : null);
    if (!values) return undefined;
    const none = item.nullable ? [{ value: null, label: item.enum ? "None" : "Not set" }] : [];
    return [...none, ...(said && !said.free ? [] : this.catalog.options(values))];
  }

  /** What is held but no longer legal stays in sight, beside its fault.
   * @param {Choice[]} options
   * @param {GameData[]} held
   * @returns {Choice[]}
   */
  #withHeld(options, held) {
    const strays = held.filter((value) => (value ?? "") !== "" && !options.some((option) => option.value === value));
    return [...options, ...strays.map((value) => ({ value, label: this.catalog.name(value) }))];
  }

  /** Numbers, such as a weapon's dice, may come twice, and get a row each. @param {Choice[]} options @param {unknown[]} items */
  #canTick(options, items) {
    return options.every(({ value }) => typeof value === "string") && new Set(items).size === items.length;
  }

  /** @param {Schema} schema @param {SheetField} field @param {Choice[]} offered */
  #choice(schema, field, offered) {
    const options = this.#withHeld(offered, [field.value]);
    const isExplained = options.some((option) => option.hint);
    if (schema.type !== "integer" || isExplained) {
      return choiceField({ ...field, options, compact: field.inRow && !isExplained });
    }
    if (options.length > LONGEST_SCALE) return choiceField({ ...field, options, compact: true });
    return h("div.field.scale", { key: field.id }, choiceField({ ...field, options }));
  }

  /** An object's fields. @param {Schema} schema @param {Place} place */
  #contents(schema, place) {
    const { pointer, value, set, inRow } = place;
    const member = memberOf(this.contract, schema, value);
    const parts = partsOf(this.contract, member).filter(([, part]) => part.enum?.length !== 1 || part.nullable);
    const hints = parts.map(([, part]) => hintOf(part));
    const drawn = parts.map(([name, part], index) => {
      const isShared = hints.indexOf(hints[index]) !== hints.lastIndexOf(hints[index]);
      /** @type {Place} */
      const inner = {
        pointer: `${pointer}/${name}`,
        label: titled(name),
        value: value[name],
        set: (to) => set({ ...value, [name]: to }),
        hint: isShared ? "" : undefined,
        inRow,
      };
      const field = this.field(part, inner);
      const isExtra = inRow && !member.required.includes(name);
      return {
        part,
        inner,
        isExtra,
        field: field && this.#folds(part, inner) ? this.#part(inner, [[part, inner]], field) : field,
      };
    });
    const extras = drawn.filter(({ field, isExtra }) => field && isExtra);
    const folded = extras.length > MOST_EXTRAS ? extras : [];
    return h(
      "div.fields",
      schema.discriminator && this.#kind(schema, place),
      drawn.map((each) => !folded.includes(each) && each.field),
      folded.length > 0 &&
        this.#part(
          { pointer, label: "More" },
          folded.map(({ part, inner }) => [part, inner]),
          h(
            "div.fields",
            folded.map(({ field }) => field),
          ),
          true,
        ),
    );
  }

  /** In a long sheet: each of its own parts, and within those whatever is long. @param {Schema} schema @param {Place} place */
  #folds(schema, { pointer, inRow }) {
    const depth = pointer.split("/").length;
    if (inRow || depth < this.#foldsAt || schema.nullable || !(schema.items || schema.properties)) return false;
    const count = schema.items
      ? this.contract.resolve(schema.items).enum?.length
      : partsOf(this.contract, schema).length;
    return depth === this.#foldsAt || count > MOST_IN_SIGHT;
  }

  /** @param {Pick<Place, "pointer" | "label">} place @param {[Schema, Place][]} inside @param {Markup} content */
  #part({ pointer, label }, inside, content, named = false) {
    const faulty = inside.some(([, place]) => this.#marked.some((marked) => isWithin(marked, place.pointer)));
    const told = inside.flatMap(([schema, place]) =>
      this.#told(schema, place.pointer, place.value, named ? place.label : ""),
    );
    return h(Part, { key: pointer, label, told: told.join(", "), faulty, refusal: this.judgement.refusal }, content);
  }

  /**
   * What a value holds, in a few words each, for a part that is folded away.
   * @param {Schema} schema
   * @param {string} pointer
   * @param {GameData} value
   * @param {string} label
   * @param {Choice[]} [among]
   * @returns {string[]}
   */
  #told(schema, pointer, value, label, among) {
    if (isBlank(this.contract, schema, value)) return [];
    const options = this.#options(schema, { pointer, among });
    if (schema.items) {
      const item = this.contract.resolve(schema.items);
      return /** @type {GameData[]} */ (value)
        .map((row, index) => row?.name || this.#told(item, `${pointer}/${index}`, row, "", options).join(" "))
        .filter(Boolean);
    }
    if (schema.properties || schema.discriminator) {
      const isRow = /\/\d+$/.test(pointer);
      return partsOf(this.contract, memberOf(this.contract, schema, value)).flatMap(([name, part]) =>
        this.#told(part, `${pointer}/${name}`, value[name], isRow ? "" : titled(name)),
      );
    }
    if (value === true) return [label];
    const words =
      options?.find((option) => option.value === value)?.label ??
      (schema.type === "string" && !schema.enum ? value : plain(value));
    return [schema.type === "string" ? words : `${label} ${words}`.trim()];
  }

  /** @param {Schema} schema @param {SheetField} field */
  #optional(schema, field) {
    const { pointer, label, value, set, inRow } = field;
    const toggle = switchField({
      ...field,
      id: `${field.id}?`,
      faults: value === null ? field.faults : [],
      value: value !== null,
      set: (on) => set(on ? completed(this.contract, schema) : null),
    });
    return [toggle, value !== null && this.field(schema, { pointer, label, value, set, inRow, hint: "" })];
  }

  /** @param {Schema} schema @param {SheetField} field */
  #rows(schema, field) {
    const { pointer, label, set, among } = field;
    const [item, items] = [this.contract.resolve(schema.items), /** @type {GameData[]} */ (field.value)];
    const { reached } = this.judgement;
    /** @param {number} index */
    function remove(index) {
      for (const each of reached) if (each.startsWith(`${pointer}/`)) reached.delete(each);
      set(items.toSpliced(index, 1));
    }
    const rows = items.map((value, index) => {
      const name = `${label} ${index + 1}`;
      const setRow = (/** @type {unknown} */ to) => set(items.with(index, to));
      const place = { pointer: `${pointer}/${index}`, label: name, value, set: setRow, hint: "", inRow: true, among };
      const removal = { type: "button", "aria-label": `Remove ${name}`, onclick: () => remove(index) };
      return h(
        "div.row",
        this.field(item, place),
        items.length > (schema.minItems ?? 0) && h("button.quiet", removal, "×"),
      );
    });
    const onclick = () => set([...items, completed(this.contract, item)]);
    const add = h("button.small", { type: "button", "aria-label": `Add to ${label}`, onclick }, "+ Add");
    return group(field, rows, items.length < (schema.maxItems ?? Infinity) && add);
  }

  /** Another kind keeps whatever the two have in common. @param {Schema} schema @param {Place} place */
  #kind(schema, { pointer, value, set }) {
    const { propertyName, mapping } = schema.discriminator;
    const here = `${pointer}/${propertyName}`;
    return choiceField({
      id: this.form + here,
      label: titled(propertyName),
      options: this.#options({ enum: Object.keys(mapping) }, { pointer: here }) ?? [],
      value: value[propertyName],
      set: (tag) => set(completed(this.contract, schema, { ...value, [propertyName]: tag })),
      compact: true,
    });
  }
}
