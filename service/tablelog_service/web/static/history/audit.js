// The audit's verdict on the log, and each seat's luck.

import { hashOf } from "../client/links.js";
import { Attempt } from "../ui/attempt.js";
import { h } from "../ui/dom.js";
import { panel } from "../ui/frame.js";
import { counted, listed, titled } from "../ui/words.js";
import { oddsCharts } from "./odds.js";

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

const versions = (ranges) =>
  listed(ranges.map(([first, last]) => (first === last ? `${first}` : `${first} to ${last}`)));

function dice(unverified, unverifiable) {
  if (!unverified.length) return "Every roll and draw follows from a seed that has been revealed.";
  const copied = unverifiable.at(-1)?.[1] ?? 0;
  const secret = unverified.filter(([first]) => first > copied);
  return [
    copied > 0 &&
      `This is a copy, and the seed of these versions stayed in the original: ${versions(unverifiable)}. Those rolls can never be checked here. `,
    secret.length > 0 &&
      `The dice’s seed is still secret for these versions: ${versions(secret)}. Anyone can check those rolls once the table agrees to reveal the dice.`,
  ];
}

export class AuditPage {
  #loading = new Attempt();
  #audit = null;
  #stats = null;

  constructor({ link, session }) {
    Object.assign(this, { link, session });
  }

  enter() {
    const { api } = this.session;
    this.#loading.run(async () => {
      // A damaged log may have a verdict and no statistics.
      this.#audit = await api.read("/audit");
      this.#stats = await api.read("/stats");
    });
  }

  #records(title, records, say) {
    const line = (record) =>
      h(
        "li",
        h("a", { href: hashOf(this.link, "replay", record.version) }, `Version ${record.version}`),
        " ",
        say(record),
      );
    return records.length > 0 && [h("h3", title), h("ul.records", records.map(line))];
  }

  #verdict({ ok, version, hash, problems, unverified, unverifiable, seeded, rewinds, corrections }) {
    const { seats } = this.session.view.table;
    const name = (id) => seats.find((seat) => seat.id === id)?.name;
    return panel(
      "Audit",
      h(
        "p.verdict",
        { class: { ok }, role: "status" },
        ok
          ? `The log is sound: ${counted(version, "entry", "entries")}, unchanged since they were written.`
          : "The log is not as it was written.",
      ),
      this.#records("Problems", problems, ({ code }) => PROBLEMS[code] ?? titled(code)),
      h("p", dice(unverified, unverifiable)),
      seeded.length > 0 && h("p.aside", "The campaign’s creator chose the dice’s seed, and so could foresee them."),
      h("p.muted", "Keep this hash, and you can later show that nothing up to here has changed: ", h("code", hash)),
      this.#records("Rewinds", rewinds, ({ seat, to }) => `${name(seat)} rewound to version ${to}.`),
      this.#records("Corrections", corrections, ({ seat, reason }) => `${name(seat)}: ${reason}`),
    );
  }

  draw() {
    return h(
      "main.sheet",
      this.#audit
        ? this.#verdict(this.#audit)
        : this.#loading.busy && h("p.loading", { role: "status" }, "Checking every entry…"),
      this.#loading.refusal(),
      this.#stats && panel("Rolls against their odds", oddsCharts(this.#stats)),
    );
  }
}
