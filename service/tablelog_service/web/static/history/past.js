// @ts-check
// The version that a replay shows: its view, and the entries that lead up to it.

import { Attempt } from "../ui/attempt.js";
import { Excerpt } from "./excerpt.js";

/**
 * @import { Session } from "../client/session.js"
 * @import { Entry, View } from "../types.js"
 * @typedef {{view: View, entries: Entry[], entry: Entry}} Moment `entry` is the last of `entries`: the version's own.
 */

export class Past extends Attempt {
  /** The version that is asked for. `moment` catches up with it. */
  wanted = 1;
  /** @type {Moment | null} */
  moment = null;
  #isBehind = false;

  /** @param {Session} session */
  constructor(session) {
    super();
    this.session = session;
    this.log = new Excerpt(session);
  }

  /** While a timeline is dragged, one version is read at a time, and those in between are skipped. @param {number} version */
  seek(version) {
    this.wanted = Math.min(Math.max(version, 1), this.session.view.version);
    this.#isBehind = true;
    this.changed();
    this.run(async () => {
      while (this.#isBehind) {
        this.#isBehind = false;
        await this.#read(this.wanted);
      }
    });
  }

  /** @param {number} version */
  async #read(version) {
    const known = [this.moment?.view, this.session.view].find((view) => view?.version === version);
    const [view] = await Promise.all([known ?? this.session.api.read(`?at=${version}`), this.log.cover(version)]);
    const entries = this.log.entries.filter((entry) => entry.version <= version);
    this.moment = { view, entries, entry: entries[entries.length - 1] };
    this.changed();
  }
}
