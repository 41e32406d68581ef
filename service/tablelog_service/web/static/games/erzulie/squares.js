// @ts-check
// What stands or lies on the graveyard's squares.

import { AS_TEXT } from "../../pictures/pieces.js";
import { h } from "../../ui/dom.js";

/**
 * @import { Markup, Scene, Schemas } from "../../types.js"
 * @typedef {Scene<Schemas["ErzulieGameView"]>} Table
 * @typedef {{square: string | null, label: string, look?: string, art?: Markup}} Thing
 */

const CHESSMEN = { pawn: "♟", rook: "♜", knight: "♞", bishop: "♝", queen: "♛", king: "♚" };
const HUES = [45, 200, 130, 320, 20, 265, 170, 80];

/** @param {Table} scene @param {{seat: string}} who */
export const colourOf = (scene, who) =>
  HUES[scene.view.table.seats.findIndex((seat) => seat.id === who.seat) % HUES.length];

/**
 * A player's has a hue. The Gravedigger's are black, and numbered.
 * @param {keyof typeof CHESSMEN} piece @param {number | null} hue @param {number} [number]
 */
export function chessman(piece, hue, number) {
  const props = { class: { soul: hue === null }, vars: { hue }, "aria-hidden": true };
  return h("span.chessman", props, CHESSMEN[piece] + AS_TEXT, number && h("small", number));
}

/** By square, from the ground up. @param {Table} scene */
export function contents(scene) {
  const { board, characters } = scene.game;
  const ridden = characters.filter((who) => who.riding).map((who) => who.square);
  /** @type {Thing[]} */
  const things = [
    ...board.altar.map((square) => ({ square, label: "the altar", look: "altar" })),
    ...board.gates.map((square) => ({ square, label: "a gate", look: "gate" })),
    ...board.veves.map(({ square, burnt }) => ({
      square,
      label: burnt ? "a burnt Vévé" : "a Vévé",
      look: burnt ? "burnt" : "veve",
    })),
    ...characters.map((who) => ({
      square: who.grave,
      label: `${who.name}’s grave`,
      art: h("span.grave", { vars: { hue: colourOf(scene, who) } }),
    })),
    ...[...board.horses, ...ridden].map((square) => ({ square, label: "a horse", art: h("span.horse") })),
    ...board.souls.map(({ square, name, piece, number }) => ({
      square,
      label: name,
      art: chessman(piece, null, number),
    })),
    ...characters.map((who) => ({
      square: who.square,
      label: who.name,
      art: chessman(who.piece, colourOf(scene, who)),
    })),
  ];
  return Map.groupBy(things, (thing) => thing.square);
}
