// Hellfrost: rune stones, action cards, and the dice of the roll in hand.

import * as bits from "../pictures/pieces.js";
import { h } from "../ui/dom.js";
import { counted, dotted, listed, signed, titled } from "../ui/words.js";

export const styles = new URL("hellfrost.css", import.meta.url);

export const piece = ({ value }, pointer, catalog) =>
  value && /^\/stones?$/.test(pointer) ? stoneOf(catalog, value) : null;

const MOST_WOUNDS = 3;
const MOST_FATIGUE = 3;
const numbered = (name, number) => (number ? `${name} ${number}` : name);
/** After one of these, earlier dice belong to another roll. */
const FRESH_ROLL = ["deed-declared", "contest-arose", "resistance-called", "contest-closed", "roll-settled"];

function stoneOf(catalog, id) {
  const rune = catalog.data.runes.find((each) => each.id === id);
  const name = rune?.name ?? "Plain";
  const title = rune ? `${rune.aspect}. ${rune.benefit.summary}` : "A benny with no rune";
  return bits.image("span.stone", name, { title }, h("i", rune?.glyph), h("span", name));
}

function actionCard(code) {
  if (bits.isCard(code)) return bits.card(code);
  return bits.image(
    "span.card.joker",
    titled(code),
    { class: { red: code === "red-joker" } },
    h("b", "Jkr"),
    h("i", "★"),
  );
}

/** `mine` stones can be clicked whenever an action takes them. */
function stones(scene, ids, mine) {
  const each = (id, index) =>
    mine && ids.indexOf(id) === index
      ? bits.pickable(scene, id, stoneOf(scene.catalog, id))
      : stoneOf(scene.catalog, id);
  return ids.length > 0 && h("div.stones", ids.map(each));
}

/** The view has the total, and the events have the dice: each try at the roll in hand. */
function tries({ events }, { together, character }) {
  const fresh = together ? ["group-roll-called"] : FRESH_ROLL;
  const since = events
    .slice(events.findLastIndex(({ data }) => fresh.includes(data.type)) + 1)
    .filter(({ data }) => !together || data.character === character);
  const thrown = ({ sides, faces }, wild) =>
    h(
      "span.throw",
      faces.map((face) => bits.die(face, { sides, wild })),
      h("small", wild ? "Wild" : `d${sides}`),
    );
  return since.map(({ data }) => {
    if (data.type === "trait-rolled")
      return h("div.dice", thrown(data.die), data.wild_die && thrown(data.wild_die, true));
    return (
      data.type === "damage-rolled" &&
      h(
        "div.dice",
        data.dice.map((each) => thrown(each)),
      )
    );
  });
}

function contest(scene, { deed, resisting, total, roll, runes, verdicts, wounds }) {
  const targets = listed(deed.targets.map(scene.name));
  const verdict = ({ outcome, raises }) =>
    bits.tag(dotted(titled(outcome), raises > 0 && counted(raises, "raise")), outcome === "success" ? "good" : "harm");
  const shown = roll?.total ?? total;
  return bits.zone(
    titled(deed.kind),
    h(
      "div.well",
      deed.intent && h("p.quote", deed.intent),
      h(
        "div.effort",
        h("h3", deed.character ? scene.name(deed.character) : "A hazard", targets && ` against ${targets}`),
        tries(scene, deed),
        shown !== null && h("p.total", shown),
        h(
          "p.caption",
          dotted(
            deed.trait && scene.catalog.name(deed.trait),
            deed.weapon,
            resisting && `${targets} resists`,
            ...(roll?.modifiers ?? []).map(({ label, amount }) => `${label} ${signed(amount)}`),
          ),
        ),
        bits.tags(verdicts.map(verdict), wounds > 0 && bits.tag(`${counted(wounds, "wound")} to Soak`, "harm")),
        stones(scene, runes),
      ),
    ),
  );
}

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

function sheetDetails({ catalog }, sheet) {
  const { attributes, skills, edges, own_edges: own, other_edges: other, hindrances, gear, weapons, money } = sheet;
  return bits.more(
    "Traits, Edges and gear",
    bits.scores(Object.entries(attributes).map(([name, sides]) => [titled(name), `d${sides}`])),
    bits.tags(
      skills.map(({ trait, die, subject }) =>
        bits.tag(`${catalog.name(trait)}${subject && ` (${subject})`} d${die}`, "cool"),
      ),
      edges.map((edge) => bits.tag(catalog.name(edge), "magic", catalog.entry(edge).summary)),
      [...own, ...other, ...sheet.powers].map((name) => bits.tag(name, "magic")),
      hindrances.map(({ name, notes }) => bits.tag(name, "harm", notes)),
      weapons.map(({ name }) => bits.tag(name)),
      gear.map(({ name, quantity }) => bits.tag(quantity === 1 ? name : `${name} × ${quantity}`)),
      money > 0 && bits.tag(`Money ${money}`, "gold"),
    ),
  );
}

function runePowers({ catalog }, ids) {
  const held = catalog.data.runes.filter(({ id }) => ids.includes(id));
  const line = ({ name, benefit, powers }) =>
    h("p", h("b", name), " ", [benefit, ...powers].map(({ summary }) => summary.replace(/\.?$/, ".")).join(" "));
  return held.length > 0 && bits.more("What these runes do", held.map(line));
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
        ["Pace", figures.pace],
      ]),
    (who.wild_card || who.wounds > 0) && bits.track("Wounds", who.wounds, MOST_WOUNDS, "harm"),
    who.fatigue > 0 && bits.track("Fatigue", who.fatigue, MOST_FATIGUE, "harm"),
    bits.tags(
      conditions.map((condition) => bits.tag(titled(condition), "harm")),
      effects.map(({ kind, rune, spell }) =>
        bits.tag(spell?.name ?? dotted(rune && scene.catalog.name(rune), titled(kind)), "magic"),
      ),
      scene.game.scene && !scene.game.scene.cast.includes(id) && bits.tag("Not in the scene"),
    ),
    runePowers(scene, who.stones ?? []),
    sheet && sheetDetails(scene, sheet),
  );
}

export function draw(scene) {
  const { phase, session, fight, characters, prepared, pot, gm_stones: pool, scene: now } = scene.game;
  const { light = "bright", ground = "clear" } = now?.surroundings ?? {};
  const contests = scene.game.group_roll.length > 0 ? scene.game.group_roll : [scene.game.contest].filter(Boolean);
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
      ),
    now?.wares.length > 0 && bits.zone("For sale", h("ul.order", now.wares.map(ware))),
    bits.tiles("Heroes", side("heroes")) || bits.empty("No heroes yet. Each player makes one under Moves."),
    bits.tiles("Enemies", side("enemies")),
    bits.tiles(
      "Waiting out of sight",
      prepared.map(({ id, sheet, number }) =>
        bits.sheet(scene, { id, name: numbered(sheet.name, number) }, {}, sheetDetails(scene, sheet)),
      ),
    ),
  ];
}
