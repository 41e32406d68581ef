// @ts-check
// Whatever waits for an answer: on the table, and as the facts beside each question.

import * as bits from "../../pictures/pieces.js";
import { h } from "../../ui/dom.js";
import { counted, dotted, titled } from "../../ui/words.js";
import { withNumbers } from "./dossier.js";
import { belongings } from "./resources.js";

/**
 * @import { Markup, Schemas, Waiting } from "../../types.js"
 * @import { LarpScene } from "./dossier.js"
 * @typedef {Schemas["InNomineContestView"]} ContestView
 */

/** Someone's own words, which may be long. @param {string | undefined} words */
const said = (words) => words && h("p.own-words", words);

/** @param {LarpScene} scene @param {ContestView} view */
function sidesOf(scene, { contest, stake, defence }) {
  const actor = contest.actor ?? stake?.character;
  const { target, awaiting } = contest;
  return [
    {
      name: actor ? scene.name(actor) : "Someone",
      total: contest.actor_total,
      bid: contest.actor_bid,
      isUp: awaiting === "actor",
    },
    {
      name: scene.name(target),
      total: contest.target_total ?? defence ?? "?",
      bid: contest.target_bid,
      isUp: awaiting === "target",
    },
  ];
}

/** @param {LarpScene} scene @param {ContestView} view */
function matterOf({ catalog }, { contest: { kind, song, weapon, weapon_name: called, resisted_with: realm }, stake }) {
  const sung = song && (song === "own-song" ? (stake?.casting?.own_song?.name ?? "A Song") : catalog.name(song));
  const what = weapon
    ? `Attack: ${called || titled(weapon).toLowerCase()}`
    : kind === "task"
      ? "Challenge"
      : titled(kind);
  return `${sung || stake?.attunement || what}, resisted with ${titled(realm)} Forces`;
}

/** @param {LarpScene} scene */
export function bids(scene) {
  const wells = scene.game.contests.map((view) => {
    const { id, intent } = view.contest;
    const efforts = sidesOf(scene, view).map(({ name, total, bid, isUp }) =>
      h(
        "div.effort",
        h("h3", name),
        h("p.total", total),
        h("p.caption", dotted(`${bid} Essence bid`, isUp && "to bid")),
      ),
    );
    return h(
      "div.well",
      { key: id },
      intent && h("p.quote", intent),
      h("div.efforts", efforts),
      h("p.caption.centred", matterOf(scene, view)),
    );
  });
  return wells.length > 0 && bits.zone("Bids", wells);
}

/** @param {LarpScene} scene @param {Schemas["InNomineQuestion"]} question */
const questionFacts = (scene, { text, choir, level }) => [
  said(text),
  choir && level && h("p.caption", `Answer by the ${scene.catalog.name(choir)} chart, with a check digit of ${level}`),
];

/** @param {LarpScene} scene @param {Schemas["InNomineOpenTask"]} task */
function taskFacts({ catalog }, { realm, skill, own_skill: ownSkill, essence, total, difficulty, intent }) {
  const needs = difficulty && `needs ${catalog.entry(difficulty).total}, ${catalog.name(difficulty)}`;
  const parts = dotted(
    `${titled(realm)} Forces`,
    ownSkill,
    skill && catalog.name(skill),
    essence && `${essence} Essence`,
  );
  return [h("p", h("b", dotted(`Total ${total}`, needs))), h("p.caption", parts), said(intent)];
}

/** All that a GM would allow. @param {LarpScene} scene @param {Schemas["InNominePetition"]} petition */
function petitionFacts(scene, { request }) {
  switch (request.kind) {
    case "sheet": {
      const { nature, choir, superior, forces, resources } = request.sheet;
      const outline = dotted(
        scene.catalog.name(choir ?? nature),
        superior,
        ...Object.entries(forces).map(([realm, value]) => `${titled(realm)} ${value}`),
        resources?.vessel && counted(resources.vessel, "Vessel level"),
      );
      return h("div.tile", h("p", outline), belongings(scene, request.sheet));
    }
    case "purchase":
      return h("div.tile", belongings(scene, { resources: request.resources }));
    case "conversion":
      return h("div.tile", belongings(scene, { discords: request.discords }));
    case "teleport":
      return h("p.caption", `It would take ${request.casting.essence + (request.casting.boost ?? 0)} Essence`);
    default:
      return null;
  }
}

