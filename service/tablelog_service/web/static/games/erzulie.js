// The Gambit of Erzulie Ga-Rouge: the graveyard, the vignette under way, and everyone's dice.

import * as bits from "../pictures/pieces.js";
import { h } from "../ui/dom.js";
import { counted, dotted, signed, titled } from "../ui/words.js";
import { Board } from "./erzulie/board.js";
import { chessman, colourOf } from "./erzulie/squares.js";

export { facts } from "./erzulie/facts.js";
export { isPlayedOnTable } from "./erzulie/steering.js";
const GRAVE = ["character-wounded", "condition-gained", "horse-lost"];
export const isAlarming = ({ data }) => GRAVE.includes(data.type);
export const styles = new URL("erzulie.css", import.meta.url);

const HOURS = [
  "Before midnight",
  "Midnight",
  "One o’clock",
  "Two o’clock",
  "Three o’clock",
  "Four o’clock",
  "Five o’clock",
];
const ENDINGS = { dawn: "Dawn", altar: "The altar has fallen", abandoned: "The graveyard is empty" };
const SUCCESS = 4;
const MOST_WOUNDS = 4;

const numbered = (name, number) => (number ? `${name} ${number}` : name);

function pool({ active, exhausted }) {
  const cube = (_, index) => h("i", { class: { exhausted: index >= active } });
  const label = `${counted(active, "active die", "active dice")}, ${exhausted} exhausted`;
  return h(
    "div.track",
    h("span", "Dice"),
    bits.image("span.pool", label, {}, Array.from({ length: active + exhausted }, cube)),
    h("b", `${active} of ${active + exhausted}`),
  );
}

const memories = ({ joy, regret }) => [
  h("p", h("b", `Joy on ${joy.number}`), " ", joy.situation),
  h("p", h("b", `Regret on ${regret.number}`), " ", regret.situation),
];

function effort(name, { mood, modifier, dice, faces, talents, successes_left: left }) {
  return h(
    "div.effort",
    h("h3", name),
    h(
      "div.dice",
      faces.map((face) => bits.die(face, { spent: face + modifier < SUCCESS })),
    ),
    h(
      "p.caption",
      dotted(
        mood && titled(mood),
        modifier && `${signed(modifier)} to each die`,
        dice !== null && !faces.length && `commits ${dice}`,
      ),
    ),
    faces.length > 0 && h("p", `${counted(left, "success", "successes")} left`),
    bits.tags(talents.map(({ name, successes }) => bits.tag(`${name} ${successes}`))),
  );
}

function vignette(scene) {
  const { title, character, soul, setting, figure, introduction, player, gravedigger } = scene.game.scene;
  const foe = figure ? numbered(figure.sheet.name, scene.game.scene.figure_number) : scene.name(soul);
  return bits.zone(
    "Vignette",
    h(
      "div.well",
      h("p.quote", setting || title),
      introduction && h("p.quote", introduction),
      h("div.efforts", effort(scene.name(character), player), effort(foe, gravedigger)),
    ),
  );
}

function task(scene) {
  const { character, intent, successes, sixes } = scene.game.task;
  const state = dotted(scene.name(character), counted(successes, "success", "successes"), `${sixes} × 6 to use`);
  return bits.zone("Task", h("div.well", h("p.quote", intent), h("p.caption", state)));
}

function ending(scene) {
  const { blessed, scores } = scene.game.ending;
  const score = ({ character, favour, dice, total }) =>
    h("li", h("b", scene.name(character)), ` ${favour} favour and ${counted(dice, "die", "dice")}: ${total}`);
  const verdict = blessed ? `Erzulie blesses ${scene.name(blessed)}.` : "Nobody is blessed tonight.";
  return bits.zone("The end", h("div.well", h("p.quote", verdict), h("ul", scores.map(score))));
}

function rank({ catalog, name }, { rank, piece, reserved, author, sheet }) {
  const { summary: move } = catalog.data.pieces.find(({ id }) => id === piece);
  const { name: title, summary: power } = catalog.data.ranks.find(({ id }) => id === rank);
  return [
    h("p", h("b", title), " ", move, rank !== "pawn" && ` ${power}`),
    h("p", dotted(titled(sheet.gender), `a ${reserved} as a hounsis`, `written by ${author ? name(author) : "the GM"}`)),
  ];
}

