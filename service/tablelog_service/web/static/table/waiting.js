// @ts-check
// What the table waits for, in one glance.

import { waitsFor } from "../client/session.js";
import { useNow } from "../ui/clock.js";
import { h } from "../ui/dom.js";
import { counted, listed } from "../ui/words.js";

/** @import { Markup, View, Waiting } from "../types.js" */

const MOST_PROMPTS = 2;
const MOST_NAMES = 4;
/** @type {[string, number][]} */
const UNITS = [
  ["day", 86_400],
  ["hour", 3_600],
  ["minute", 60],
];

/** @param {{deadline: string}} props */
export function Countdown({ deadline }) {
  const seconds = Math.max(0, Math.ceil((Date.parse(deadline) - useNow()) / 1000));
  const [unit, size] = UNITS.find(([, size]) => seconds >= 2 * size) ?? ["second", 1];
  // A screen reader would otherwise read every tick.
  return h(
    "time.countdown",
    { datetime: deadline, "aria-live": "off" },
    `${counted(Math.floor(seconds / size), unit)} left`,
  );
}

/** @param {View} view @param {string[]} ids */
function whom({ table, you }, ids) {
  const others = table.seats.filter(({ id }) => id !== you && ids.includes(id));
  const names = others.map(({ name, away, removed }) => name + (removed ? " (has left)" : away ? " (away)" : ""));
  if (you && ids.includes(you)) names.unshift("you");
  const rest = names.length - MOST_NAMES;
  return listed(rest > 1 ? [...names.slice(0, MOST_NAMES), counted(rest, "other")] : names);
}

/** With no prompt in sight. Play may still wait for others, in secret. @param {View} view */
function betweenPrompts(view) {
  const { closed, ended, next_seats: next } = view.table;
  if (closed) return "This campaign is closed. It can be read and replayed.";
  if (ended) return "The game is over.";
  return next.length ? [h("strong", `Next: ${whom(view, next)}`), " to move play on"] : "Nothing waits for you.";
}

/** In a replay, `past` leaves the deadlines out. @param {{view: View, past?: boolean, children?: Markup}} props */
export function WaitingBanner({ view, past = false, children }) {
  const isMine = (/** @type {Waiting} */ { seats }) => Number(seats.includes(view.you ?? ""));
  const prompts = view.table.waiting_on.toSorted((a, b) => isMine(b) - isMine(a));
  const rest = prompts.length - MOST_PROMPTS;
  /** @param {Waiting} waiting @param {number} index */
  const line = ({ prompt, seats, label, deadline }, index) =>
    h(
      "p",
      { key: prompt },
      h("strong", `Waiting for ${whom(view, seats)}`),
      ` ${label} `,
      deadline && !past && h(Countdown, { deadline }),
      rest > 0 && index === MOST_PROMPTS - 1 && ` · and ${rest} more`,
    );
  return h(
    "div.waiting",
    { class: { yours: waitsFor(view), calm: !prompts.length } },
    h(
      "div",
      { role: "status", "aria-label": "What the table waits for" },
      prompts.length ? prompts.slice(0, MOST_PROMPTS).map(line) : h("p", betweenPrompts(view)),
    ),
    children,
  );
}
