// @ts-check
// The folded parts of a sheet: what a character can do, and a sorcerer's story.

import * as bits from "../../pictures/pieces.js";
import { h } from "../../ui/dom.js";
import { counted, dotted, listed, signed, titled } from "../../ui/words.js";

/**
 * @import { Markup, Schemas } from "../../types.js"
 * @import { Character, MuScene } from "./character.js"
 * @typedef {[name: string, text: Markup]} Line
 */

/** @param {string} title @param {Line[]} lines */
const section = (title, lines) =>
  lines.length > 0 && [
    h("h4", title),
    h(
      "dl.lines",
      lines.map(([name, text]) => h("div", h("dt", name), h("dd", text))),
    ),
  ];

/** @param {number} nearest @param {number} farthest */
const reach = (nearest, farthest) =>
  farthest > 0 && `${nearest ? `${nearest} to` : "up to"} ${counted(farthest, "zone")} away`;

/** @param {Character["stunts"][number]} stunt */
function effectOf(stunt) {
  switch (stunt.kind) {
    case "confer":
      return `Its master may use its ${titled(stunt.skill)}`;
    case "weapon":
      return dotted(`${titled(stunt.skill)} weapon, ${stunt.harm}`, "stress +2", reach(0, stunt.reach ?? 0));
    case "armour":
      return `Stops 2 ${stunt.against} stress`;
    case "bonus":
      return `+2 to ${titled(stunt.skill)}: ${stunt.application}`;
    case "consequences":
      return stunt.severity === "major" ? "One more major consequence" : "Two more mild consequences";
    default:
      return `A skill of its own, at ${signed(stunt.rating ?? 0)}`;
  }
}

/** A stunt that was taken twice is one line. @param {Character["stunts"]} stunts @param {string} [note] @returns {Line[]} */
const stuntLines = (stunts, note) =>
  [...Map.groupBy(stunts, (stunt) => JSON.stringify(stunt)).values()].map(([stunt, ...again]) => [
    again.length ? `${stunt.name}, ${again.length + 1} times over` : stunt.name,
    dotted(effectOf(stunt), "user" in stunt && stunt.user && "for the demon’s master", note),
  ]);

/** @param {Schemas["MuKit"]} kit @returns {Line[]} */
function gearLines({ weapons = [], armour = [], dropped = [] }) {
  /** @param {string} name @param {...unknown} facts @returns {Line} */
  const line = (name, ...facts) => [name, dotted(...facts, dropped.includes(name) && "dropped")];
  return [
    ...weapons.map(({ name, skill, stress = 0, harm, min_range: nearest = 0, max_range: farthest = 0, thrown }) =>
      line(name, `${titled(skill)}, ${harm}`, `stress +${stress}`, reach(nearest, farthest), thrown && "thrown"),
    ),
    ...armour.map(({ name, protection, impairment, metal, held }) =>
      line(
        name,
        `Stops ${protection} stress`,
        impairment && `impairs by ${impairment}`,
        metal && "metal",
        held && "held",
      ),
    ),
  ];
}

/** The room that is left for consequences, such as "1 mild (2) and 1 severe (6)". @param {Character} who */
export function freeSlots({ consequences }) {
  const slots = (consequences ?? []).filter(({ free }) => free > 0);
  return listed(slots.map(({ severity, absorbs, free }) => `${free} ${severity} (−${absorbs})`)) || "none";
}

/** Before a sorcerer is finished, their demon is only a part of their sheet. @param {Schemas["MuFirstDemon"]} demon */
function firstDemon({ power, parts: { skills = {}, knowledges = [], aspects = [], stunts = [] } = {} }) {
  const ratings = [...Object.entries(skills), ...knowledges.map(({ name, rating }) => [name, rating])];
  const rated = ratings.filter(([, rating]) => rating).map(([name, rating]) => `${titled(name)} ${signed(rating)}`);
  return section(`First demon, of Power ${power}`, [
    ["Skills", listed(rated) || "None"],
    ["Aspects", listed(aspects.map(({ name, type }) => `${name} (${type})`)) || "None"],
    ...stuntLines(stunts),
  ]);
}

/** @param {MuScene} scene @param {Character} who */
export function abilities(scene, who) {
  const { sorcerer, veiled, minions } = who;
  const skills = who.skills.filter(({ rating }) => rating).toSorted((a, b) => b.rating - a.rating);
  const skillTags = skills.map(({ name, rating, conferred_by: demon }) =>
    bits.tag(`${name} ${signed(rating)}${demon ? `, from ${scene.name(demon)}` : ""}`, "cool"),
  );
  const stunts = [
    ...stuntLines(who.stunts),
    ...stuntLines(who.lent_stunts),
    ...stuntLines(veiled?.stunts ?? [], "veiled"),
  ];
  const notes = [
    sorcerer?.package.length && `Past package: ${listed(sorcerer.package.map(titled))}`,
    sorcerer?.finished && `Refresh: ${sorcerer.refresh}, of which ${sorcerer.despair_level} is Despair`,
    who.consequences && !minions && `Room for consequences: ${freeSlots(who)}`,
  ];
  const parts = [
    bits.tags(minions && skills.length ? bits.tag(`Every skill ${signed(skills[0].rating)}`, "cool") : skillTags),
    ...notes.map((note) => note && h("p", note)),
    section("Stunts", stunts),
    section("Gear", gearLines(who.kit)),
    sorcerer?.first_demon && firstDemon(sorcerer.first_demon),
  ].filter(Boolean);
  return parts.length > 0 && bits.more("Skills, stunts and gear", parts);
}

/** @param {MuScene} scene @param {Character} who */
export function story({ game }, { id, sorcerer }) {
  /** @type {Line[]} */
  const lines = game.tales
    .filter(({ character }) => character === id)
    .map(({ phase, text }) => [
      phase === "crucible" ? `Crucible of ${titled(sorcerer?.crucible)}` : titled(phase),
      text,
    ]);
  return lines.length > 0 && bits.more("Story", section("The tales", lines));
}
