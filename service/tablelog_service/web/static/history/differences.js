// @ts-check
// What differs between two views. A patch names things by their place in a list, which shifts, so the views themselves
// are compared, and things are matched by their ids.

import { capitalised } from "../ui/words.js";
import { fieldName, isBlank, isRecord, OWNERS, UNSAID, Wording } from "./wording.js";

/**
 * @import { Catalog } from "../client/catalog.js"
 * @import { GameData, View } from "../types.js"
 * @typedef {{subject: string, label: string, before?: string, after?: string}} Difference With one side, something came or went.
 * @typedef {{owner?: string, path: string[]}} Place `owner` is the named thing, such as a character, that it is part of.
 * @typedef {{place: Place, before?: string, after?: string}} Found
 */

const TABLE = "The table";
/** Their members' names are heading enough. */
const PEOPLE = ["characters", "seats"];
const LONGEST_LABEL = 2;

/** The parts of a view that a player would call the game. @param {View} view */
function stateOf({ name, table, game }) {
  const seats = table.seats.map(({ id, name, role, away, removed }) => ({ id, name, role, away, removed }));
  return { campaign: name, seats, pace: table.pace, game_over: table.ended, closed: table.closed, ...game };
}

/** The field that tells these records apart, if one does. @param {GameData[][]} lists */
function keyOf(...lists) {
  const tellsApart = (/** @type {string} */ key, /** @type {GameData[]} */ list) =>
    list.every((each) => isRecord(each) && typeof each[key] === "string") &&
    new Set(list.map((each) => each[key])).size === list.length;
  return OWNERS.find((key) => lists.every((list) => tellsApart(key, list)));
}

/** A named member of one of the view's own lists gets a heading. @param {Place} list @param {string} name @returns {Place} */
function memberOf({ owner, path }, name) {
  if (!name) return { owner, path };
  if (owner || path.length > 1) return { owner, path: [...path, name] };
  return { owner: name, path: PEOPLE.includes(path[0]) ? [] : path };
}

/** @param {Wording} words @param {GameData[]} before @param {GameData[]} after @param {Place} place @returns {Generator<Found>} */
function* compareLists(words, before, after, place) {
  const key = keyOf(before, after);
  const identity = (/** @type {GameData} */ item) => (key ? item[key] : words.of(item));
  const [gone, come] = [/** @type {GameData[]} */ ([]), [...after]];
  for (const old of before) {
    const index = come.findIndex((each) => identity(each) === identity(old));
    if (index < 0) gone.push(old);
    else
      yield* compare(
        words,
        old,
        come.splice(index, 1)[0],
        memberOf(place, key ? words.of(old[key]) : (old?.name ?? "")),
      );
  }
  const separator = [...gone, ...come].some((each) => isRecord(each) && !each.name) ? "; " : ", ";
  const [was, is] = [gone, come].map((items) => items.flatMap((each) => words.of(each) || []).join(separator));
  if (gone.length === 1 && come.length === 1) yield { place, before: was, after: is };
  else
    yield* [
      { place, before: was },
      { place, after: is },
    ];
}

/** @param {Wording} words @param {GameData} before @param {GameData} after @param {Place} place @returns {Generator<Found>} */
function* compare(words, before, after, place) {
  if (JSON.stringify(before) === JSON.stringify(after) || (isBlank(before) && isBlank(after))) return;
  if (Array.isArray(before) || Array.isArray(after))
    yield* compareLists(words, [before ?? []].flat(), [after ?? []].flat(), place);
  else if (isRecord(before) && isRecord(after)) {
    for (const field of new Set([...Object.keys(before), ...Object.keys(after)])) {
      const inner = { ...place, path: [...place.path, words.names.get(field) ?? fieldName(field)] };
      if (!UNSAID.includes(field)) yield* compare(words, before[field], after[field], inner);
    }
  } else if (isRecord(after)) yield { place, after: words.of(after) || "Yes" };
  else if (isRecord(before)) yield { place, before: words.of(before) || "Yes" };
  else yield { place, before: words.of(before), after: words.of(after) };
}

/** @param {Found} found @returns {Difference} */
function headed({ place: { owner, path }, before, after }) {
  const [subject, rest] = owner || path.length === 1 ? [owner ?? TABLE, path] : [capitalised(path[0]), path.slice(1)];
  return { subject, label: capitalised(rest.slice(-LONGEST_LABEL).join(": ")), before, after };
}

/** People come first, and of them whoever changed most. @param {Catalog} catalog @param {View} before @param {View} after */
export function differences(catalog, before, after) {
  const found = [...compare(new Wording(catalog, [before, after]), stateOf(before), stateOf(after), { path: [] })];
  const told = found.filter((each) => (each.before ?? "") !== (each.after ?? ""));
  const byOwner = Map.groupBy(told, (each) => each.place.owner);
  const weight = (/** @type {Found[]} */ rows) => (rows[0].place.owner ? rows.length : 0);
  return [...byOwner.values()].sort((a, b) => weight(b) - weight(a)).flatMap((rows) => rows.map(headed));
}
