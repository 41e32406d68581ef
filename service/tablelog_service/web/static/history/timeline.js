// @ts-check
// Moving through a replay: a slider, buttons, keys, and playing by itself.

import { h } from "../ui/dom.js";
import { when } from "../ui/words.js";
import { useEffect, useLayoutEffect, useState } from "../vendor/preact/hooks.js";
import { Jumps, useUndone } from "./outline.js";

/**
 * @import { Entry } from "../types.js"
 * @import { Excerpt } from "./excerpt.js"
 * @import { GameSession } from "./outline.js"
 * @import { Moment, Past } from "./past.js"
 */

/** With more, the scenes' ticks would run together. */
const MOST_TICKS = 60;

/** In milliseconds. @param {Entry} entry */
const readingTime = ({ events }) => Math.min(5000, 400 + 18 * events.reduce((sum, { text }) => sum + text.length, 0));

/** @param {Record<string, () => void>} keys */
function useKeys(keys) {
  useLayoutEffect(() => {
    /** @param {KeyboardEvent} event */
    function press(event) {
      const takers = `textarea, select, input:not([type=range])${event.key === " " ? ", button, summary" : ""}`;
      const isTaken = event.target instanceof Element && event.target.matches(takers);
      if (isTaken || event.altKey || event.ctrlKey || event.metaKey || !Object.hasOwn(keys, event.key)) return;
      event.preventDefault();
      keys[event.key]();
    }
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
}

/** @param {{head: number, sessions: GameSession[], undone: number[][]}} props */
function Marks({ head, sessions, undone }) {
  const place = (/** @type {number} */ version) => Math.min(1, (version - 1) / Math.max(1, head - 1));
  const scenes = sessions.flatMap((each) => each.scenes);
  /** @param {number[]} run */
  const hatching = ([first, last]) =>
    h("i.branch", {
      title: first === last ? `Undone: version ${first}` : `Undone: versions ${first} to ${last}`,
      vars: { from: place(first - 0.5), to: place(last + 0.5) },
    });
  return h(
    "div.marks",
    undone.map(hatching),
    scenes.length <= MOST_TICKS && scenes.map(({ first }) => h("i.tick", { vars: { from: place(first) } })),
    sessions.map(({ first }) => h("i.tick.major", { vars: { from: place(first) } })),
  );
}

/**
 * With `found`, a step goes to the next of its entries.
 * @param {{past: Past, moment: Moment, found: Excerpt | null, sessions: GameSession[]}} props
 */
export function Timeline({ past, moment: { entry }, found, sessions }) {
  const head = past.session.view.version;
  const undone = useUndone(past.session);
  const [playing, setPlaying] = useState(false);
  const seek = (/** @type {number} */ version) => past.seek(version);
  const stops = found?.entries.map(({ version }) => version);
  const previous = () => (stops ? (stops.findLast((each) => each < past.wanted) ?? past.wanted) : past.wanted - 1);
  const next = () => (stops ? (stops.find((each) => each > past.wanted) ?? past.wanted) : past.wanted + 1);
  const isAtEnd = past.wanted === head || next() === past.wanted;

  function toggle() {
    if (!playing) seek(isAtEnd ? (stops?.[0] ?? 1) : next());
    setPlaying(!playing);
  }
  useEffect(() => {
    if (isAtEnd || past.problem) setPlaying(false);
    if (!playing || past.wanted !== entry.version) return;
    const timer = setTimeout(() => seek(next()), readingTime(entry));
    return () => clearTimeout(timer);
  }, [playing, isAtEnd, past.wanted, past.problem, entry.version, found]);
  const moves = {
    Home: () => seek(1),
    ArrowLeft: () => seek(previous()),
    ArrowRight: () => seek(next()),
    End: () => seek(head),
  };
  useKeys({ ...moves, " ": toggle });

  /** @param {string} label @param {string} symbol @param {() => void} onclick */
  const step = (label, symbol, onclick) =>
    h("button", { "aria-label": label, title: label, "data-repeats": true, onclick }, symbol);
  /** @param {{currentTarget: HTMLInputElement}} event */
  const oninput = (event) => seek(event.currentTarget.valueAsNumber);
  return h(
    "section.timeline",
    { "aria-label": "Timeline" },
    h(
      "div.transport",
      step("First version", "«", moves.Home),
      step("Step back", "‹", moves.ArrowLeft),
      h("button.primary", { onclick: toggle }, playing ? "Pause" : "Play"),
      step("Step forward", "›", moves.ArrowRight),
      step("Newest version", "»", moves.End),
    ),
    h(
      "div.rail",
      h(Marks, { head, sessions, undone }),
      h("input", { type: "range", min: 1, max: head, value: past.wanted, "aria-label": "Version", oninput }),
    ),
    h(
      "p.moment",
      h("b", `Version ${entry.version} of ${head}`),
      " ",
      entry.undone ? h("span.tag", { "data-kind": "harm" }, "Undone") : h("span", when(entry.time)),
    ),
    h(Jumps, { sessions, version: past.wanted, seek }),
  );
}