function character(scene, who) {
  const { round, ballot } = scene.game;
  const vote = ballot?.votes.find((each) => each.character === who.id);
  const looks = {
    about: dotted(scene.catalog.name(who.rank), who.square),
    up: round?.part === "players" && (round.acting ?? round.to_move[0]) === who.id,
    down: who.health === "out",
    badge: chessman(who.piece, colourOf(scene, who)),
  };
  return bits.sheet(
    scene,
    { ...who, name: numbered(who.name, who.number) },
    looks,
    pool(who.dice),
    bits.track(titled(who.health), who.wounds, MOST_WOUNDS, "harm"),
    bits.tags(
      who.favour > 0 && bits.tag(`${who.favour} favour`, "gold"),
      who.riding && bits.tag("On a horse", "good"),
      who.bonus_successes > 0 && bits.tag(counted(who.bonus_successes, "success", "successes"), "good"),
      ballot?.voted.includes(who.id) && bits.tag(vote ? `Votes for ${scene.name(vote.target)}` : "Has voted", "cool"),
      who.sheet.talents.map((talent) => bits.tag(talent)),
    ),
    bits.more("Joy, regret and rank", memories(who.sheet), rank(scene, who)),
  );
}

function slips(scene, title, list) {
  const slip = ({ id, sheet }) => {
    const picker = scene.moves?.picker(id);
    const keep = picker && h("button.small", { onclick: picker.pick, "aria-pressed": picker.chosen }, "Choose");
    return bits.sheet(
      scene,
      { id, name: sheet.name },
      { about: titled(sheet.gender), badge: keep, portable: true },
      bits.tags(sheet.talents.map((talent) => bits.tag(talent))),
      memories(sheet),
    );
  };
  return bits.tiles(title, list.map(slip));
}

function gravedigger(scene) {
  const {
    gravedigger: dice,
    board: { souls },
    pile,
  } = scene.game;
  const soul = ({ name, square, from_altar: steps }) =>
    bits.tag(`${name} at ${square}, ${steps} from the altar`, steps <= 2 ? "harm" : "");
  const looks = { about: counted(pile.discard_count, "discard"), badge: chessman("king", null) };
  return bits.sheet(
    scene,
    { id: "gravedigger", name: "The Gravedigger" },
    looks,
    pool(dice),
    bits.tags(souls.map(soul)),
  );
}

export function draw(scene) {
  const { game } = scene;
  const { pile, characters, phase } = game;
  const preparing = ["writing", "keeping"].includes(phase);
  const written = ({ seat, count }) => h("li", `${seat ? scene.name(seat) : "The Gravedigger"}: ${count} written`);
  return [
    bits.heading(
      game.ending ? ENDINGS[game.ending.kind] : HOURS[game.session],
      dotted(game.round && `Round ${game.round.number}`, titled(phase)),
      !preparing &&
        h(
          "div.counters",
          bits.counter("Gambit", game.gambit, "harm"),
          bits.counter("Communal dice", game.communal, "cool"),
        ),
    ),
    game.ending && ending(scene),
    game.scene && vignette(scene),
    game.task && task(scene),
    phase === "writing" &&
      (pile.authors.length
        ? h("ul.order", pile.authors.map(written))
        : bits.empty("Everyone writes three of the dead, under Moves.")),
    slips(scene, "Drawn from the pile", pile.drawn),
    preparing && slips(scene, scene.view.you ? "Written by you" : "Written", pile.written),
    h(
      "div.graveyard",
      h(Board, { scene }),
      !preparing &&
        bits.tiles("The restless dead", [
          ...bits.mineFirst(scene, characters).map((who) => character(scene, who)),
          gravedigger(scene),
        ]),
    ),
    !preparing &&
      pile.discards.length > 0 &&
      bits.more("The Gravedigger’s discards", slips(scene, "Discards", pile.discards)),
  ];
}
