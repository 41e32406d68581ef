// @ts-check
// A sorcerer, a demon, minions or a named character, as far as this viewer knows them.

import * as bits from "../../pictures/pieces.js";
import { h } from "../../ui/dom.js";
import { counted, dotted, titled } from "../../ui/words.js";
import { abilities, story } from "./details.js";

/**
 * @import { Scene, Schemas } from "../../types.js"
 * @typedef {Scene<Schemas["MuGameView"]>} MuScene
 * @typedef {Schemas["MuCharacterView"]} Character
 */

/** Namesakes are told apart as the story does it: "Slaver 2". @param {MuScene} scene @returns {MuScene} */
export function withNumbers(scene) {
  const numbered = [...scene.game.characters, ...scene.game.prepared].filter(({ number }) => number);
  const names = new Map(numbered.map(({ id, name, number }) => [id, `${name} ${number}`]));
  return { ...scene, name: (id) => names.get(id) ?? scene.name(id) };
}

/**
 * An aspect can be clicked whenever an action takes it: to invoke it, or to compel it.
 * @param {MuScene} scene
 * @param {Schemas["MuAspect"][]} list
 */
export function aspects(scene, list, veiled = false) {
  /** @param {Schemas["MuAspect"]} aspect */
  function drawn({ id, name, kind, type, severity, free_tag: isFree, tagger }) {
    const tag = isFree && `free tag for ${tagger ? scene.name(tagger) : "any foe"}`;
    const note = dotted(severity ?? type ?? (kind !== "lasting" && kind), tag, veiled && "veiled");
    const looks = { "data-type": severity ? "consequence" : type };
    return bits.pickable(scene, id, h("span.aspect", looks, h("i", name), " ", note && h("small", note)));
  }
  return list.length > 0 && h("div.aspects", list.map(drawn));
}

/** @param {Character} who @param {"health" | "resolve"} which */
export function stress(who, which) {
  if (!who[which]) return null;
  const { capacity, marked } = who[which];
  const boxes = Array.from({ length: capacity }, (_, index) =>
    h("i", { class: { marked: marked.includes(index + 1) } }, index + 1),
  );
  const told = `${titled(which)}: ${capacity} boxes, ${marked.length ? `marked ${marked.join(", ")}` : "none marked"}`;
  return bits.image("div.stress", told, {}, titled(which), boxes);
}

/** @param {MuScene} scene @param {Character} who */
function about(scene, { kind, sorcerer, demon, minions }) {
  if (sorcerer) return sorcerer.finished ? "Sorcerer" : "A sorcerer in the making";
  if (demon)
    return dotted(
      `Demon of Power ${demon.power}`,
      demon.master ? `bound to ${scene.name(demon.master)}` : demon.standing,
    );
  return minions
    ? dotted(counted(minions.count, "minion"), minions.leader && `led by ${scene.name(minions.leader)}`)
    : kind === "npc" && "The GM’s";
}

/** @param {Schemas["MuSorcererView"]} sorcerer */
function points({ finished, hope, despair, humanity, pools, told, unspent_points: unspent }) {
  return [
    finished &&
      h(
        "div.counters",
        bits.counter("Hope", hope, "gold"),
        bits.counter("Despair", despair, "magic"),
        bits.counter("Humanity", humanity, "good"),
      ),
    pools && bits.scores(Object.entries(pools).map(([pool, size]) => [titled(pool), size])),
    bits.tags(
      !finished && told.map((phase) => bits.tag(`${titled(phase)} told`, "good")),
      unspent && bits.tag(`${counted(unspent, "skill point")} to spend`),
    ),
  ];
}

/** @param {MuScene} scene @param {Character} who */
export function character(scene, who) {
  const { conflict, scene: now } = scene.game;
  const { id, sorcerer, veiled, conditions } = who;
  return bits.sheet(
    scene,
    { ...who, name: scene.name(id) },
    {
      about: about(scene, who),
      up: conflict?.up === id,
      down: conditions.includes("taken-out") || who.demon?.standing === "banished",
    },
    sorcerer && points(sorcerer),
    (who.health || who.resolve) && h("div.counters", stress(who, "health"), stress(who, "resolve")),
    bits.tags(
      conditions.map((condition) => bits.tag(titled(condition), "harm")),
      who.fate_points > 0 && bits.tag(counted(who.fate_points, "fate point"), "gold"),
      who.screened && !veiled && bits.tag("Partly veiled", "magic"),
      veiled?.power && bits.tag(`A demon of Power ${veiled.power}, in disguise`, "magic"),
      conflict?.surprised.includes(id) && bits.tag("Surprised", "harm"),
      conflict?.engaged.includes(id) && bits.tag("No room to shoot", "harm"),
      conflict?.full_defence.includes(id) && bits.tag("Full defence, +2", "cool"),
      conflict?.spin === id && bits.tag("Has spin", "gold"),
      now && !now.cast.includes(id) && bits.tag("Not in the scene"),
    ),
    aspects(scene, who.aspects),
    veiled && aspects(scene, veiled.aspects ?? [], true),
    abilities(scene, who),
    story(scene, who),
  );
}
