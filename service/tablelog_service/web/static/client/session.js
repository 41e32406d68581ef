// @ts-check
// One token's live copy of a campaign: its view, its actions and the newest entries.

import { Store } from "../ui/store.js";
import { CampaignApi } from "./api.js";
import { SeatMemory } from "./memory.js";
import { withSeatsToldApart } from "./seats.js";
import { Stream } from "./stream.js";

/**
 * @import { Action, Command, Entry, Link, Update, View } from "../types.js"
 * @import { Problem } from "./api.js"
 * @import { Status } from "./stream.js"
 */

const PAGE = 100;
const LARGEST_PAGE = 1000;
const MOST_PAGES = 5;

/** @param {number[][]} ranges @param {number} version */
const within = (ranges, version) => ranges.some(([first, last]) => first <= version && version <= last);

/** The prompts that wait for the viewer. @param {View} view */
export const promptsFor = ({ table, you }) => table.waiting_on.filter(({ seats }) => you && seats.includes(you));

/** Whether play waits for the viewer, at a prompt or between prompts. @param {View} view */
export const waitsFor = (view) => promptsFor(view).length > 0 || view.table.next_seats.includes(view.you ?? "");

export class Session extends Store {
  /** @type {Action[]} */
  actions = [];
  /** Those from `oldest` to `newest` that show this viewer anything. @type {Entry[]} */
  entries = [];
  /** @type {Status} */
  status = "connecting";
  /** Why the session is over, if it is. @type {Problem | null} */
  problem = null;
  /** The version of the last rewind or retraction heard of. What was read before it may be out of date. */
  revisedAt = 0;
  /** Whether to follow the stream while the tab is hidden. */
  staysAwake = false;
  #kept = PAGE;
  /** @type {Stream | null} */
  #stream = null;

  /** @param {CampaignApi} api @param {View} view */
  constructor(api, view) {
    super();
    this.api = api;
    this.view = withSeatsToldApart(view);
    this.memory = new SeatMemory(view.id, view.you);
    this.oldest = view.version + 1;
    this.newest = view.version;
    /** Whether play waits for this seat. Unlike the view, it is kept fresh while the stream rests. */
    this.called = waitsFor(view);
  }

  /** @param {Link} link */
  static async open(link) {
    const api = new CampaignApi(link);
    const session = new Session(api, await api.read());
    const [offered] = await Promise.all([session.view.you && api.read("/actions"), session.readEarlier()]);
    session.actions = offered?.actions ?? [];
    return session;
  }

  /** Starts to follow the campaign. Returns what stops it. */
  follow() {
    this.#stream = new Stream(this.api, this.view, {
      update: (update) => this.#take(update),
      status: (status) => this.#set({ status }),
      end: (problem) => this.#set({ problem }),
      staysAwake: () => this.staysAwake,
      glance: () =>
        this.api.call("GET", "").then(
          (now) => this.#set({ called: waitsFor(now) }),
          () => {},
        ),
    });
    return () => this.#stream?.stop();
  }

  /** @param {Command} command */
  async send(command) {
    this.#take(await this.api.send(command));
  }

  /** @param {string} type */
  offered(type) {
    return this.actions.find((action) => action.command.type === type);
  }

  /** @param {string | null} id */
  seat(id) {
    return this.view.table.seats.find((seat) => seat.id === id);
  }

  /** At a crowded table most entries are other people's secrets, so a screenful may take several pages. */
  async readEarlier() {
    const enough = this.entries.length + PAGE / 2;
    for (let pages = 0; pages < MOST_PAGES && this.oldest > 1 && this.entries.length < enough; pages++) {
      const before = this.oldest;
      /** @type {{entries: Entry[]}} */
      const page = await this.api.read(`/entries?before=${before}&limit=${pages ? LARGEST_PAGE : PAGE}`);
      if (this.oldest !== before) return;
      const entries = [...page.entries.filter((entry) => entry.events.length), ...this.entries];
      this.#kept = entries.length + PAGE;
      this.#set({ entries, oldest: page.entries[0].version });
    }
  }

  /** A command's reply and the stream bring the same update, in either order. The stream fills any gap. @param {Update} update */
  #take({ entry, view, actions = [] }) {
    if (entry.version === this.newest + 1) this.#append(entry);
    if (view && view.version >= this.view.version)
      Object.assign(this, { view: withSeatsToldApart(view), actions, called: waitsFor(view) });
    this.changed();
  }

  /** @param {Entry} entry */
  #append(entry) {
    this.newest = entry.version;
    if (entry.events.length) this.entries = [...this.entries, entry];
    if (this.entries.length > this.#kept) {
      this.oldest = this.entries[0].version + 1;
      this.entries = this.entries.slice(1);
    }
    for (const { data } of entry.events) {
      if (data.type === "rewound") this.#rewind(data.undone, data.restored);
      else if (data.type === "words-retracted") this.#retract(data.version);
      else continue;
      this.revisedAt = entry.version;
    }
  }

  /** @param {number[][]} undone @param {number[][]} restored */
  #rewind(undone, restored) {
    this.entries = this.entries.map((entry) => {
      if (within(undone, entry.version)) return { ...entry, undone: true };
      return within(restored, entry.version) ? { ...entry, undone: false } : entry;
    });
  }

  /** The words go at once. Their stand-in comes from the server. @param {number} version */
  async #retract(version) {
    if (version < this.oldest) return;
    this.entries = this.entries.filter((entry) => entry.version !== version);
    const page = await this.api.read(`/entries?after=${version - 1}&limit=1`).catch(() => ({ entries: [] }));
    this.#set({ entries: [...this.entries, ...page.entries].sort((a, b) => a.version - b.version) });
  }

  /** @param {Partial<Session>} fields */
  #set(fields) {
    Object.assign(this, fields);
    this.changed();
  }
}
