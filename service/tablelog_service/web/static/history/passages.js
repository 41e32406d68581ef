// @ts-check
// The story beside a replay: a line for each version, or for each that was found.

import { sentencesOf } from "../table/news.js";
import { Refusal, useAttempt } from "../ui/attempt.js";
import { h } from "../ui/dom.js";
import { useLayoutEffect, useRef } from "../vendor/preact/hooks.js";
import { spanAt } from "./outline.js";

/**
 * @import { Entry, ShownEvent } from "../types.js"
 * @import { Excerpt } from "./excerpt.js"
 * @import { GameSession } from "./outline.js"
 */

/** An entry in words. @param {Entry} entry @param {ShownEvent[]} events */
export function passage(entry, events = sentencesOf(entry)) {
  /** @param {ShownEvent} event @param {number} index */
  const sentence = ({ text, public: open, bookkeeping, retracted }, index) => [
    !open && events[index - 1]?.public !== false && h("span.secrecy", "secret"),
    h("bdi", { class: { secret: !open, muted: bookkeeping || retracted } }, text),
    " ",
  ];
  return h(
    entry.undone ? "del" : "span",
    entry.undone && h("span.secrecy.harm", "undone"),
    events.length ? events.map(sentence) : h("i.muted", "Nothing that you could see."),
  );
}

/** @param {{excerpt: Excerpt, sessions: GameSession[], version: number, seek: (version: number) => void}} props */
export function Passages({ excerpt, sessions, version, seek }) {
  const { entries, query } = excerpt;
  const more = useAttempt();
  const pane = useRef(/** @type {HTMLElement | null} */ (null));
  const nearest = (entries.findLast((entry) => entry.version <= version) ?? entries[0])?.version;
  /** @param {number} at */
  function centreOn(at) {
    const box = pane.current;
    const line = box?.querySelector(`[data-line="${at}"]`);
    if (box && line instanceof HTMLElement)
      box.scrollTo(0, line.offsetTop - Math.max(0, box.clientHeight - line.clientHeight) / 2);
  }
  async function readEarlier() {
    await excerpt.readEarlier();
    requestAnimationFrame(() => centreOn(entries[0]?.version));
  }
  useLayoutEffect(() => {
    centreOn(nearest);
    // The pane has no size while another is shown.
    const watcher = new ResizeObserver(() => centreOn(nearest));
    if (pane.current) watcher.observe(pane.current);
    return () => watcher.disconnect();
  }, [nearest, excerpt, sessions.length]);

  /** @param {number} at */
  function placeOf(at) {
    const session = spanAt(sessions, at);
    return { session, scene: session && spanAt(session.scenes, at) };
  }
  /** @param {Entry} entry @param {number} index */
  function lines(entry, index) {
    const at = entry.version;
    const [here, before] = [placeOf(at), placeOf(entries[index - 1]?.version ?? 0)];
    const props = { key: at, "data-line": at, "aria-current": at === version ? "step" : null };
    return h(
      "li",
      { ...props, class: { undone: entry.undone, ahead: at > version && !query } },
      here.session !== before.session && h("h2.heading", here.session?.title),
      here.scene && here.scene !== before.scene && h("h3.heading", here.scene.title),
      h(
        "button.passage",
        { tabindex: -1, onclick: () => seek(at) },
        h("span.version", at),
        // What matched may be a sentence that the story would leave out.
        passage(entry, query ? entry.events : undefined),
      ),
    );
  }
  /** @param {string} label @param {() => Promise<void>} read */
  const pager = (label, read) => h("button.small.earlier", { key: label, onclick: () => more.run(read) }, label);
  return h(
    "div.scroll",
    { ref: pane, tabindex: 0, role: "group", "aria-label": "Chronicle" },
    excerpt.hasEarlier && pager("Earlier", readEarlier),
    h("ol.passages", entries.map(lines)),
    excerpt.hasLater && pager("Later", () => excerpt.readLater()),
    h(Refusal, { problem: more.problem }),
  );
}
