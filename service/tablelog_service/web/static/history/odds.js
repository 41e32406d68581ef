// @ts-check
// Charts of what was rolled or drawn, against what the odds would give.

import { h } from "../ui/dom.js";
import { capitalised, counted, dotted } from "../ui/words.js";

/** @import { Schemas } from "../types.js" */

const MOST_BARS = 26;

/** A d100 is drawn in runs of neighbouring faces. @param {Schemas["Tally"]} tally */
function bars({ outcomes, total, out_of: outOf }) {
  const width = Math.ceil(outcomes.length / (outcomes.length > MOST_BARS ? 10 : MOST_BARS));
  return [...Map.groupBy(outcomes, (_, index) => Math.floor(index / width)).values()].map((run) => ({
    label: run.length > 1 ? `${run[0].outcome}–${run[run.length - 1].outcome}` : run[0].outcome,
    count: run.reduce((sum, each) => sum + each.count, 0),
    expected: run.reduce((sum, each) => sum + (total * each.ways) / outOf, 0),
  }));
}

/** @param {Schemas["Tally"]} tally */
function chart(tally) {
  const columns = bars(tally);
  const top = Math.max(...columns.flatMap(({ count, expected }) => [count, expected]));
  /** @param {(typeof columns)[number]} bar */
  function column({ label, count, expected }) {
    const said = `${label}: ${counted(count, "time")}, against ${expected.toFixed(1)} expected`;
    const props = {
      role: "img",
      "aria-label": said,
      title: said,
      vars: { seen: count / top, expected: expected / top },
    };
    return h("div.column", props, h("div.plot", h("i", count > 0 && h("b", count)), h("hr")), h("span", label));
  }
  const title = /^d[\dF]/.test(tally.name) ? tally.name : capitalised(tally.name);
  return h(
    "figure.chart",
    { class: { wordy: columns.some(({ label }) => label.length > 3), wide: columns.length > 13 } },
    h("figcaption", h("b", title), " ", dotted(`${tally.total} in all`, tally.undone > 0 && `${tally.undone} undone`)),
    h("div.columns", columns.map(column)),
  );
}

/** @param {Schemas["Stats"]} stats */
export function oddsCharts({ seats }) {
  const lucky = seats.filter((seat) => seat.tallies.length);
  if (!lucky.length) return h("p.muted", "You have seen nothing rolled or drawn yet.");
  return [
    h(
      "p.muted",
      "Bars are what came up, and the line is what the odds expect. Only what this link may see is counted.",
    ),
    h(
      "div.lucks",
      lucky.map(({ name, tallies }) => h("section.luck", h("h3", name), tallies.map(chart))),
    ),
  ];
}
