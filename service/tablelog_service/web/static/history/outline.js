// @ts-check
// The shape of a whole campaign: its game sessions and scenes, and the play that was undone. A long log's first answer
// takes the server a while, so no page waits for these.

import { choiceField } from "../forms/fields.js";
import { useLoaded } from "../ui/attempt.js";
import { h } from "../ui/dom.js";

/**
 * @import { CampaignApi } from "../client/api.js"
 * @import { Session } from "../client/session.js"
 * @import { Entry, Schemas } from "../types.js"
 * @typedef {Schemas["SessionSpan"]} GameSession
 */

/** @param {Session} session @returns {GameSession[]} */
export function useGameSessions({ api, view }) {
  return useLoaded(() => api.read("/sessions"), [view.table.in_force]).value?.sessions ?? [];
}

/** @template {{first: number}} Span @param {Span[]} spans @param {number} version */
export const spanAt = (spans, version) => spans.findLast(({ first }) => first <= version);

/** @param {CampaignApi} api */
async function readUndone(api) {
  /** @type {boolean[]} */
  const undone = [];
  let page = { next: 0, version: 1, entries: /** @type {Entry[]} */ ([]) };
  while (page.next < page.version) {
    page = await api.read(`/entries?type=rewound&after=${page.next}&limit=1000`);
    undone.length = page.version + 1;
    for (const { data } of page.entries.flatMap((entry) => entry.events)) {
      if (data.type !== "rewound") continue;
      for (const [first, last] of data.undone) undone.fill(true, first, last + 1);
      for (const [first, last] of data.restored) undone.fill(false, first, last + 1);
    }
  }
  /** @type {number[][]} */
  const runs = [];
  for (const [version, isUndone] of undone.entries()) {
    if (isUndone && undone[version - 1]) runs[runs.length - 1][1] = version;
    else if (isUndone) runs.push([version, version]);
  }
  return runs;
}

/** The first and last version of each run of undone play. @param {Session} session */
export const useUndone = ({ api, revisedAt }) => useLoaded(() => readUndone(api), [revisedAt]).value ?? [];

/** @param {{sessions: GameSession[], version: number, seek: (version: number) => void}} props */
export function Jumps({ sessions, version, seek }) {
  if (!sessions.length) return null;
  const current = spanAt(sessions, version);
  /** @param {string} id @param {string} label @param {{first: number, title: string}[]} spans */
  function jump(id, label, spans) {
    const options = spans.map(({ first, title }) => ({ value: first, label: title }));
    return choiceField({ id, label, options, value: spanAt(spans, version)?.first, set: seek, compact: true });
  }
  const opening = current && current.scenes[0]?.first > current.first ? [{ ...current, title: "Opening" }] : [];
  return h(
    "div.jumps.unlabelled",
    jump("jump-session", "Game session", [{ first: 1, title: "Before play" }, ...sessions]),
    current?.scenes.length ? jump("jump-scene", "Scene", [...opening, ...current.scenes]) : null,
  );
}
