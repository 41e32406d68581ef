// @ts-check
// What an answer turns on: a hit, a ritual or a compel on the table, and the facts beside each question.

import * as bits from "../../pictures/pieces.js";
import { h } from "../../ui/dom.js";
import { counted, dotted, titled } from "../../ui/words.js";
import { stress, withNumbers } from "./character.js";
import { freeSlots } from "./details.js";
import { threat, totals } from "./roll.js";

/**
 * @import { Markup, Schemas, Waiting } from "../../types.js"
 * @import { Character, MuScene } from "./character.js"
 */

/** @param {string} title @param {string | false} detail @param {string} [words] Someone's own. */
const note = (title, detail, words) => [
  h("p", h("b", title), detail && ` · ${detail}`),
  words && h("p.own-words", { tabindex: 0 }, words),
];

/** @param {MuScene} scene @param {Schemas["MuHitView"]} hit */
const hitNote = (scene, { attacker, target, track, stress: amount, takes_out: takesOut, terms }) =>
  note(
    `${scene.name(target)}, hit by ${scene.name(attacker)}`,
    dotted(
      amount !== null && `${amount} ${titled(track)} stress`,
      takesOut && "enough to take them out",
      terms && (terms.dies ? "they would die, on these terms:" : "they would live, on these terms:"),
    ),
    terms?.text,
  );

/** @param {MuScene} scene @param {Schemas["MuRitual"]} ritual */
function ritualNote(scene, { sorcerer, demon, shifts }) {
  const power = scene.game.characters.find(({ id }) => id === demon)?.demon?.power;
  const result = shifts < 0 ? `lost by ${-shifts}, which veils it` : `${counted(shifts, "shift")} to define it with`;
  return note(`${scene.name(sorcerer)} calls to ${scene.name(demon)}`, dotted(`Power ${power}`, result));
}

/** @param {MuScene} scene @param {Schemas["MuOpenCompel"]} compel */
function compelNote(scene, { character, aspect, text, stakes = 1, hope, despair, proposed_by: proposer }) {
  const price = [hope && `${hope} Hope`, despair && `${despair} Despair`].filter(Boolean).join(" and ");
  return note(
    `“${aspect.name}” compels ${scene.name(character)}`,
    dotted(
      (aspect.type === "hope" || aspect.type === "despair") && `a ${titled(aspect.type)} aspect`,
      counted(stakes, "point"),
      proposer && `proposed by ${scene.name(proposer)}`,
      price && `${price} put up to refuse`,
    ),
    text,
  );
}

/** @param {MuScene} scene */
export function atStake(scene) {
  const { hit, ritual, compels } = scene.game;
  const notes = [
    hit && hitNote(scene, hit),
    ritual && ritualNote(scene, ritual),
    ...compels.map((compel) => compelNote(scene, compel)),
  ].flatMap((lines) => (lines ? [h("div.plaque", lines)] : []));
  return notes.length > 0 && bits.zone("At stake", h("div.plaques", notes));
}

/** What a character could pay with. @param {MuScene} scene @param {Character} who */
const purse = ({ game }, { sorcerer, seat, fate_points: fate }) =>
  sorcerer
    ? `${sorcerer.hope} Hope, ${sorcerer.despair} Despair`
    : dotted(counted(fate, "fate point"), !seat && `${game.doom} Doom`);

/** @param {MuScene} scene @param {Character} who */
const claims = (scene, { id, sorcerer }) =>
  sorcerer?.claims
    .filter(({ confirmed }) => !confirmed)
    .map(({ phase, link, entry }) => {
      const written = scene.game.dictionary.find((each) => each.id === entry);
      const told = scene.events.findLast(
        ({ data }) => data.type === "stories-linked" && data.character === id && data.phase === phase,
      );
      const title = `${scene.name(id)}, ${titled(phase)} phase`;
      return link
        ? note(title, `a link with ${scene.name(link)}`, told?.data.text)
        : note(title, `the entry “${written?.title ?? "that was struck"}”`, written?.text);
    });

/** @param {MuScene} given @param {Waiting} waiting @returns {Markup} */
export function facts(given, { step, prompt }) {
  const scene = withNumbers(given);
  const { characters: everyone, conflict, contest, hit, ritual, compels } = scene.game;
  const compel = compels.find((each) => each.prompt === prompt);
  const asked = compel?.character ?? hit?.target ?? contest?.sides[1]?.character ?? conflict?.up;
  const who = everyone.find(({ id }) => id === asked);
  const tracks = who && [stress(who, "health"), stress(who, "resolve")];
  if (compel) return [compelNote(scene, compel), who && h("p.caption", `In hand: ${purse(scene, who)}`)];
  switch (step) {
    case "acting": {
      const zone = conflict?.zones[1] && conflict.order.find((place) => place.character === who?.id)?.zone;
      const state = dotted(zone && `In ${zone}`, conflict?.hurried && "rolls at −1", who && purse(scene, who));
      return h("div.counters", tracks, h("span.caption", state));
    }
    case "defending":
      return contest && [threat(scene, contest), h("div.counters", tracks)];
    case "invoking":
      return contest && totals(scene, contest);
    case "taking-hit": {
      const room = who && h("span.caption", `Consequences left: ${freeSlots(who)}`);
      return hit && [hitNote(scene, hit), h("div.counters", who && stress(who, hit.track), room)];
    }
    case "confirming":
      return everyone.map((each) => claims(scene, each));
    case "facing-crisis":
      return note("Humanity has fallen below 0", "the sorcerer is remade as someone new, or dies");
    default:
      return hit ? hitNote(scene, hit) : ritual && ritualNote(scene, ritual);
  }
}
