// @ts-check
// Dictionary of Mu: aspects, Fate dice, Hope and Despair, the GM's Doom, and the Dictionary itself.

import * as bits from "../pictures/pieces.js";
import { h } from "../ui/dom.js";
import { dotted, signed, titled } from "../ui/words.js";
import { aspects, character, withNumbers } from "./mu/character.js";
import { roll } from "./mu/roll.js";
import { atStake } from "./mu/stakes.js";

export { facts } from "./mu/stakes.js";

/**
 * @import { Schemas } from "../types.js"
 * @import { Character, MuScene } from "./mu/character.js"
 */

export const styles = new URL("mu.css", import.meta.url);
const GRAVE = ["condition-gained", "defeat-settled", "fiat-declared", "humanity-checked"];
/** @param {import("../types.js").ShownEvent} event */
export const isAlarming = ({ data }) => GRAVE.includes(data.type);

/** @param {MuScene} scene @param {Schemas["MuConflictView"]} conflict */
function ground(scene, { rounds, zones, borders, order, up, yet_to_act: toAct, blocks }) {
  const fighters = (/** @type {string} */ zone) =>
    order
      .filter((place) => place.zone === zone)
      .map(({ character: id }) =>
        h("li", { class: { up: id === up, done: id !== up && !toAct.includes(id) } }, scene.name(id)),
      );
  const notes = dotted(
    ...borders.filter(({ cost }) => cost).map(({ zones: ends, cost }) => `${ends.join(" to ")}: border ${cost}`),
    ...blocks.map(
      ({ character: id, ward, zone, strength }) =>
        `${scene.name(id)} guards ${ward ? scene.name(ward) : zone} at ${signed(strength)}`,
    ),
  );
  return bits.zone(
    `Conflict, round ${rounds}`,
    h(
      "div.plaques",
      zones.map((zone) => h("div.plaque", h("h3", zone), h("ul.order", fighters(zone)))),
    ),
    notes && h("p.caption", notes),
  );
}

/** @param {MuScene} given */
export function draw(given) {
  const scene = withNumbers(given);
  const { game } = scene;
  const sheets = (/** @type {Character[]} */ list) =>
    bits.mineFirst(scene, list).map((/** @type {Character} */ who) => character(scene, who));
  const entries = game.dictionary.map(({ id, title, text, seat }) =>
    bits.sheet(scene, { id, name: title }, { about: `Written by ${scene.name(seat)}` }, h("p.entry", text)),
  );
  return [
    bits.heading(
      game.scene?.title ?? titled(game.phase),
      dotted(game.session > 0 && `Session ${game.session}`, game.scene && titled(game.phase)),
      bits.counter("Doom", game.doom, "harm"),
    ),
    game.scene && aspects(scene, game.scene.aspects),
    game.contest && roll(scene, game.contest),
    atStake(scene),
    game.conflict && ground(scene, game.conflict),
    bits.tiles("Sorcerers", sheets(game.characters.filter((who) => who.sorcerer))) ||
      bits.empty("No sorcerers yet. Each player makes one under Moves."),
    bits.tiles("Demons and others", sheets(game.characters.filter((who) => !who.sorcerer))),
    bits.tiles("Waiting out of sight", sheets(game.prepared)),
    bits.tiles("The Dictionary", entries),
  ];
}
