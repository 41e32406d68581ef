// @ts-check
// Pages whose code is fetched when they are first opened, so that a phone at the table loads less.

import { unreachable } from "../client/api.js";
import { Refusal, useLoaded } from "./attempt.js";
import { h } from "./dom.js";
import { loading } from "./frame.js";

/** @import { FunctionComponent } from "../vendor/preact/preact.js" */

/**
 * @template {object} Props
 * @param {() => Promise<FunctionComponent<Props>>} load
 * @returns {FunctionComponent<Props>}
 */
export function lazy(load) {
  return function Lazy(props) {
    const { value: page, problem } = useLoaded(() => load().catch(unreachable), []);
    if (problem) return h(Refusal, { problem });
    return page ? h(page, props) : loading("Loading…");
  };
}
