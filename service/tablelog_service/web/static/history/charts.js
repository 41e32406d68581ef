// @ts-check
// How each track rose and fell, as far as this link's seat knew.

import { choiceField } from "../forms/fields.js";
import { Refusal, useLoaded } from "../ui/attempt.js";
import { h } from "../ui/dom.js";
import { loading, panel } from "../ui/frame.js";
import { useStore } from "../ui/store.js";
import { listed } from "../ui/words.js";
import { useState } from "../vendor/preact/hooks.js";
import { useGameSessions } from "./outline.js";
import { Plot, swatch, valueAt } from "./plot.js";
import { versionLink } from "./version.js";

/**
 * @import { Link, PageProps } from "../types.js"
 * @import { Series } from "./plot.js"
 * @typedef {{link: Link, lines: Series[], first: number, last: number}} TrackProps
 */

const ROWS = 100;
/** More lines than there are colours cannot be told apart. */
const MOST_LINES = 6;

/** @param {Series} line */
const whose = ({ name }) => name ?? "The table";

/** A line's changes within some versions. Its first value is none. @param {Series} line @param {number} first @param {number} last */
function changesOf(line, first, last) {
  const changes = line.points.slice(1).map((point, index) => ({ ...point, line, before: line.points[index].value }));
  return changes.filter(({ version }) => first <= version && version <= last);
}

/** @param {TrackProps} props */
function ChangeTable({ link, lines, first, last }) {
  const [shown, setShown] = useState(ROWS);
  const changes = lines.flatMap((line) => changesOf(line, first, last)).sort((a, b) => a.version - b.version);
  /** @param {(typeof changes)[number]} change */
  const row = ({ version, line, before, value }) =>
    h("tr", h("td", versionLink(link, version)), h("td", whose(line)), h("td", `${before} → ${value}`));
  const heads = ["When", "Whose", "Change"].map((head) => h("th", { scope: "col" }, head));
  return h(
    "details",
    h("summary", "As a table"),
    h("table", h("thead", h("tr", heads)), h("tbody", changes.slice(0, shown).map(row))),
    changes.length > shown && h("button.small", { onclick: () => setShown(shown + ROWS) }, "More"),
  );
}

/** `owners` keeps a character's line the same in every chart, if they are few. @param {TrackProps & {owners: (string | null)[]}} props */
function Track(props) {
  const { link, lines: all, owners, first, last } = props;
  const changes = (/** @type {Series} */ line) => changesOf(line, first, last).length;
  const isCrowded = all.length > MOST_LINES;
  const lines = isCrowded ? all.toSorted((a, b) => changes(b) - changes(a)).slice(0, MOST_LINES) : all;
  const [pick, onpick] = useState(0);
  const picked = first <= pick && pick <= last ? pick : last;
  const [{ label: title }] = lines;
  const styles = lines.map(({ character }, index) =>
    owners.length > MOST_LINES ? index : Math.max(0, owners.indexOf(character)),
  );
  const label = `${title} from version ${first} to ${last}. The table below has each change.`;
  /** @param {Series} line @param {number} index */
  const key = (line, index) => h("li", swatch(styles[index]), whose(line), ": ", h("b", valueAt(line, picked) ?? "–"));
  return panel(
    title,
    h(Plot, { lines, styles, first, last, picked, label, onpick }),
    h("div.legend", h("ul", lines.map(key)), versionLink(link, picked, `Replay version ${picked}`)),
    isCrowded &&
      h("p.muted", `These ${MOST_LINES} of ${all.length} changed most. Choose a character to chart another.`),
    h(ChangeTable, props),
  );
}

/** @param {PageProps} props */
export function ChartsPage({ link, session }) {
  const { api, view } = useStore(session);
  const sessions = useGameSessions(session);
  const [character, setCharacter] = useState("");
  const [number, setNumber] = useState(0);
  const { value, problem } = useLoaded(() => api.read("/series"), [view.table.in_force]);
  if (!value) return problem ? h("main.sheet", h(Refusal, { problem })) : loading("Drawing the charts…");

  /** @type {Series[]} */
  const series = value.series;
  const { first, last } = sessions.find((each) => each.number === number) ?? { first: 1, last: value.version };
  const names = new Map(series.flatMap((line) => (line.character ? [[line.character, whose(line)]] : [])));
  const chosen = series.filter(
    (line) => (!character || line.character === character) && line.points[0].version <= last,
  );
  const tracks = [...Map.groupBy(chosen, (line) => line.track).values()];
  const moves = (/** @type {Series[]} */ lines) => lines.some((line) => changesOf(line, first, last).length);
  const still = tracks.filter((lines) => !moves(lines)).map(([{ label }]) => label);
  const characters = [["", "Everyone"], ...names].map(([value, label]) => ({ value, label }));
  const spans = [
    { value: 0, label: "All sessions" },
    ...sessions.map((each) => ({ value: each.number, label: each.title })),
  ];
  return h(
    "main.sheet.charts",
    h(
      "div.fields",
      choiceField({
        id: "whose",
        label: "Character",
        options: characters,
        value: character,
        set: setCharacter,
        compact: true,
      }),
      choiceField({ id: "span", label: "Game session", options: spans, value: number, set: setNumber, compact: true }),
    ),
    h(Refusal, { problem }),
    h(
      "p.muted",
      tracks.some(moves) ? "Choose a point to read it, and to replay its version." : "There is nothing to chart.",
    ),
    h(
      "div.tracks",
      tracks
        .filter(moves)
        .map((lines) => h(Track, { key: lines[0].track, link, lines, owners: [...names.keys()], first, last })),
    ),
    still.length > 0 && h("p.muted", `No change in ${listed(still)}.`),
  );
}
