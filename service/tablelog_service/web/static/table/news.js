// @ts-check
// What just happened, in sight whichever part of the table is shown. What a player must not miss stays until it is read.

import { namedIn } from "../pictures/picture.js";
import { h } from "../ui/dom.js";
import { useLayoutEffect, useRef, useState } from "../vendor/preact/hooks.js";

/**
 * @import { Session } from "../client/session.js"
 * @import { Entry, ShownEvent, System } from "../types.js"
 * @typedef {{version: number, title: string, text: string}} Notice
 */

const MOST_ENTRIES = 6;
const LAPSED = { title: "Not undone", text: "Play went on, so your request to rewind has lapsed." };

/** An entry's events without its bookkeeping, unless that is all that it holds. @param {Entry} entry */
export function sentencesOf({ events }) {
  const told = events.filter((event) => !event.bookkeeping);
  return told.length ? told : events.slice(0, 1);
}

/** The entries since this seat's last move, that move included. Chat has its own place. @param {Session} session */
function recent({ entries, view }) {
  const isNews = (/** @type {Entry} */ { seat, events }) =>
    events[0].data.type !== "said" && (seat === view.you || events.some((event) => !event.bookkeeping));
  const news = entries.filter((entry) => !entry.undone && isNews(entry)).slice(-MOST_ENTRIES);
  return news.slice(
    Math.max(
      0,
      news.findLastIndex(({ seat, kind }) => kind === "game" && seat === view.you),
    ),
  );
}

/** No event says that a move has ended a request to rewind. @param {Session} session @returns {Notice[]} */
function lapses({ entries, view }) {
  const notices = [];
  let asked = null;
  for (const { version, kind, events } of entries) {
    if (asked && (kind === "game" || kind === "clock")) {
      notices.push({ version, ...LAPSED });
      asked = null;
    }
    for (const { data } of events) {
      if (data.type === "proposed" && data.kind === "rewind" && data.seat === view.you) asked = data.prompt;
      if (data.type === "denied" && data.prompt === asked && data.seat !== view.you)
        notices.push({ version, title: "Not undone", text: "Your request to rewind was refused." });
      if (data.type === "rewound" || (data.type === "denied" && data.prompt === asked)) asked = null;
    }
  }
  // The move that ended it may have been a secret.
  if (asked && !view.table.proposals.some(({ prompt }) => prompt === asked))
    notices.push({ version: view.table.in_force ?? 0, ...LAPSED });
  return notices;
}

/** @param {System} system @param {Session} session @param {(event: ShownEvent) => boolean} isMine */
function noticesFor({ picture }, session, isMine) {
  // Whoever has moved since has seen what became of their character.
  const movedAt = session.entries.findLast(({ kind, seat }) => kind === "game" && seat === session.view.you)?.version;
  const told = session.entries.flatMap(({ version, seat, undone, events }) => {
    const isPersonal = (/** @type {ShownEvent} */ event) =>
      event.personal && !event.retracted && seat !== session.view.you;
    const isAlarming = (/** @type {ShownEvent} */ event) =>
      version >= (movedAt ?? 0) && isMine(event) && picture.isAlarming?.(event);
    const grave = events.filter((each) => isPersonal(each) || isAlarming(each));
    const title = grave.some(isPersonal) ? "For you alone" : "This happened to you";
    return grave.length && !undone ? [{ version, title, text: grave.map((event) => event.text).join(" ") }] : [];
  });
  // What is read is remembered by version, so a version has one notice.
  const byVersion = Map.groupBy([...told, ...lapses(session)], ({ version }) => version);
  return [...byVersion.values()]
    .map((same) => ({ ...same[0], text: same.map(({ text }) => text).join(" ") }))
    .sort((a, b) => a.version - b.version);
}

/** @param {{events: ShownEvent[], isMine: (event: ShownEvent) => boolean, version: number}} props */
function Latest({ events, isMine, version }) {
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    // It calls back at once, and again when the box is resized or comes back into sight.
    const observer = new ResizeObserver(([{ target }]) => target.scrollTo(0, target.scrollHeight));
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, [version]);
  return h(
    "div.latest",
    { ref: box, tabindex: 0, role: "status", "aria-label": "What just happened" },
    h(
      "p",
      events.map((event) => [h("span", { class: { mine: isMine(event), secret: !event.public } }, event.text), " "]),
    ),
  );
}

/** @param {{system: System, session: Session}} props */
export function News({ system, session }) {
  const { view, memory } = session;
  const [readUpTo, setReadUpTo] = useState(() => memory.get("read", 0));
  const mine = new Set(namedIn(view).flatMap(({ id, seat }) => (seat && seat === view.you ? [id] : [])));
  const isMine = (/** @type {ShownEvent} */ event) => event.about.some((id) => mine.has(id));
  const unread = noticesFor(system, session, isMine).filter(({ version }) => version > readUpTo);
  const entries = recent(session);

  /** @param {Notice} notice */
  function markRead({ version }) {
    memory.set("read", version);
    setReadUpTo(version);
  }

  // One at a time, so that none is put away unseen.
  const [first, ...later] = unread;
  return h(
    "div.news",
    { class: { urgent: first } },
    h(
      "div.notices",
      { role: "status", "aria-label": "For you" },
      first && [
        h("p", { tabindex: 0 }, h("b", first.title, later.length > 0 && ` (1 of ${unread.length})`), " ", first.text),
        h(
          "div",
          h("button", { onclick: () => markRead(first) }, "Got it"),
          later.length > 1 && h("button.small.quiet", { onclick: () => markRead(later[later.length - 1]) }, "Skip all"),
        ),
      ],
    ),
    h(Latest, { events: entries.flatMap(sentencesOf), isMine, version: entries.at(-1)?.version ?? 0 }),
  );
}
