// One token's live copy of a campaign: its view, its actions and the newest entries.

import { CampaignApi } from "./api.js";
import { Stream } from "./stream.js";

const PAGE = 100;
const LARGEST_PAGE = 1000;
const MOST_PAGES = 5;

const within = (ranges, version) => ranges.some(([first, last]) => first <= version && version <= last);

export const waitsFor = (view) => view.table.waiting_on.some((waiting) => waiting.seats.includes(view.you));

export class Session {
  view = null;
  actions = [];
  /** Those from `oldest` to `newest` that show this viewer anything. */
  entries = [];
  oldest = 1;
  newest = 0;
  status = "connecting";
  /** Why the session is over, if it is. */
  problem = null;
  /** Whether play waits for this seat. Unlike the view, it is kept fresh while the tab is hidden. */
  called = false;
  /** The version of the last rewind heard of: what was read before it may be wrong about what is undone. */
  rewoundAt = 0;
  #kept = PAGE;
  #stream = null;
  #closed = false;

  constructor(link, changed) {
    this.api = new CampaignApi(link);
    this.changed = changed;
  }

  async open() {
    const view = await this.api.read();
    [this.oldest, this.newest] = [view.version + 1, view.version];
    const [offered] = await Promise.all([view.you ? this.api.read("/actions") : {}, this.readEarlier()]);
    this.#show({ view, actions: offered.actions });
    if (this.#closed) return;
    this.#stream = new Stream(this.api, view, {
      update: (update) => this.#take(update),
      status: (status) => this.#set({ status }),
      end: (problem) => this.#set({ problem }),
      glance: () =>
        this.api.call("GET", "").then(
          (now) => this.#set({ called: waitsFor(now) }),
          () => {},
        ),
    });
  }

  close() {
    this.#closed = true;
    this.#stream?.stop();
  }

  async send(command) {
    this.#take(await this.api.send(command));
  }

  /** At a crowded table most entries are other people's secrets, so a screenful may take several pages. */
  async readEarlier() {
    const enough = this.entries.length + PAGE / 2;
    for (let pages = 0; pages < MOST_PAGES && this.oldest > 1 && this.entries.length < enough; pages++) {
      const before = this.oldest;
      const page = await this.api.read(`/entries?before=${before}&limit=${pages ? LARGEST_PAGE : PAGE}`);
      if (this.oldest !== before) return;
      const entries = [...page.entries.filter((entry) => entry.events.length), ...this.entries];
      this.#kept = entries.length + PAGE;
      this.#set({ entries, oldest: page.entries[0].version });
    }
  }

  /** A command's reply and the stream bring the same update, in either order. The stream fills any gap. */
  #take(update) {
    const { entry } = update;
    if (entry.version === this.newest + 1) {
      this.newest = entry.version;
      if (entry.events.length) this.entries.push(entry);
      if (this.entries.length > this.#kept) this.oldest = this.entries.shift().version + 1;
      for (const { data } of entry.events) if (data.type === "rewound") this.#rewind(entry.version, data);
    }
    if (update.view?.version >= this.view.version) this.#show(update);
    this.changed();
  }

  #rewind(version, { undone, restored }) {
    this.rewoundAt = version;
    this.entries = this.entries.map((entry) => {
      if (within(undone, entry.version)) return { ...entry, undone: true };
      return within(restored, entry.version) ? { ...entry, undone: false } : entry;
    });
  }

  #show({ view, actions = [] }) {
    this.#set({ view, actions, called: waitsFor(view) });
  }

  #set(fields) {
    Object.assign(this, fields);
    this.changed();
  }
}
