// @ts-check
// Rune stones and action cards.

import * as bits from "../../pictures/pieces.js";
import { h } from "../../ui/dom.js";
import { titled } from "../../ui/words.js";

/**
 * @import { Catalog } from "../../client/catalog.js"
 * @import { Scene, Schemas } from "../../types.js"
 * @typedef {Scene<Schemas["HellfrostGameView"]>} Table
 */

/** @param {Catalog} catalog @returns {Schemas["HellfrostCatalog"]["runes"]} */
const runesOf = (catalog) => catalog.data.runes;

/** @param {Catalog} catalog @param {string} id */
export function stoneOf(catalog, id) {
  const rune = runesOf(catalog).find((each) => each.id === id);
  const name = rune?.name ?? "Plain";
  return bits.image("span.stone", name, {}, h("i", rune?.glyph), h("span", name));
}

/** `mine` stones can be clicked whenever an action takes them. @param {Table} scene @param {string[]} ids */
export function stones(scene, ids, mine = false) {
  /** @param {string} id @param {number} index */
  function each(id, index) {
    const stone = stoneOf(scene.catalog, id);
    if (!mine || ids.indexOf(id) !== index) return stone;
    // The command for Nauthiz's power does not name its stone.
    return bits.pickable(scene, id === "nauthiz" && !scene.moves?.picker(id) ? "redraw-stones" : id, stone);
  }
  return ids.length > 0 && h("div.stones", ids.map(each));
}

/** @param {Table} scene @param {string[]} ids */
export function runePowers({ catalog, game }, ids) {
  const lines = runesOf(catalog)
    .filter(({ id }) => ids.includes(id))
    .map(({ name, benefit, powers }) => {
      const uses = [benefit, ...(game.options.style === 1 ? [] : powers)].map(({ summary }) => summary);
      return h("p", h("b", name), ` ${uses.join("; or ")}.`);
    });
  return lines.length > 0 && bits.more("What these runes do", lines);
}

/** @param {string} code */
export function actionCard(code) {
  if (bits.isCard(code)) return bits.card(code);
  const looks = { class: { red: code === "red-joker" } };
  return bits.image("span.card.joker", titled(code), looks, h("b", "Jkr"), h("i", "★"));
}

/** With the number that tells it from its namesakes. @param {Table} scene @param {string | null | undefined} id */
export function nameOf({ game }, id) {
  const who = game.characters.find((each) => each.id === id);
  return who ? [who.name, who.number].filter(Boolean).join(" ") : "A hazard";
}
