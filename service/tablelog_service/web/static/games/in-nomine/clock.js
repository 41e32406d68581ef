// @ts-check
// The game clock. The view holds when it was set going, so the page does the counting.

import { useNow } from "../../ui/clock.js";

/** @import { LarpScene } from "./dossier.js" */

/** @param {number} milliseconds */
function clockFace(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  const [hours, ...rest] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  const [first, ...others] = hours ? [hours, ...rest] : rest;
  return [first, ...others.map((part) => String(part).padStart(2, "0"))].join(":");
}

/** The game time, or what is left `until` one. In a replay it stands still. @param {{scene: LarpScene, until?: number}} props */
export function GameClock({ scene: { game, moves, now: then }, until }) {
  const { elapsed = 0, since } = game.clock;
  const now = useNow(Boolean(since && moves));
  const time = elapsed + (since ? Math.max(0, (moves ? now : then) - Date.parse(since)) : 0);
  return clockFace(until === undefined ? time : Math.max(0, until - time));
}
