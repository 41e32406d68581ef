// @ts-check
// One track's lines, drawn by uPlot.

import { h } from "../ui/dom.js";
import { useLayoutEffect, useRef } from "../vendor/preact/hooks.js";
import uPlot from "../vendor/uplot/uplot.js";

/**
 * @import { Schemas } from "../types.js"
 * @typedef {Schemas["Series"]} Series
 */

const HEIGHT = 170;
const MOST_DOTS = 60;
const COLOURS = ["accent", "cool", "good", "magic", "gold", "harm"];
/** Lines often lie on top of each other, and not everyone tells colours apart. */
const DASHES = [[], [8, 5], [2, 4], [12, 4, 2, 4]];
const WHOLE_NUMBERS = [1, 10, 100, 1e3, 1e4, 1e5, 1e6].flatMap((size) => [size, 2 * size, 5 * size]);

/** What a track stood at, if it was known. @param {Series} series @param {number} version */
export const valueAt = ({ points }, version) => points.findLast((point) => point.version <= version)?.value;

/** A sample of a line, for a legend. @param {number} style */
export function swatch(style) {
  const line = { y1: 3, y2: 3, x2: 26, "stroke-dasharray": DASHES[style % DASHES.length].join(" ") || null };
  const vars = { line: `var(--${COLOURS[style % COLOURS.length]})` };
  return h("svg.swatch", { viewBox: "0 0 26 6", "aria-hidden": true, vars }, h("line", line));
}

/** A canvas cannot read the theme's variables. @param {HTMLElement} box @param {string} name */
function colour(box, name) {
  box.style.color = `var(--${name})`;
  return getComputedStyle(box).color;
}

/** @param {Series[]} lines @param {number} first @param {number} last @returns {uPlot.AlignedData} */
function dataOf(lines, first, last) {
  const changes = lines.flatMap(({ points }) => points.map(({ version }) => version));
  const versions = [...new Set([first, ...changes.filter((each) => first < each && each < last), last])];
  versions.sort((a, b) => a - b);
  return [versions, ...lines.map((line) => versions.map((version) => valueAt(line, version) ?? null))];
}

/** Calls back when the box or the theme changes. Returns what stops it. @param {HTMLElement} box @param {() => void} redraw */
function watch(box, redraw) {
  const [size, theme] = [new ResizeObserver(redraw), new MutationObserver(redraw)];
  const scheme = matchMedia("(prefers-color-scheme: dark)");
  size.observe(box);
  theme.observe(document.documentElement, { attributeFilter: ["data-theme"] });
  scheme.addEventListener("change", redraw);
  return () => {
    size.disconnect();
    theme.disconnect();
    scheme.removeEventListener("change", redraw);
  };
}

/**
 * A click or a tap picks the nearest version at which something changed. `styles` are the lines' own, as in `swatch`.
 * @param {{lines: Series[], styles: number[], first: number, last: number, picked: number, label: string, onpick: (version: number) => void}} props
 */
export function Plot({ lines, styles, first, last, picked, label, onpick }) {
  const ref = useRef(/** @type {HTMLElement | null} */ (null));
  const mark = useRef(picked);
  const drawn = useRef(/** @type {uPlot | null} */ (null));
  useLayoutEffect(() => {
    const box = ref.current;
    if (!box) return;
    const paint = (/** @type {string} */ name) => () => colour(box, name);
    const rule = { stroke: paint("rule"), width: 1 };
    const axis = { stroke: paint("soft"), grid: rule, ticks: { show: false }, incrs: WHOLE_NUMBERS };
    /** @param {uPlot} plot */
    function drawMark({ ctx, bbox }) {
      ctx.fillStyle = colour(box ?? document.body, "soft");
      ctx.fillRect(plot.valToPos(mark.current, "x", true), bbox.top, devicePixelRatio, bbox.height);
    }
    /** @param {Series} line @param {number} index @returns {uPlot.Series} */
    function seriesOf({ points }, index) {
      const stroke = paint(COLOURS[styles[index] % COLOURS.length]);
      const changes = new Set(points.map(({ version }) => version));
      const filter = () => [...data[0]].flatMap((version, at) => (changes.has(version) ? [at] : []));
      const dash = DASHES[styles[index] % DASHES.length].map((length) => length * devicePixelRatio);
      const dots = { show: false, filter: data[0].length <= MOST_DOTS ? filter : null, size: 7, fill: stroke };
      return { stroke, dash, width: 2, paths: uPlot.paths.stepped?.({ align: 1 }), points: dots };
    }
    const data = dataOf(lines, first, last);
    /** @type {uPlot.Options} */
    const options = {
      width: box.clientWidth,
      height: HEIGHT,
      legend: { show: false },
      cursor: { y: false, drag: { x: false }, points: { show: false } },
      scales: {
        x: { time: false },
        y: { range: (_, least, most) => [Math.min(0, least) - 0.2, Math.max(1, most) + 0.2] },
      },
      axes: [
        { ...axis, size: 28 },
        { ...axis, size: 32, space: 22 },
      ],
      series: [{}, ...lines.map(seriesOf)],
      hooks: { draw: [drawMark] },
    };
    const plot = new uPlot(options, data, box);
    drawn.current = plot;
    plot.over.onclick = ({ offsetX }) => onpick(data[0][plot.posToIdx(offsetX)]);
    const unwatch = watch(box, () => plot.setSize({ width: box.clientWidth, height: HEIGHT }));
    return () => {
      unwatch();
      plot.destroy();
    };
  }, [JSON.stringify([lines, styles]), first, last]);
  useLayoutEffect(() => {
    mark.current = picked;
    drawn.current?.redraw(false);
  }, [picked]);
  return h("div.lines", { ref, role: "img", "aria-label": label });
}
