// @ts-check
// What a JSON Schema says of a value: where it starts, what to tell a person of it, and whether a file's value fits.

/**
 * @import { Contract } from "../client/contract.js"
 * @import { GameData } from "../types.js"
 * @typedef {GameData} Schema As `Contract.resolve` gives it.
 */

/** @param {unknown} value @returns {value is Record<string, GameData>} */
export const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** @param {Contract} contract @param {Schema} schema @returns {[string, Schema][]} */
export const partsOf = (contract, schema) =>
  Object.entries(schema.properties ?? {}).map(([name, part]) => [name, contract.resolve(part)]);

/** The member of a tagged union that a value is, or else the schema itself.
 * @param {Contract} contract
 * @param {Schema} schema
 * @param {GameData} value
 * @returns {Schema}
 */
export function memberOf(contract, schema, value) {
  if (!schema.discriminator) return schema;
  const { propertyName, mapping } = schema.discriminator;
  const tags = Object.keys(mapping);
  return contract.member(schema, tags.find((tag) => tag === value?.[propertyName]) ?? tags[0]);
}

/** The contract's words are for developers too. A person needs neither the markup nor the obvious. @param {Schema} schema */
export function hintOf({ description = "", items }) {
  if (items?.discriminator && description.startsWith("A list.")) return "";
  const hint = description
    .replace(/ Default: .*$/, "")
    .replace(/^A list\. Each: (.)/, (/** @type {string} */ _, /** @type {string} */ first) => first.toUpperCase())
    .replaceAll(/`(.*?)`/g, (/** @type {string} */ _, /** @type {string} */ word) => `“${word.replaceAll("_", " ")}”`)
    .replace(/\bNull\b/g, "None")
    .replace(/\bnull\b/g, "none");
  return /^(A name, as plain text|A few words\b.*|Plain text\b.*)\.$/.test(hint) ? "" : hint;
}

/**
 * The value with all that it leaves out filled in. A choice or a number that has no default stays `undefined`.
 * @param {Contract} contract
 * @param {Schema} schema
 * @param {GameData} [value]
 * @returns {GameData}
 */
export function completed(contract, schema, value) {
  if (schema.nullable && (value ?? null) === null) return null;
  if (schema.properties || schema.discriminator) {
    const parts = partsOf(contract, memberOf(contract, schema, value));
    return Object.fromEntries(parts.map(([name, part]) => [name, completed(contract, part, value?.[name])]));
  }
  if (schema.items) {
    const items = value ?? Array.from({ length: schema.minItems ?? 0 });
    return items.map((/** @type {unknown} */ item) => completed(contract, contract.resolve(schema.items), item));
  }
  if (value !== undefined) return value;
  // The contract gives a default in words.
  const stated = schema.description?.match(/ Default: `(.*)`\.$/);
  if (stated) return JSON.parse(stated[1]);
  if (schema.enum) return schema.enum.length === 1 ? schema.enum[0] : undefined;
  return { string: "", boolean: false }[/** @type {string} */ (schema.type)];
}

/** Whether nothing has been put in it. @param {Contract} contract @param {Schema} schema @param {GameData} value */
export const isBlank = (contract, schema, value) =>
  JSON.stringify(completed(contract, schema, value ?? undefined)) === JSON.stringify(completed(contract, schema));

/** About how many controls it takes. @param {Contract} contract @param {Schema} schema @returns {number} */
export function sizeOf(contract, schema) {
  if (schema.items) return 2;
  return partsOf(contract, schema).reduce((sum, [, part]) => sum + sizeOf(contract, part), schema.properties ? 0 : 1);
}

/**
 * The first place where a value has a field or a type that no control could show. The server judges the rest.
 * @param {Contract} contract
 * @param {Schema} schema
 * @param {GameData} value
 * @returns {string | undefined}
 */
export function misfit(contract, schema, value, pointer = "") {
  if (value === null && (schema.nullable || schema.enum || schema.type === "integer")) return undefined;
  if (schema.items) {
    if (!Array.isArray(value) || value.length > (schema.maxItems ?? Infinity)) return pointer;
    const item = contract.resolve(schema.items);
    return value.map((each, index) => misfit(contract, item, each, `${pointer}/${index}`)).find(Boolean);
  }
  if (!schema.properties && !schema.discriminator) {
    return typeof value === (schema.type === "integer" ? "number" : schema.type) ? undefined : pointer;
  }
  if (!isObject(value)) return pointer;
  const parts = new Map(partsOf(contract, memberOf(contract, schema, value)));
  const tag = schema.discriminator?.propertyName;
  if (tag && !parts.get(tag).enum.includes(value[tag])) return `${pointer}/${tag}`;
  return Object.entries(value)
    .map(([name, inner]) => {
      const here = `${pointer}/${name}`;
      return parts.has(name) ? misfit(contract, parts.get(name), inner, here) : here;
    })
    .find(Boolean);
}
