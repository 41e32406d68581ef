// @ts-check
// What this browser remembers for a seat: its drafts, and how far it has read.

import { recall, remember } from "../ui/storage.js";

export class SeatMemory {
  /** @param {string} campaign @param {string | null} seat */
  constructor(campaign, seat) {
    this.campaign = campaign;
    this.seat = seat;
  }

  /** @template T @param {string} name @param {T} otherwise @returns {T} */
  get(name, otherwise) {
    return recall(`memory:${this.campaign}`, {})[`${this.seat}:${name}`] ?? otherwise;
  }

  /** `undefined` forgets it. @param {string} name @param {unknown} value */
  set(name, value) {
    const key = `memory:${this.campaign}`;
    remember(key, { ...recall(key, {}), [`${this.seat}:${name}`]: value });
  }
}

/** Drafts can hold secrets, so they go when a campaign's links do. @param {string} campaign */
export const forgetMemory = (campaign) => remember(`memory:${campaign}`, null);
