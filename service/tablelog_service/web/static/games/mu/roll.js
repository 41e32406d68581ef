// @ts-check
// The open roll: in full on the table, and in brief beside a question about it.

import * as bits from "../../pictures/pieces.js";
import { h } from "../../ui/dom.js";
import { counted, dotted, signed, titled } from "../../ui/words.js";

/**
 * @import { Markup, Schemas } from "../../types.js"
 * @import { MuScene } from "./character.js"
 * @typedef {Schemas["MuContestView"]} Contest
 * @typedef {Schemas["MuSideView"]} Side
 */

/** What the actor does, to follow their name. @param {MuScene} scene @param {Contest} contest */
function deedOf(scene, { purpose, sides: [, other] }) {
  const target = other && scene.name(other.character);
  switch (purpose.kind) {
    case "attack":
      return `an attack on the ${titled(purpose.track)} of ${target}${purpose.weapon ? `, with ${purpose.weapon}` : ""}`;
    case "maneuver":
      return `a maneuver to put “${purpose.name}” on ${purpose.bearer ? scene.name(purpose.bearer) : "the scene"}`;
    case "clear":
      return `a maneuver to end “${purpose.name}”`;
    case "disarm":
      return `a maneuver to part ${target} from their ${purpose.item}`;
    case "block":
      return `a block, to guard ${purpose.ward ? scene.name(purpose.ward) : purpose.zone}`;
    case "sprint":
      return `a sprint for ${purpose.path.at(-1)}`;
    case "rite":
      return `a rite to ${purpose.rite} ${purpose.name}, of Power ${purpose.power}`;
    case "parley":
      return `words with ${scene.name(purpose.demon)}`;
    default:
      return target ? `a contest with ${target}` : "a roll";
  }
}

/** @param {MuScene} scene @param {Contest} contest */
const purposeOf = (scene, contest) => `${scene.name(contest.sides[0].character)}: ${deedOf(scene, contest)}`;

/** @param {MuScene} scene @param {Contest} contest */
function standing(scene, { shifts, purpose, sides: [actor] }) {
  if (shifts === null) return null;
  const isHit = purpose.kind === "attack" && !scene.game.options.tied_attack_misses;
  if (shifts === 0) return isHit ? "A tie, which hits for the weapon’s stress" : "Level, with no shifts";
  const lead = shifts > 0 ? `ahead by ${counted(shifts, "shift")}` : `short by ${-shifts}`;
  return `${scene.name(actor.character)}: ${lead}`;
}

/** @param {MuScene} scene @param {number} value */
const rung = ({ catalog }, value) =>
  `${signed(value)} ${catalog.data.ladder.find((/** @type {{value: number}} */ each) => each.value === value)?.name ?? ""}`;

/** @param {Side} side */
const dice = ({ workings }) =>
  h(
    "div.dice",
    workings?.dice?.map((face) => bits.die(face, { sides: "F" })),
  );

/** @param {Side} side */
const modifiers = ({ workings, total }) =>
  workings
    ? dotted(...workings.modifiers.map(({ name, amount }) => `${name} ${signed(amount)}`))
    : total !== null && "Rolled behind the screen";

/** @param {MuScene} scene @param {Side} side */
function effort(scene, side) {
  const { character, total, adjective, workings } = side;
  const invoked = workings?.invoked ?? [];
  return h(
    "div.effort",
    h("h3", scene.name(character)),
    dice(side),
    total === null ? bits.empty("Not rolled yet") : h("p.total", `${signed(total)} ${adjective}`),
    h("p.caption", modifiers(side)),
    bits.tags(invoked.map(({ name, bonus }) => bits.tag(`${name}: ${bonus ? signed(bonus) : "reroll"}`, "gold"))),
  );
}

/** @param {MuScene} scene @param {Contest} contest */
export function roll(scene, contest) {
  const { intent, sides, difficulty } = contest;
  return bits.zone(
    "The roll",
    h(
      "div.well",
      intent && h("p.quote", intent),
      h(
        "div.efforts",
        sides.map((side) => effort(scene, side)),
        difficulty !== null && h("div.effort", h("h3", "Difficulty"), h("p.total", rung(scene, difficulty))),
      ),
      h("p.caption.centred", dotted(purposeOf(scene, contest), standing(scene, contest))),
    ),
  );
}

/** Before the dice: what is being resisted. @param {MuScene} scene @param {Contest} contest */
export function threat(scene, contest) {
  const { intent, sides, difficulty } = contest;
  const known = dotted(
    modifiers(sides[0]),
    difficulty !== null && `a block of ${rung(scene, difficulty)} stands in its way`,
  );
  return [
    h("p", h("b", purposeOf(scene, contest))),
    intent && h("p.own-words", { tabindex: 0 }, intent),
    known && h("p.caption", known),
  ];
}

/** After the dice: each total, and what they come to. @param {MuScene} scene @param {Contest} contest */
export function totals(scene, contest) {
  const { sides, difficulty } = contest;
  const isPlain = contest.purpose.kind === "feat";
  /** @param {string} name @param {Markup} faces @param {number} total */
  const row = (name, faces, total) => h("div.tally", h("span", name), faces, h("b", rung(scene, total)));
  return [
    sides.map((side) => row(scene.name(side.character), dice(side), side.total ?? 0)),
    difficulty !== null && row("Difficulty", h("div"), difficulty),
    h("p", h("b", standing(scene, contest)), isPlain || h("span.caption", ` in ${deedOf(scene, contest)}`)),
  ];
}
