// Hellfrost: rune stones, action cards, and the dice of the roll in hand.

import * as bits from "../pictures/pieces.js";
import { h } from "../ui/dom.js";
import { counted, dotted, signed, titled } from "../ui/words.js";
import { actionCard, runePowers, stoneOf, stones } from "./hellfrost/pieces.js";
import { contest } from "./hellfrost/roll.js";
import { sheetDetails, weapons } from "./hellfrost/sheet.js";

export { facts } from "./hellfrost/facts.js";
const GRAVE = ["wounds-taken", "condition-gained", "fatigue-changed", "hold-lost"];
export const isAlarming = ({ data }) => GRAVE.includes(data.type) && !["prone"].includes(data.condition);
export const styles = new URL("hellfrost.css", import.meta.url);

export const piece = ({ value }, pointer, catalog) =>
  value && /^\/stones?$/.test(pointer) ? stoneOf(catalog, value) : null;

const MOST_WOUNDS = 3;
const MOST_FATIGUE = 3;
const numbered = (name, number) => (number ? `${name} ${number}` : name);

function actionCards({ game: { fight, characters } }) {
  const now = fight.turn?.character;
  const toCome = [...new Set([now, ...fight.order])];
  const place = ({ id }) => (toCome.includes(id) ? toCome.indexOf(id) : toCome.length);
  const dealt = characters.filter((who) => who.card || who.on_hold).toSorted((a, b) => place(a) - place(b));
  const each = ({ id, name, number, card, on_hold: holding }) =>
    h(
      "li",
      { key: id, class: { now: id === now, acted: !toCome.includes(id) && !holding } },
      card ? actionCard(card) : bits.cardBacks(1, "No card"),
      h("span", numbered(name, number), holding && h("b", "on Hold")),
    );
  return dealt.length > 0 && bits.zone("Action cards", h("ol.dealt", dealt.map(each)));
}

function character(scene, who) {
  const { id, seat, sheet, figures, conditions, effects, aboard } = who;
  const looks = {
    about: dotted(
      who.ship ? "Ship" : who.wild_card ? "Wild Card" : "Extra",
      sheet && titled(sheet.rank),
      aboard && `aboard ${scene.name(aboard)}`,
    ),
    up: scene.game.awaited.includes(id),
    down: conditions.includes("dead") || conditions.includes("incapacitated"),
  };
  return bits.sheet(
    scene,
    { ...who, name: numbered(who.name, who.number) },
    looks,
    stones(scene, who.stones ?? [], seat ? seat === scene.view.you : scene.role === "gm"),
    figures &&
      bits.scores([
        ["Parry", figures.parry],
        ["Toughness", figures.toughness],
        ["Armour", sheet.armour],
        ["Pace", figures.pace],
      ]),
    sheet && weapons(scene, sheet),
    (who.wild_card || who.wounds > 0) && bits.track("Wounds", who.wounds, MOST_WOUNDS, "harm"),
    who.fatigue > 0 && bits.track("Fatigue", who.fatigue, MOST_FATIGUE, "harm"),
    bits.tags(
      conditions.map((condition) => bits.tag(titled(condition), "harm")),
      effects.map(({ kind, rune, spell }) =>
        bits.tag(spell?.name ?? dotted(rune && scene.catalog.name(rune), titled(kind)), "magic"),
      ),
      (who.lent ?? []).map(({ edge, own_edge: own }) => bits.tag(`${own ?? scene.catalog.name(edge)}, on loan`, "magic")),
      scene.game.scene && !scene.game.scene.cast.includes(id) && bits.tag("Not in the scene"),
    ),
    runePowers(scene, who.stones ?? []),
    sheet && sheetDetails(scene, sheet),
  );
}

export function draw(scene) {
  const { phase, session, fight, characters, prepared, pot, gm_stones: pool, scene: now } = scene.game;
  const { light = "bright", ground = "clear" } = now?.surroundings ?? {};
  const contests = scene.game.group_contests.length > 0 ? scene.game.group_contests : [scene.game.contest].filter(Boolean);
  const side = (name) =>
    bits
      .mineFirst(
        scene,
        characters.filter((who) => who.side === name),
      )
      .map((who) => character(scene, who));
  const ware = ({ name, price, markup }) => h("li", dotted(name, price, markup && `${signed(markup)}%`));
  return [
    bits.heading(
      now?.title ?? titled(phase),
      dotted(
        session > 0 && `Session ${session}`,
        fight && `Round ${fight.round}`,
        now && titled(phase),
        light !== "bright" && titled(light),
        ground !== "clear" && `${titled(ground)} ground`,
      ),
    ),
    fight && actionCards(scene),
    ...contests.map((each) => contest(scene, each)),
    pool?.length > 0 &&
      bits.zone(
        "The GM’s stones",
        stones(scene, pool, scene.role === "gm"),
        h("p.caption", `${counted(pot.length, "stone")} left in the pot`),
        runePowers(scene, pool),
      ),
    now?.wares.length > 0 && bits.zone("For sale", h("ul.order", now.wares.map(ware))),
    bits.tiles("Heroes", side("heroes")) || bits.empty("No heroes yet. Each player makes one under Moves."),
    bits.tiles("Enemies", side("enemies")),
    bits.tiles(
      "Waiting out of sight",
      prepared.map(({ id, sheet, number }) =>
        bits.sheet(scene, { id, name: numbered(sheet.name, number) }, { portable: true }, weapons(scene, sheet), sheetDetails(scene, sheet)),
      ),
    ),
  ];
}