/** @param {LarpScene} scene */
export function awaited(scene) {
  const { questions, petitions, tasks } = scene.game;
  /** @param {string} key @param {string} title @param {Markup} lines */
  const plaque = (key, title, lines) => h("div.plaque", { key }, h("h3", title), lines);
  const plaques = [
    ...questions.map((each) =>
      plaque(
        each.prompt,
        dotted(titled(each.kind), each.target && scene.name(each.target)),
        questionFacts(scene, each),
      ),
    ),
    ...tasks.map((each) => plaque(each.prompt, `A task for ${scene.name(each.character)}`, taskFacts(scene, each))),
    ...petitions.map((each) =>
      plaque(each.prompt, `${scene.name(each.seat)} asks`, [h("p", each.text), petitionFacts(scene, each)]),
    ),
  ];
  return plaques.length > 0 && bits.zone("Awaiting an answer", h("div.plaques", plaques));
}

/** What a character has to spend and to lose. @param {LarpScene} scene @param {string | undefined} character */
function means(scene, character) {
  const known = scene.game.dossiers.find((each) => each.character === character);
  const has = known && `${known.available_essence} Essence and ${counted(known.body.hits, "Hit")}`;
  return known && h("p.caption", `${scene.name(known.character)} has ${has}`);
}

/** @param {LarpScene} scene @param {ContestView} view */
const tally = (scene, view) =>
  sidesOf(scene, view).map(({ name, total, bid }) =>
    h("div.tally", h("span", name), h("span.caption", bid ? `${bid} of it Essence` : ""), h("b", total)),
  );

/** @param {LarpScene} scene @param {Waiting} waiting @returns {Markup} */
function factsOf(scene, { prompt, step }) {
  const { contests, ripostes, questions, tasks, overtures, petitions } = scene.game;
  /** @template {{prompt: string}} T @param {T[]} list */
  const asked = (list) => list.find((each) => each.prompt === prompt);
  const [riposte, question, task] = [asked(ripostes), asked(questions), asked(tasks)];
  const [overture, petition] = [asked(overtures), asked(petitions)];
  const view = contests.find(({ contest }) => contest.prompt === prompt);
  if (view) {
    const { awaiting, target, intent } = view.contest;
    const bidder = awaiting === "actor" ? view.stake?.character : target;
    return [
      tally(scene, view),
      said(intent),
      view.contest.weapon ? null : h("p.caption", matterOf(scene, view)),
      means(scene, bidder),
    ];
  }
  if (riposte) {
    const blows = contests.filter(({ contest }) => contest.weapon && contest.target === riposte.character);
    return [
      blows.map((blow) => tally(scene, blow)),
      h("p.caption", "Both blows would land together"),
      means(scene, riposte.character),
    ];
  }
  if (question) return questionFacts(scene, question).filter(Boolean);
  if (task) return [taskFacts(scene, task), step === "spending-essence" && means(scene, task.character)];
  if (overture?.kind === "takeover")
    return h("p", "If you refuse, you are possessed for three minutes, and then are yourself again.");
  if (overture?.kind === "invitation")
    return h("p", "Two players share one Kyriotate’s sheet, each with a body of their own.");
  return overture ? means(scene, overture.character) : petition && petitionFacts(scene, petition);
}

/** Long words and sheets scroll, so that the answers stay in sight. @param {LarpScene} scene @param {Waiting} waiting */
export function facts(scene, waiting) {
  const lines = [factsOf(withNumbers(scene), waiting)].flat().filter(Boolean);
  return lines.length > 0 && h("div.particulars", { tabindex: 0 }, lines);
}
