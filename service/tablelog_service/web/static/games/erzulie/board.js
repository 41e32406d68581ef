// @ts-check
// The 16×16 graveyard.

import { h } from "../../ui/dom.js";
import { useEffect, useRef, useState } from "../../vendor/preact/hooks.js";
import { contents } from "./squares.js";
import { useSteering } from "./steering.js";

/** @import { Table } from "./squares.js" */

const FILES = [..."abcdefghijklmnop"];
const RANKS = FILES.map((_, index) => FILES.length - index);
/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** @param {KeyboardEvent & {target: HTMLElement, currentTarget: HTMLElement}} event */
function walk(event) {
  const [step, from] = [ARROWS[event.key], event.target.dataset.square];
  if (!step || !from) return;
  event.preventDefault();
  const to = FILES[FILES.indexOf(from[0]) + step[0]] + (Number(from.slice(1)) + step[1]);
  /** @type {HTMLElement | null} */ (event.currentTarget.querySelector(`[data-square="${to}"]`))?.focus();
}

/** @param {string | number} text */
const edge = (text) => h("span.edge", { "aria-hidden": true }, text);

const legend = () =>
  h(
    "ul.key",
    h("li", h("span.square.altar"), "Altar"),
    h("li", h("span.square.gate"), "Gate"),
    h("li", h("span.square.veve"), "Vévé"),
    h("li", h("span.square", h("span.horse")), "Horse"),
    h("li", h("span.square", h("span.grave")), "Grave"),
  );

/** @param {{scene: Table}} props */
export function Board({ scene }) {
  const steering = useSteering(scene);
  const [cursor, setCursor] = useState("");
  const grounds = useRef(/** @type {HTMLElement | null} */ (null));
  const { origin, aimed } = steering ?? {};
  useEffect(() => grounds.current?.querySelector(".aimed")?.scrollIntoView({ block: "nearest" }), [aimed]);
  useEffect(() => {
    if (!steering) return;
    for (const part of [".board", ".steering"])
      grounds.current?.querySelector(part)?.scrollIntoView({ block: "nearest" });
  }, [steering === null]);
  const things = contents(scene);

  /** @param {string} name @param {boolean} dark */
  function square(name, dark) {
    const here = things.get(name) ?? [];
    const lit = steering?.isLit(name);
    const label = [name, ...here.map((thing) => thing.label), lit && "legal"].filter(Boolean).join(", ");
    const looks = Object.fromEntries(here.flatMap(({ look }) => (look ? [[look, true]] : [])));
    const movable = here.length > 0 && steering?.reachedBy(name);
    const props = {
      class: { dark, lit, origin: name === origin, aimed: name === aimed, movable, ...looks },
      "data-square": name,
      "aria-label": label,
      title: label,
      tabindex: name === (cursor || origin || "h8") ? 0 : -1,
      onfocus: () => setCursor(name),
      onclick: () => steering?.click(name),
    };
    return h(
      "button.square",
      props,
      here.map((thing) => thing.art),
    );
  }

  const rows = RANKS.map((rank) => [edge(rank), FILES.map((file, x) => square(file + rank, (x + rank) % 2 === 1))]);
  // In a replay the arrow keys belong to the timeline.
  const props = { role: "group", "aria-label": "Squares", onkeydown: scene.moves ? walk : undefined };
  return h(
    "section.zone.grounds",
    { ref: grounds, "aria-label": "The graveyard" },
    steering?.top,
    h("div.board", props, rows, h("span"), FILES.map(edge)),
    steering?.foot,
    legend(),
  );
}
