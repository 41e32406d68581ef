// Heroes of Cthulu: the hands, the pile of opposing cards, and each hero's corruption and stress.

import * as bits from "../pictures/pieces.js";
import { h } from "../ui/dom.js";
import { counted, dotted, titled } from "../ui/words.js";
import { approach, holder } from "./cthulu/facts.js";

export { facts } from "./cthulu/facts.js";
const GRAVE = ["condition-gained", "death-cheated", "corruption-deepened", "character-lost"];
export const isAlarming = ({ data }) => GRAVE.includes(data.type) && !["invisible", "giant"].includes(data.condition);
export const styles = new URL("cthulu.css", import.meta.url);
export const piece = ({ value }) => (bits.isCard(value) ? bits.card(value) : null);

const TRACK = 10;

function contest(scene) {
  const { intent, approaches, obstacle, pile, leader, committed, narration } = scene.game.contest;
  const play = ({ hand, character, card }) => {
    const leads = leader?.card === card && leader.hand === hand;
    const caption = h("figcaption", character ? scene.name(character) : "The obstacle", leads && h("b", "leads"));
    return h("figure", { class: { leads } }, bits.card(card), caption);
  };
  const sealed = (hand) => h("figure", bits.cardBacks(1, "A card, face down"), h("figcaption", holder(scene, hand)));
  return bits.zone(
    "The pile",
    h(
      "div.well",
      intent && h("p.quote", intent),
      h("div.pile", pile.map(play), committed.map(sealed), !pile.length && bits.empty("No card is down yet.")),
      h(
        "ul.approaches",
        approaches.map((each) => h("li", approach(scene, each))),
        obstacle && h("li", `Obstacle: ${titled(obstacle)}`),
      ),
      narration && h("p.quote", narration.text),
    ),
  );
}

function initiative(scene) {
  const { claimants, order, acted, up } = scene.game.round;
  const turn = (id) => h("li", { class: { up: up.includes(id), done: acted.includes(id) } }, scene.name(id));
  const claim = (id) => h("figure", bits.cardBacks(1, "A card, face down"), h("figcaption", scene.name(id)));
  if (claimants.length) return bits.zone("Initiative", h("div.well", h("div.pile", claimants.map(claim))));
  return order.length > 0 && bits.zone("Initiative", h("ol.order", order.map(turn)));
}

function hands(scene) {
  const { hands, decks } = scene.game;
  const about = ({ size, limit, deck }) => {
    const { stock } = decks.find(({ id }) => id === deck);
    return dotted(counted(size, "card"), `limit ${limit}`, `${stock} in the deck`);
  };
  const open = (hand) => {
    const laid = hand.sealed.map(({ card }) => card);
    const each = (code) =>
      laid.includes(code)
        ? h("span.laid", bits.card(code), "Laid down")
        : bits.pickable(scene, code, bits.card(code));
    const title = scene.view.you ? "Your hand" : `${holder(scene, hand.id)}’s hand`;
    return bits.zone(title, h("div.hand", hand.cards.map(each)), h("p.caption", about(hand)));
  };
  const closed = (hand) =>
    h(
      "li",
      bits.cardBacks(hand.size, counted(hand.size, "card")),
      `${holder(scene, hand.id)} · ${hand.size}`,
    );
  const others = hands.filter((hand) => !hand.cards);
  return [
    hands.filter((hand) => hand.cards).map(open),
    others.length > 0 && h("ul.rivals", { "aria-label": "Other hands" }, others.map(closed)),
  ];
}

function explained({ name, summary, before, after }) {
  const draws = [before > 0 && `draws ${before} before playing`, after > 0 && `draws ${after} after`];
  return h("p", h("b", name), " ", dotted(summary, ...draws));
}

function character(scene, who) {
  const { catalog, game } = scene;
  const { id, hero, creature, stats, powers, abilities, conditions } = who;
  const absent = game.scene && !game.scene.cast.includes(id);
  const looks = {
    about: hero ? dotted(catalog.name(hero.essence), hero.occupation) : creature && catalog.name(creature),
    up: game.round?.up.includes(id),
    down: conditions.includes("dead") || conditions.includes("taken-out"),
  };
  const gifts = [...powers.map((power) => catalog.entry(power)), ...abilities];
  const drives = Object.entries(hero?.drives ?? {}).filter(([, score]) => score);
  return bits.sheet(
    scene,
    who.number ? { ...who, name: `${who.name} ${who.number}`, number: null } : who,
    looks,
    bits.scores(catalog.data.elder_sign.map((stat) => [titled(stat), stats[stat]])),
    hero && [
      bits.track("Corruption", hero.corruption, TRACK, "magic"),
      bits.track("Stress", hero.stress, TRACK, "harm"),
    ],
    bits.tags(
      conditions.map((condition) => bits.tag(titled(condition), "harm")),
      gifts.map(({ name }) => bits.tag(name, "magic")),
      drives.map(([drive, score]) => bits.tag(`${titled(drive)} ${score}`)),
      hero?.power_points > 0 && bits.tag(counted(hero.power_points, "power point"), "gold"),
      absent && bits.tag("Not in the scene"),
    ),
    gifts.length > 0 && bits.more("What the powers do", gifts.map(explained)),
  );
}

export function draw(scene) {
  const { phase, session, characters, prepared, round } = scene.game;
  const now = scene.game.scene;
  const sheets = (list) => bits.mineFirst(scene, list).map((who) => character(scene, who));
  return [
    bits.heading(
      now?.title ?? titled(phase),
      dotted(session > 0 && `Session ${session}`, now?.rounds > 0 && phase !== "free-play" && `Round ${now.rounds}`, now && titled(phase)),
    ),
    scene.game.contest ? contest(scene) : round && initiative(scene),
    hands(scene),
    bits.tiles("Heroes", sheets(characters.filter((who) => who.hero))) ||
      bits.empty("No heroes yet. Each player makes one under Moves."),
    bits.tiles("Enemies", sheets(characters.filter((who) => !who.hero))),
    bits.tiles("Waiting out of sight", sheets(prepared)),
  ];
}
