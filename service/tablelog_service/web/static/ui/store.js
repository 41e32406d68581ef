// @ts-check
// State that lives outside components, and draws those that use it again when it changes.

import { useLayoutEffect, useReducer } from "../vendor/preact/hooks.js";

export class Store {
  /** @type {Set<() => void>} */
  #listeners = new Set();

  /** Returns what ends the subscription. @param {() => void} listener */
  subscribe(listener) {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  changed() {
    for (const listener of this.#listeners) listener();
  }
}

/** @template {Store} S @param {S} store */
export function useStore(store) {
  const [, redraw] = useReducer((count) => count + 1, 0);
  useLayoutEffect(() => store.subscribe(() => redraw(null)), [store]);
  return store;
}
