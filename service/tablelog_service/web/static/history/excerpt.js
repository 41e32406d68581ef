// @ts-check
// A stretch of the log around one version, so that a long campaign is never read whole.

import { Store } from "../ui/store.js";

/**
 * @import { Session } from "../client/session.js"
 * @import { Entry } from "../types.js"
 * @typedef {{version: number, next: number, entries: Entry[]}} Page
 */

const PAGE = 100;
/** A picture draws recent events too, and a step should find its entry ready. */
const MARGIN = 30;

export class Excerpt extends Store {
  /** Those from version `first` to `last` that match the query. @type {Entry[]} */
  entries = [];
  first = 1;
  last = 0;
  /** The campaign's version when the entries were read. 0 until they are. */
  readAt = 0;
  #requests = 0;

  /** @param {Session} session @param {string} query Filters for `entries`. */
  constructor(session, query = "") {
    super();
    this.session = session;
    this.query = query;
  }

  get hasEarlier() {
    return this.first > 1;
  }

  get hasLater() {
    return this.readAt > 0 && this.last < this.session.view.version;
  }

  /** Reads the entries around a version, unless they are here and up to date. @param {number} version */
  async cover(version) {
    const request = ++this.#requests;
    if (this.#covers(version)) return;
    const [earlier, later] = await Promise.all([this.#before(version + 1), this.#page(`after=${version}`)]);
    if (request !== this.#requests) return;
    const readAt = Math.min(earlier.version, later.version);
    this.#set({ entries: [...earlier.entries, ...later.entries], first: earlier.first, last: later.next, readAt });
  }

  async readEarlier() {
    const known = this.entries;
    const { entries, first } = await this.#before(this.first);
    if (known === this.entries) this.#set({ entries: [...entries, ...known], first });
  }

  async readLater() {
    const known = this.entries;
    const { entries, next } = await this.#page(`after=${this.last}`);
    if (known === this.entries) this.#set({ entries: [...known, ...entries], last: next });
  }

  /** @param {number} version */
  #covers(version) {
    const behind = this.entries.findLastIndex((entry) => entry.version <= version) + 1;
    return (
      this.readAt > 0 &&
      this.readAt >= this.session.revisedAt &&
      (!this.hasEarlier || behind >= MARGIN) &&
      (!this.hasLater || this.entries.length - behind >= MARGIN)
    );
  }

  /** @param {number} version */
  async #before(version) {
    const page = await this.#page(`before=${version}`);
    const oldest = page.entries[0]?.version ?? 1;
    // Matches are scattered, and a page of long entries is short, so only asking tells whether there are more.
    const hasMore = oldest > 1 && (!this.query || (await this.#page(`before=${oldest}`, 1)).entries.length > 0);
    return { ...page, first: hasMore ? oldest : 1 };
  }

  /** @param {string} range @returns {Promise<Page>} */
  #page(range, limit = PAGE) {
    return this.session.api.read(`/entries?${[range, `limit=${limit}`, this.query].filter(Boolean).join("&")}`);
  }

  /** @param {Partial<Excerpt>} fields */
  #set(fields) {
    Object.assign(this, fields);
    this.changed();
  }
}
