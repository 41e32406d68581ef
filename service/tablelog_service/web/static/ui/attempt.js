// @ts-check
// One request that a person set off: whether it is under way, and why it failed.

import { Problem } from "../client/api.js";
import { useEffect, useLayoutEffect, useRef, useState } from "../vendor/preact/hooks.js";
import { h } from "./dom.js";
import { Store, useStore } from "./store.js";
import { titled } from "./words.js";

/** @import { Fault } from "../types.js" */

export class Attempt extends Store {
  busy = false;
  /** @type {Problem | null} */
  problem = null;

  /** Resolves to whether the work was done. Asked again meanwhile, it does nothing. @param {() => unknown} work */
  async run(work) {
    if (this.busy) return false;
    this.busy = true;
    this.problem = null;
    this.changed();
    try {
      await work();
      return true;
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      this.problem = error;
      return false;
    } finally {
      this.busy = false;
      this.changed();
    }
  }
}

export const useAttempt = () => useStore(useState(() => new Attempt())[0]);

/**
 * Reads something, and again when `keys` change. The last `value` stays until the next comes; a late reply is dropped.
 * @template T
 * @param {() => Promise<T>} load
 * @param {unknown[]} keys
 */
export function useLoaded(load, keys) {
  const [state, setState] = useState(/** @type {{value?: T, problem?: Problem, busy: boolean}} */ ({ busy: true }));
  useEffect(() => {
    let wanted = true;
    setState(({ value }) => ({ value, busy: true }));
    load().then(
      (value) => wanted && setState({ value, busy: false }),
      (problem) => {
        if (!(problem instanceof Problem)) throw problem;
        if (wanted) setState(({ value }) => ({ value, problem, busy: false }));
      },
    );
    return () => {
      wanted = false;
    };
  }, keys);
  return state;
}

/** `/seats/2/name` is "Seats 3, name". @param {string} pointer */
export function placeOf(pointer) {
  const steps = pointer.split("/").filter((step) => step && step !== "sheet");
  const words = steps.map((step, index) => (/^\d+$/.test(step) ? ` ${Number(step) + 1}` : index ? `, ${step}` : step));
  return titled(words.join(""));
}

/**
 * Why a request failed. It scrolls itself into view.
 * @param {{problem?: Problem | null, nameOf?: (pointer: string) => string | undefined}} props
 */
export function Refusal({ problem, nameOf }) {
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => box.current?.scrollIntoView({ block: "nearest" }), [problem]);
  if (!problem) return null;
  const { code, detail, errors } = problem;
  /** A rule's words say what they are about. A schema's need their field's name. @param {Fault} fault */
  const named = ({ pointer, detail }) => [nameOf?.(pointer) ?? placeOf(pointer), detail].filter(Boolean).join(": ");
  const lines =
    code === "invalid-request" && errors.length
      ? errors.map(named)
      : [detail, ...errors.map((fault) => fault.detail).filter((each) => !detail.includes(each))];
  return h(
    "div.refusal",
    { role: "alert", ref: box },
    lines.map((line) => h("div", line)),
  );
}
