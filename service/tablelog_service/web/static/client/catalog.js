// A system's catalog, searched by id. Nothing here knows what a game lists in it.

import { plain } from "../ui/words.js";

const isEntry = (value) => typeof value?.id === "string" && typeof value.name === "string";

/** Every list, at any depth, of things with an id and a name. */
export function* namedLists(value) {
  if (value === null || typeof value !== "object") return;
  if (Array.isArray(value) && value.some(isEntry)) yield value.filter(isEntry);
  for (const inner of Object.values(value)) yield* namedLists(inner);
}

export class Catalog {
  #lists;

  constructor(data) {
    this.data = data;
    this.#lists = [...namedLists(data)].map((list) => new Map(list.map((entry) => [entry.id, entry])));
  }

  entry(id) {
    return this.#lists.find((list) => list.has(id))?.get(id);
  }

  name(id) {
    return this.entry(id)?.name ?? plain(id);
  }

  /** An enum's values as options. One id may be in two lists, so the list that holds most of the values names them. */
  options(values) {
    const held = (list) => values.filter((value) => list.has(value)).length;
    const best = this.#lists.reduce((a, b) => (held(b) > held(a) ? b : a), new Map());
    const list = held(best) * 2 >= values.length ? best : new Map();
    const ordered = new Set([...[...list.keys()].filter((id) => values.includes(id)), ...values]);
    return [...ordered].map((value) => {
      const entry = list.get(value);
      return { value, label: entry?.name ?? plain(value), hint: entry?.summary };
    });
  }
}
