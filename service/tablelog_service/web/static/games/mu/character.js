// A sorcerer, a demon, minions or a named character, as far as this viewer knows them.

import * as bits from "../../pictures/pieces.js";
import { h } from "../../ui/dom.js";
import { counted, dotted, signed, titled } from "../../ui/words.js";

/** An aspect can be clicked whenever an action takes it: to invoke it, or to compel it. */
export function aspects(scene, list, veiled = false) {
  const aspect = ({ id, name, kind, type, severity, free_tag: free }) => {
    const note = dotted(severity ?? type ?? (kind !== "lasting" && kind), free && "free tag", veiled && "veiled");
    return bits.pickable(
      scene,
      id,
      h("span.aspect", { "data-type": severity ? "consequence" : type }, h("i", name), note && h("small", note)),
    );
  };
  return list.length > 0 && h("div.aspects", list.map(aspect));
}

function stress(label, track) {
  if (!track) return null;
  const box = (_, index) => h("i", { class: { marked: track.marked.includes(index + 1) } }, index + 1);
  const told = `${label}: ${track.capacity} boxes, ${track.marked.length ? `marked ${track.marked.join(", ")}` : "none marked"}`;
  return bits.image("div.stress", told, {}, label, Array.from({ length: track.capacity }, box));
}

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

function points({ finished, hope, despair, humanity, pools, told, unspent_points: unspent }) {
  if (finished)
    return h(
      "div.counters",
      bits.counter("Hope", hope, "gold"),
      bits.counter("Despair", despair, "magic"),
      bits.counter("Humanity", humanity, "good"),
    );
  return [
    pools && bits.scores(Object.entries(pools).map(([pool, size]) => [titled(pool), size])),
    bits.tags(
      told.map((phase) => bits.tag(`${titled(phase)} told`, "good")),
      unspent > 0 && bits.tag(`${unspent} points to spend`),
    ),
  ];
}

export function character(scene, who) {
  const { conflict, scene: now } = scene.game;
  const { id, sorcerer, veiled, conditions, kit } = who;
  const skills = who.skills.filter(({ rating }) => rating).toSorted((a, b) => b.rating - a.rating);
  const stunts = [...who.stunts, ...who.lent_stunts, ...(veiled?.stunts ?? [])].map(({ name }) => name);
  const details = bits.tags(
    skills.map(({ name, rating }) => bits.tag(`${name} ${signed(rating)}`, "cool")),
    [...new Set(stunts)].map((name) => bits.tag(name, "magic")),
    [...kit.weapons, ...kit.armour].map(({ name }) => bits.tag(name)),
  );
  return bits.sheet(
    scene,
    who,
    {
      about: about(scene, who),
      up: conflict?.up === id,
      down: conditions.includes("taken-out") || who.demon?.standing === "banished",
    },
    sorcerer && points(sorcerer),
    (who.health || who.resolve) && h("div.counters", stress("Health", who.health), stress("Resolve", who.resolve)),
    bits.tags(
      conditions.map((condition) => bits.tag(titled(condition), "harm")),
      who.fate_points > 0 && bits.tag(counted(who.fate_points, "fate point"), "gold"),
      who.screened && !veiled && bits.tag("Partly veiled", "magic"),
      veiled?.power > 0 && bits.tag(`A demon of Power ${veiled.power}, in disguise`, "magic"),
      conflict?.surprised.includes(id) && bits.tag("Surprised", "harm"),
      conflict?.engaged.includes(id) && bits.tag("No room to shoot", "harm"),
      now && !now.cast.includes(id) && bits.tag("Not in the scene"),
    ),
    aspects(scene, who.aspects),
    veiled && aspects(scene, veiled.aspects, true),
    details && bits.more("Skills, stunts and gear", details),
  );
}
