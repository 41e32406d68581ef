// @ts-check
// What each of the game's questions turns on: the leading card, the attack, the effect to approve, and one's own hand.

import { card } from "../../pictures/pieces.js";
import { h } from "../../ui/dom.js";
import { dotted, listed, titled } from "../../ui/words.js";

/**
 * @import { Scene, Schemas, Waiting } from "../../types.js"
 * @typedef {Scene<Schemas["CthuluGameView"]>} Table
 * @typedef {Schemas["CthuluContestView"]} Contest
 */

const EFFECTS = { hit: "is hit, and no worse", stun: "is stunned", "take-out": "is taken out", kill: "is killed" };

/** @param {Table} scene @param {string} hand */
export const holder = (scene, hand) => (hand === "gm" ? "The GM" : scene.name(hand));

/** @param {Table} scene @param {Schemas["CthuluApproach"]} declared */
export function approach(scene, { character, stat, drive, aim = "other", target, tags = [], abilities = [] }) {
  const purpose = aim !== "other" && target && `tries to ${aim.replace("-", " ")} ${scene.name(target)}`;
  const claims = tags.map((tag) => scene.catalog.name(tag).toLowerCase());
  return [
    h("b", scene.name(character)),
    " ",
    dotted(purpose, stat && `being ${titled(stat)}`, drive, ...claims, ...abilities),
  ];
}

/** Long words scroll, so that the answers stay in view. @param {string} text */
const told = (text) => text && h("p.told", { tabindex: 0 }, `“${text}”`);

/** The cards that the viewer could play. @param {Table} scene */
function ownHand({ game }) {
  const hand = game.hands.find(({ cards }) => cards);
  const free = hand?.cards?.filter((code) => !hand.sealed?.some((laid) => laid.card === code)) ?? [];
  return h("div.lead", free.length ? ["You hold", h("div.hand", free.map(card))] : "You hold no card.");
}

/** The action, and any attack that answers it. @param {Table} scene @param {Contest} contest */
function declared(scene, { approaches, obstacle, intent }) {
  const shown = approaches.filter(({ aim = "other" }, index) => index === 0 || aim !== "other");
  return [
    shown.map((each) => h("p", approach(scene, each))),
    obstacle && h("p", `Obstacle: ${titled(obstacle)}`),
    told(intent),
  ];
}

/** @param {Table} scene @param {Contest} contest @param {string} verb */
function leading(scene, contest, verb) {
  const { leader } = contest;
  if (!leader) return [declared(scene, contest), h("p", "There was no card to play, so it fails.")];
  const who = leader.character ? scene.name(leader.character) : "The obstacle";
  return h("div.lead", card(leader.card), h("div", h("p", `${verb} for ${who}.`), declared(scene, contest)));
}

/** @param {Table} scene @param {Schemas["CthuluNarration"]} narration */
function verdict(scene, { text, effect, target }) {
  const outcome = target && effect !== "none" ? `${scene.name(target)} ${EFFECTS[effect]}.` : "Nobody is harmed.";
  return [told(text), h("p", "If it stands: ", h("b", outcome))];
}

/** @param {Table} scene @param {Waiting} waiting */
export function facts(scene, { step }) {
  const { contest, round } = scene.game;
  if (!contest) {
    const rivals = round?.claimants.map(scene.name) ?? [];
    return [rivals.length > 0 && h("p", `Racing to go first: ${listed(rivals)}.`), ownHand(scene)];
  }
  if (contest.narration) return verdict(scene, contest.narration);
  if (step === "reacting") return [leading(scene, contest, "Leads"), ownHand(scene)];
  return step === "narrating" ? leading(scene, contest, "Wins") : declared(scene, contest);
}
