// @ts-check
// All that is written on a sheet.

import * as bits from "../../pictures/pieces.js";
import { h } from "../../ui/dom.js";
import { dotted, listed, signed, titled } from "../../ui/words.js";

/**
 * @import { Markup, Schemas } from "../../types.js"
 * @import { Table } from "./pieces.js"
 * @typedef {Required<Schemas["HellfrostSheet"]>} Sheet
 */

/** @param {string} name @param {...unknown} about */
const line = (name, ...about) => h("p", h("b", name), " ", dotted(...about));

/** @param {string} title @param {Markup[]} lines */
const part = (title, lines) => lines.length > 0 && [h("h4", title), lines];

/** As the rulebook writes it: Str+d8, or 2d6+1. @param {Schemas["HellfrostWeapon"]} weapon */
function damage({ dice, skill = "fighting", bonus }) {
  const alike = [...Map.groupBy(dice, (sides) => sides)].map(
    ([sides, { length }]) => `${length > 1 ? length : ""}d${sides}`,
  );
  const strength = skill === "fighting" || skill === "throwing" ? ["Str"] : [];
  return [...strength, ...alike].join("+") + (bonus ? signed(bonus) : "");
}

/** @param {Table} scene @param {Sheet} sheet */
export function weapons({ catalog }, sheet) {
  return sheet.weapons.map((weapon) =>
    line(
      weapon.name,
      damage(weapon),
      weapon.skill !== "fighting" && weapon.skill && catalog.name(weapon.skill),
      weapon.armour_piercing && `AP ${weapon.armour_piercing}`,
      weapon.trapping,
      .../** @type {const} */ (["magical", "area", "trademark", "natural"]).filter((flag) => weapon[flag]),
      weapon.notes,
    ),
  );
}

/** @param {Table} scene @param {Sheet} sheet */
function numbers({ catalog }, sheet) {
  const added = { Size: sheet.size, Parry: sheet.parry_bonus, Toughness: sheet.toughness_bonus };
  const bonuses = Object.entries({ Armour: sheet.armour, Shield: sheet.shield, ...added });
  return bits.tags(
    sheet.skills.map(({ trait, die, subject }) =>
      bits.tag(`${catalog.name(trait)}${subject ? ` (${subject})` : ""} d${die}`, "cool"),
    ),
    sheet.talents.map(({ trait, amount }) => bits.tag(`${catalog.name(trait)} ${signed(amount)}`, "cool")),
    bonuses.map(([name, amount]) => amount !== 0 && bits.tag(`${name} ${signed(amount)}`)),
    sheet.kinds.map((kind) => bits.tag(titled(kind))),
    sheet.money > 0 && bits.tag(`Money ${sheet.money}`, "gold"),
  );
}

/** @param {Table} scene @param {Sheet} sheet */
export function sheetDetails(scene, sheet) {
  const { catalog, game } = scene;
  const ownEdge = (/** @type {string} */ name) => game.own_edges.find((edge) => edge.name === name);
  const lists = Object.entries({ Race: sheet.race ? [sheet.race] : [], Speaks: sheet.languages, Powers: sheet.powers });
  return bits.more(
    "Traits, Edges and gear",
    bits.scores(Object.entries(sheet.attributes).map(([name, sides]) => [titled(name), `d${sides}`])),
    numbers(scene, sheet),
    lists.map(([name, items]) => items.length > 0 && line(name, listed(items))),
    part("Edges", [
      ...sheet.edges.map((edge) => line(catalog.name(edge), catalog.entry(edge).summary)),
      ...[...sheet.own_edges, ...sheet.other_edges].map((name) => line(name, ownEdge(name)?.summary)),
    ]),
    part(
      "Hindrances",
      sheet.hindrances.map(({ name, major, notes }) => line(name, major ? "Major" : "Minor", notes)),
    ),
    part(
      "Gear",
      sheet.gear.map(({ name, quantity = 1, notes }) => line(name, quantity !== 1 && `× ${quantity}`, notes)),
    ),
    part("Notes", sheet.notes ? [h("p", sheet.notes)] : []),
  );
}
