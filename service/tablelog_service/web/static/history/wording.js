// @ts-check
// Any part of a view, in a player's words. Nothing here knows a game.

import { namedIn } from "../pictures/picture.js";
import { dotted, plain, ROLES, titled } from "../ui/words.js";

/**
 * @import { Catalog } from "../client/catalog.js"
 * @import { GameData, View } from "../types.js"
 */

/** The fields that say whose a record is, the best first. */
export const OWNERS = ["id", "character", "seat"];
/** Ids and times in milliseconds mean something only to a program. */
export const UNSAID = ["id", "prompt", "since", "ends", "elapsed"];
const MOST_FACTS = 3;
const MOST_NAMES = 5;
const MADE_ID = /^[a-z]+(-[a-z]+)?\d+(-\d+)+$/;
const CATALOG_ID = /^[a-z]+(-[a-z]+)*$/;
const CARD = /^(10|[2-9JQKA])([CDHS])$/;
/** @type {Record<string, string>} */
const SUITS = { C: "♣", D: "♦", H: "♥", S: "♠" };

/** @param {GameData} value */
export const isRecord = (value) => value !== null && typeof value === "object" && !Array.isArray(value);

/** @param {GameData} value @returns {boolean} */
export const isBlank = (value) => !value || (typeof value === "object" && Object.values(value).every(isBlank));

/** @param {string} field */
export const fieldName = (field) => titled(field).toLowerCase();

/** Every string within a value, with the field that holds it. @param {GameData} value @returns {string[][]} */
function stringsIn(value, field = "") {
  if (typeof value === "string") return [[field, value]];
  return Object.entries(value ?? {}).flatMap(([key, inner]) => stringsIn(inner, Array.isArray(value) ? field : key));
}

export class Wording {
  /** @param {Catalog} catalog @param {View[]} views Whatever one of them names can be named. */
  constructor(catalog, views) {
    this.catalog = catalog;
    const named = views.flatMap((view) => [...namedIn(view), ...view.table.seats]);
    /** @type {Map<string, string>} */
    this.names = new Map([["gm", ROLES.gm]]);
    for (const { id, name } of named) this.names.set(id, name);
  }

  /** An id that has no name has no words. @param {GameData} value @returns {string} */
  of(value) {
    if (Array.isArray(value)) return value.flatMap((each) => this.of(each) || []).join(", ");
    if (isRecord(value)) return value.name ?? value.title ?? this.#facts(value) ?? this.#gist(value);
    if (typeof value !== "string" || !value) return plain(value === "" ? null : (value ?? null)).replace("-", "−");
    const [, rank, suit] = value.match(CARD) ?? [];
    if (suit) return `${rank}${SUITS[suit]}\uFE0E`;
    if (MADE_ID.test(value) || this.names.has(value)) return this.names.get(value) ?? "";
    return CATALOG_ID.test(value) ? this.catalog.name(value) : value;
  }

  /** All that a small, flat record holds. @param {GameData} record */
  #facts(record) {
    const held = Object.entries(record).filter(([field, value]) => !UNSAID.includes(field) && !isBlank(value));
    if (held.length > MOST_FACTS || held.some(([, value]) => [value].flat().some(isRecord))) return null;
    const facts = held.map(([field, value]) => {
      const said = this.of(value);
      if (typeof value === "number") return `${fieldName(field)} ${said}`;
      return value === true ? fieldName(field) : said;
    });
    return [...new Set(facts.filter(Boolean))].join(", ") || null;
  }

  /** Whom a larger record is about, and what was said of it. @param {GameData} record */
  #gist(record) {
    const strings = stringsIn(record);
    const names = strings.filter(
      ([field, text]) => ["name", "kind"].includes(field) || this.names.has(text) || CARD.test(text),
    );
    const [, told] = strings.find(([field]) => ["intent", "text"].includes(field)) ?? [];
    const first = [...new Set(names.map(([, text]) => this.of(text)))].slice(0, MOST_NAMES);
    return dotted(first.join(", "), told && `“${told}”`);
  }
}
