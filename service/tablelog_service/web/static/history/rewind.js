// @ts-check
// Taking the game back to the version that a replay shows.

import { hashOf } from "../client/links.js";
import { rewindFacts } from "../table/consequences.js";
import { Refusal, useAttempt, useLoaded } from "../ui/attempt.js";
import { h } from "../ui/dom.js";

/**
 * @import { Session } from "../client/session.js"
 * @import { Entry, Link } from "../types.js"
 * @import { Moment } from "./past.js"
 */

const LARGEST_PAGE = 1000;

/** @param {{link: Link, session: Session, moment: Moment}} props */
export function Rewind({ link, session, moment }) {
  const { api, view } = session;
  const to = moment.view.version;
  const attempt = useAttempt();
  const { value, problem, busy } = useLoaded(
    async () => ({ to, ...(await api.read(`/entries?after=${to}&limit=${LARGEST_PAGE}`)) }),
    [to, view.version],
  );
  const action = session.offered("rewind");
  async function rewind() {
    await session.send({ type: "rewind", to });
    location.hash = hashOf(link);
  }

  function offer() {
    if (!action) return h("p.muted", "The game cannot be rewound just now.");
    if (moment.view.table.in_force === view.table.in_force)
      return h("p.muted", "The game is now as it was here. Step back to the moment that you want to play on from.");
    if (problem) return h(Refusal, { problem });
    if (value?.to !== to) return h("p.muted", { role: "status" }, "Reading what came after…");
    /** @type {Entry[]} */
    const entries = [...moment.entries, ...value.entries].filter((entry) => entry.events.length);
    // Of undone play that is the newest, `rewindFacts` says as much itself.
    const isBranch = moment.entry.undone && to < (view.table.in_force ?? 0);
    return [
      isBranch && h("p", "This version was undone. A rewind brings it back."),
      rewindFacts({ entries, oldest: 1, view }, to),
      value.next < value.version && h("p", `It also takes back all play from there to version ${value.version}.`),
      h(
        "div.sending",
        action.warning && h("p.warning", action.warning),
        h(Refusal, { problem: attempt.problem }),
        h(
          "div.buttons",
          h("button", { onclick: () => attempt.run(rewind), "aria-disabled": busy || attempt.busy }, "Rewind to here"),
        ),
      ),
    ];
  }
  return h("section.stack", h("h2", `Rewind to version ${to}`), offer());
}
