// @ts-check
// The roll in hand: its dice, its total, and how it stands.

import * as bits from "../../pictures/pieces.js";
import { h } from "../../ui/dom.js";
import { counted, dotted, listed, signed, titled } from "../../ui/words.js";
import { nameOf, stones } from "./pieces.js";

/**
 * @import { Schemas } from "../../types.js"
 * @import { Table } from "./pieces.js"
 * @typedef {Schemas["HellfrostContestView"]} Contest
 * @typedef {Schemas["HellfrostTraitRolled"]["die"]} Throw
 */

/** After one of these, earlier dice belong to another roll. */
const FRESH_ROLL = ["deed-declared", "contest-arose", "resistance-called", "contest-closed", "roll-settled"];
/** A verdict is for the actor, so it reads otherwise under the dice of one who resists. */
const RESISTED = { success: "Not resisted", tie: "Tie", failure: "Resisted", "critical-failure": "Resisted" };

/** @param {Throw} die */
function thrown({ sides, faces }, wild = false) {
  const looks = { sides, wild };
  const dice = faces.map((face) => bits.die(face, looks));
  return h("span.throw", dice, h("small", wild ? "Wild" : `d${sides}`));
}

/** The view has the total, and the events have the dice. @param {Table} scene @param {Contest} contest */
export function tries({ events }, { deed: { together, character } }) {
  const fresh = together ? ["group-roll-called"] : FRESH_ROLL;
  return events
    .slice(events.findLastIndex(({ data }) => fresh.includes(data.type)) + 1)
    .filter(({ data }) => !together || data.character === character)
    .flatMap(({ data }) => {
      if (data.type === "trait-rolled")
        return h("div.dice", thrown(data.die), data.wild_die && thrown(data.wild_die, true));
      /** @type {Throw[] | undefined} */
      const damage = data.type === "damage-rolled" ? data.dice : undefined;
      return damage
        ? h(
            "div.dice",
            damage.map((each) => thrown(each)),
          )
        : [];
    });
}

/** @param {Table} scene @param {Contest} contest */
export function verdicts(scene, { verdicts, resisting }) {
  return verdicts.map(({ target, outcome, raises = 0 }) => {
    const words = resisting ? RESISTED[outcome] : titled(outcome);
    const text = dotted(verdicts.length > 1 && nameOf(scene, target), words, raises > 0 && counted(raises, "raise"));
    return bits.tag(text, (outcome === "success") === resisting ? "harm" : "good");
  });
}

/** @param {Table} scene @param {Contest} contest */
export function parties(scene, { deed: { character, targets = [], kind } }) {
  const others = targets.filter((id) => id !== character).map((id) => nameOf(scene, id));
  const side = kind === "heal" || kind === "soak" ? "for" : "against";
  return nameOf(scene, character) + (others.length ? ` ${side} ${listed(others)}` : "");
}

/** What is rolled, and all that is added. @param {Table} scene @param {Contest} contest */
export function workings(scene, { deed, resisting, roll }) {
  const trait = resisting ? deed.against : deed.trait;
  return dotted(
    resisting && `${nameOf(scene, deed.targets?.[0])} resists`,
    trait && deed.kind !== "damage" && scene.catalog.name(trait),
    deed.weapon,
    ...(roll?.modifiers ?? []).map(({ label, amount }) => `${label} ${signed(amount)}`),
  );
}

/** @param {Table} scene @param {Contest} open */
export function contest(scene, open) {
  const { deed, roll, runes, wounds } = open;
  const total = roll?.total ?? open.total;
  return bits.zone(
    titled(deed.kind),
    h(
      "div.well",
      deed.intent && h("p.quote", deed.intent),
      h(
        "div.effort",
        h("h3", parties(scene, open)),
        tries(scene, open),
        total !== null && h("p.total", total),
        h("p.caption", workings(scene, open)),
        bits.tags(verdicts(scene, open), wounds > 0 && bits.tag(`${counted(wounds, "wound")} to Soak`, "harm")),
        stones(scene, runes),
      ),
    ),
  );
}
