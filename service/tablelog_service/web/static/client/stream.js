// @ts-check
// Follows a campaign's server-sent events. It uses `fetch`, since `EventSource` cannot send an Authorization header.

import { immutableJSONPatch } from "../vendor/immutable-json-patch/index.js";
import { Problem, unreachable } from "./api.js";

/**
 * @import { JSONPatchDocument } from "../vendor/immutable-json-patch/index.js"
 * @import { Update, View } from "../types.js"
 * @import { CampaignApi } from "./api.js"
 * @typedef {"connecting" | "live" | "resting" | "reconnecting"} Status
 * @typedef {object} Listener
 * @property {(update: Update) => void} update An entry, with the newest view and actions that the stream has.
 * @property {(status: Status) => void} status
 * @property {() => boolean} staysAwake Whether to go on listening while the tab is hidden.
 * @property {() => void} glance Called now and then while it rests.
 * @property {(problem: Problem) => void} end
 */

/** Three missed heartbeats: the connection has died without saying so. */
const SILENCE = 50_000;
const LONGEST_PAUSE = 8_000;
const HIDDEN_PAUSE = 20_000;

export class Stream {
  #stopped = new AbortController();
  #interrupt = () => {};

  /** @param {CampaignApi} api @param {View} from @param {Listener} listener */
  constructor(api, { version, hash }, listener) {
    this.api = api;
    this.cursor = { version, hash };
    this.listener = listener;
    const options = { signal: this.#stopped.signal };
    document.addEventListener("visibilitychange", () => this.#interrupt(), options);
    addEventListener("online", () => this.#interrupt(), options);
    addEventListener("offline", () => this.#interrupt(), options);
    this.#follow();
  }

  stop() {
    this.#stopped.abort();
    this.#interrupt();
  }

  async #follow() {
    let failures = 0;
    while (!this.#stopped.signal.aborted) {
      // A browser has six connections to one host, so a tab that nobody looks at gives its own back.
      if (document.hidden && !this.listener.staysAwake()) {
        this.listener.status("resting");
        if (await this.#pause(HIDDEN_PAUSE)) this.listener.glance();
        continue;
      }
      const connection = new AbortController();
      this.#interrupt = () => connection.abort();
      try {
        await this.#listen(connection, () => {
          failures = 0;
        });
      } catch (problem) {
        if (!(problem instanceof Problem)) throw problem;
        if (problem.status === 401 || problem.code === "unknown-campaign") return this.listener.end(problem);
        // A backup was restored, so nothing on the page can be trusted.
        if (problem.code === "history-changed") return location.reload();
      }
      if (connection.signal.aborted) continue;
      this.listener.status("reconnecting");
      await this.#pause(Math.min(LONGEST_PAUSE, 250 * 2 ** failures++) * (0.5 + Math.random() / 2));
    }
  }

  /** Resolves to whether it ran its full length. @param {number} milliseconds */
  #pause(milliseconds) {
    return new Promise((resolve) => {
      this.#interrupt = () => resolve(false);
      setTimeout(resolve, milliseconds, true);
    });
  }

  /** @param {AbortController} connection @param {() => void} connected */
  async #listen(connection, connected) {
    const watch = () => setTimeout(() => connection.abort(), SILENCE);
    let watchdog = watch();
    try {
      const path = `/stream?after=${this.cursor.version}&hash=${this.cursor.hash}&include=changes`;
      const { body } = await this.api.request(path, { signal: connection.signal });
      const reader = (body ?? unreachable()).pipeThrough(new TextDecoderStream()).getReader();
      connected();
      this.listener.status("live");
      /** What this connection last sent. Patches apply to this alone, never to a command's reply. */
      let shown = {};
      for (let rest = ""; ; ) {
        const { value, done } = await reader.read().catch(unreachable);
        if (done) return;
        clearTimeout(watchdog);
        watchdog = watch();
        const lines = (rest + value).split("\n");
        rest = lines.pop() ?? "";
        for (const line of lines.filter((each) => each.startsWith("data:"))) {
          const { entry, changes, ...whole } = /** @type {Update} */ (JSON.parse(line.slice("data:".length)));
          shown = changes ? immutableJSONPatch(shown, /** @type {JSONPatchDocument} */ (changes)) : whole;
          this.cursor = entry;
          this.listener.update({ entry, ...shown });
        }
      }
    } finally {
      clearTimeout(watchdog);
    }
  }
}
