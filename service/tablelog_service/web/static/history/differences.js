// @ts-check
// What differs between two views, in a player's words. Nothing here knows a game. A patch names things by their place in
// a list, which shifts, so the views themselves are compared and things are matched by their ids.

import { namedIn } from "../pictures/picture.js";
import { capitalised, listed, plain, ROLES, titled } from "../ui/words.js";

/**
 * @import { Catalog } from "../client/catalog.js"
 * @import { GameData, View } from "../types.js"
 * @typedef {{subject: string, label: string, before?: string, after?: string}} Difference With one side, something came or went.
 * @typedef {{subject: string, path: string[]}} Place
 */

const TABLE = "The table";
/** The fields that say whose a record is, the best first. */
const OWNERS = ["id", "character", "seat"];
const UNSAID = ["id", "prompt", "since"];
const MADE_ID = /^[a-z]+(-[a-z]+)?\d+(-\d+)+$/;
const CARD = /^(10|[2-9JQKA])([CDHS])$/;
/** @type {Record<string, string>} */
const SUITS = { C: "♣", D: "♦", H: "♥", S: "♠" };

/** @param {GameData} value */
const isRecord = (value) => value !== null && typeof value === "object" && !Array.isArray(value);

/** @param {GameData} value @returns {boolean} */
const isBlank = (value) => !value || (typeof value === "object" && Object.values(value).every(isBlank));

/** @param {GameData} a @param {GameData} b */
const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** Those of `items` that `others` lacks, counting repeats. @param {string[]} items @param {string[]} others */
function without(items, others) {
  const left = [...items];
  for (const other of others) if (left.includes(other)) left.splice(left.indexOf(other), 1);
  return left;
}

/** The field that tells these records apart, if one does. @param {GameData[][]} lists */
function keyOf(...lists) {
  const tellsApart = (/** @type {string} */ key, /** @type {GameData[]} */ list) =>
    list.every((each) => isRecord(each) && typeof each[key] === "string") &&
    new Set(list.map((each) => each[key])).size === list.length;
  return OWNERS.find((key) => lists.every((list) => tellsApart(key, list)));
}

/** The parts of a view that a player would call the game. @param {View} view */
function stateOf({ name, table, game }) {
  const seats = table.seats.map(({ id, name, role, away, removed }) => ({ id, name, role, away, removed }));
  return { campaign: name, seats, pace: table.pace, game_over: table.ended, closed: table.closed, ...game };
}

class Comparison {
  /** @param {Catalog} catalog @param {View[]} views */
  constructor(catalog, views) {
    this.catalog = catalog;
    const named = views.flatMap((view) => [...namedIn(view), ...view.table.seats]);
    /** @type {Map<string, string>} */
    this.names = new Map([["gm", ROLES.gm]]);
    for (const { id, name } of named) this.names.set(id, name);
  }

  /** A value in words. An id that has no name has none. @param {GameData} value @returns {string} */
  words(value) {
    if (Array.isArray(value)) {
      const said = value.map((each) => this.words(each)).filter(Boolean);
      return said.join(value.some(isRecord) ? "; " : ", ");
    }
    if (isRecord(value)) return this.names.get(value.id) ?? value.name ?? this.#facts(value);
    if (typeof value !== "string") return plain(value ?? null).replace("-", "−");
    const [, rank, suit] = value.match(CARD) ?? [];
    if (suit) return `${rank}${SUITS[suit]}\uFE0E`;
    if (MADE_ID.test(value) || this.names.has(value)) return this.names.get(value) ?? "";
    return /^[a-z]+(-[a-z]+)*$/.test(value) ? this.catalog.name(value) : value;
  }

  /** @param {GameData} record */
  #facts(record) {
    const facts = Object.entries(record).flatMap(([field, value]) => {
      const said = UNSAID.includes(field) || isBlank(value) ? "" : this.words(value);
      const name = titled(field).toLowerCase();
      if (!said) return [];
      if (value === true) return [name];
      return OWNERS.includes(field) ? [said] : [`${name} ${isRecord(value) ? `(${said})` : said}`];
    });
    return [...new Set(facts)].join(", ");
  }

  /** @param {Place} place @param {{before?: string, after?: string}} sides @returns {Difference} */
  #difference({ subject, path }, sides) {
    return { subject, label: capitalised(path.join(" › ")), ...sides };
  }

  /** @param {GameData} before @param {GameData} after @param {Place} place @returns {Generator<Difference>} */
  *of(before, after, place) {
    if (isSame(before, after) || (isBlank(before) && isBlank(after))) return;
    if (Array.isArray(before) || Array.isArray(after)) yield* this.#ofLists(before ?? [], after ?? [], place);
    else if (isRecord(before) && isRecord(after)) yield* this.#ofRecords(before, after, place);
    else if (isRecord(after)) yield this.#difference(place, { after: this.words(after) });
    else if (isRecord(before)) yield this.#difference(place, { before: this.words(before) });
    else {
      const [was, is] = [before, after].map((value) => this.words(value === "" ? null : value));
      if (was && is && was !== is) yield this.#difference(place, { before: was, after: is });
    }
  }

  /** @param {GameData} before @param {GameData} after @param {Place} place */
  *#ofRecords(before, after, { subject, path }) {
    for (const field of new Set([...Object.keys(before), ...Object.keys(after)])) {
      if (UNSAID.includes(field)) continue;
      yield* this.of(before[field], after[field], { subject, path: [...path, titled(field).toLowerCase()] });
    }
  }

  /** @param {GameData[]} before @param {GameData[]} after @param {Place} place @returns {Generator<Difference>} */
  *#ofLists(before, after, place) {
    const key = keyOf(before, after);
    if (!key && before.length === after.length && [...before, ...after].every(isRecord) && before.length === 1)
      return yield* this.of(before[0], after[0], place);
    const paired = key ? before.filter((old) => after.some((each) => each[key] === old[key])) : [];
    const rest = (/** @type {GameData[]} */ list) =>
      list.filter((each) => !(key && paired.some((old) => old[key] === each[key]))).map((each) => this.words(each));
    const [was, is] = [rest(before).filter(Boolean), rest(after).filter(Boolean)];
    const [gone, come] = [without(was, is), without(is, was)];
    const joined = (/** @type {string[]} */ items) =>
      before.concat(after).some(isRecord) ? items.join("; ") : listed(items);
    if (gone.length && come.length) yield this.#difference(place, { before: joined(gone), after: joined(come) });
    else if (gone.length) yield this.#difference(place, { before: joined(gone) });
    else if (come.length) yield this.#difference(place, { after: joined(come) });
    if (!key) return;
    for (const old of paired) {
      const now = after.find((each) => each[key] === old[key]);
      yield* this.of(old, now, this.#placeOf(this.words(old[key]), place));
    }
  }

  /** A named thing in one of the view's own lists gets a heading. @param {string} name @param {Place} place @returns {Place} */
  #placeOf(name, { subject, path }) {
    if (!name) return { subject, path };
    if (subject !== TABLE || path.length > 1) return { subject, path: [...path, name] };
    return { subject: name, path: ["characters", "seats"].includes(path[0]) ? [] : path };
  }
}

/** Those of people first, and the table's last. @param {Catalog} catalog @param {View} before @param {View} after */
export function differences(catalog, before, after) {
  const comparison = new Comparison(catalog, [before, after]);
  const all = [...comparison.of(stateOf(before), stateOf(after), { subject: TABLE, path: [] })];
  return all
    .filter((each) => each.before || each.after)
    .toSorted((a, b) => +(a.subject === TABLE) - +(b.subject === TABLE));
}
