// @ts-check
// The audit's verdict on the log, and each seat's luck.

import { choiceField } from "../forms/fields.js";
import { Refusal, useLoaded } from "../ui/attempt.js";
import { h } from "../ui/dom.js";
import { loading, panel } from "../ui/frame.js";
import { counted, listed, titled } from "../ui/words.js";
import { useState } from "../vendor/preact/hooks.js";
import { oddsCharts } from "./odds.js";
import { useGameSessions } from "./outline.js";
import { versionLink } from "./version.js";

/**
 * @import { Session } from "../client/session.js"
 * @import { Link, PageProps, Schemas } from "../types.js"
 */

/** @type {Record<string, string>} */
const PROBLEMS = {
  missing: "The entry is missing.",
  unreadable: "The entry cannot be read.",
  "broken-chain": "The entry does not match its hash: it, or one before it, was changed.",
  "wrong-timeline": "The entry does not follow from the one that it names.",
  "cannot-fold": "The entry cannot be replayed.",
  "wrong-seed": "The revealed seed is not the one that was promised.",
  "wrong-draw": "A roll or draw does not follow from the seed.",
  "wrong-snapshot": "The stored state differs from a full replay.",
};

/** @param {number[][]} ranges */
function versions(ranges) {
  const each = ranges.map(([first, last]) => (first === last ? `${first}` : `${first} to ${last}`));
  return `${ranges.length === 1 && ranges[0][0] === ranges[0][1] ? "version" : "versions"} ${listed(each)}`;
}

/** @param {Schemas["Audit"]} audit */
function dice({ unverified, unverifiable, seeded }) {
  // Whatever was copied comes before this campaign's own dice.
  const copied = unverifiable.at(-1)?.[1] ?? 0;
  const secret = unverified.flatMap(([first, last]) => (last > copied ? [[Math.max(first, copied + 1), last]] : []));
  return [
    !unverified.length && h("p", "Every roll and draw follows from a seed that has been revealed."),
    copied > 0 &&
      h(
        "p",
        `This is a copy, and the dice’s seed for ${versions(unverifiable)} stayed in the original. `,
        "Those rolls can never be checked here, but only there, once its dice are revealed.",
      ),
    secret.length > 0 &&
      h(
        "p",
        `The dice’s seed is still secret for ${versions(secret)}. `,
        "Anyone can check those rolls once the table agrees to reveal the dice, or the campaign is closed.",
      ),
    seeded.length > 0 &&
      h(
        "p.warning",
        `The campaign’s creator chose the dice’s seed for ${versions(seeded)}, and so could foresee those rolls.`,
      ),
  ];
}

/** @param {Link} link @param {Session} session @param {Schemas["Audit"]} audit */
function verdict(link, session, audit) {
  const { ok, version, hash, problems, rewinds, corrections } = audit;
  const name = (/** @type {string} */ id) => session.seat(id)?.name ?? "Someone";
  /** @template {{version: number}} T @param {string} title @param {T[]} all @param {(record: T) => string} say */
  function records(title, all, say) {
    const line = (/** @type {T} */ record) => h("li", versionLink(link, record.version), " ", say(record));
    return all.length > 0 && [h("h3", title), h("ul.records", all.map(line))];
  }
  const sound = `The log is sound: ${counted(version, "entry", "entries")}, unchanged since they were written.`;
  return panel(
    "Audit",
    h("p.verdict", { class: { ok }, role: "status" }, ok ? sound : "The log is not as it was written."),
    records("Problems", problems, ({ code }) => PROBLEMS[code] ?? titled(code)),
    // Nothing after a fault is checked against its seed.
    ok && dice(audit),
    h("p.muted", "Keep this hash, and you can later show that nothing up to here has changed: ", h("code", hash)),
    records("Rewinds", rewinds, ({ seat, to }) => `${name(seat)} rewound to version ${to}.`),
    records("Corrections", corrections, ({ seat, reason }) => `${name(seat)}: ${reason}`),
  );
}

/** @param {{session: Session}} props */
function Luck({ session }) {
  const sessions = useGameSessions(session);
  const [number, set] = useState(0);
  const { value, problem } = useLoaded(
    () => session.api.read(number ? `/stats?session=${number}` : "/stats"),
    [number],
  );
  const options = [
    { value: 0, label: "All sessions" },
    ...sessions.map((each) => ({ value: each.number, label: each.title })),
  ];
  return panel(
    "Rolls against their odds",
    sessions.length > 1 &&
      choiceField({ id: "span", label: "Game session", options, value: number, set, compact: true }),
    problem ? h("p.muted", problem.detail) : value && oddsCharts(value),
  );
}

/** @param {PageProps} props */
export function AuditPage({ link, session }) {
  const { value, problem } = useLoaded(() => session.api.read("/audit"), []);
  if (!value && !problem) return loading("Checking every entry…");
  return h("main.sheet", h(Refusal, { problem }), value && [verdict(link, session, value), h(Luck, { session })]);
}
