// Dictionary of Mu: aspects, Fate dice, Hope and Despair, the GM's Doom, and the Dictionary itself.

import * as bits from "../pictures/pieces.js";
import { h } from "../ui/dom.js";
import { counted, dotted, signed, titled } from "../ui/words.js";
import { aspects, character } from "./mu/character.js";

export const styles = new URL("mu.css", import.meta.url);

function purposeOf({ purpose }) {
  if (purpose.kind === "rite") return `${titled(purpose.rite)}: ${purpose.name}, Power ${purpose.power}`;
  if (purpose.kind === "attack") return `An attack on ${titled(purpose.track)}`;
  return dotted(purpose.kind === "feat" ? "A roll" : titled(purpose.kind), purpose.name, purpose.item);
}

function side(scene, { character: id, total, adjective, workings }) {
  const { skill, modifiers = [], dice = [], invoked = [] } = workings ?? {};
  return h(
    "div.effort",
    h("h3", scene.name(id)),
    h(
      "div.dice",
      dice.map((face) => bits.die(face, { sides: "F" })),
    ),
    total === null ? bits.empty("Not rolled yet") : h("p.total", `${signed(total)} ${adjective}`),
    h(
      "p.caption",
      skill
        ? dotted(...modifiers.map(({ name, amount }) => `${name} ${signed(amount)}`))
        : total !== null && "Rolled behind the screen",
    ),
    bits.tags(invoked.map(({ name, bonus }) => bits.tag(`${name}: ${bonus ? signed(bonus) : "reroll"}`, "gold"))),
  );
}

function contest(scene) {
  const { contest: roll } = scene.game;
  const { intent, sides, difficulty, shifts } = roll;
  const rung = scene.catalog.data.ladder.find(({ value }) => value === difficulty)?.name ?? "";
  const standing = shifts < 0 ? `short by ${-shifts}` : counted(shifts, "shift");
  return bits.zone(
    "The roll",
    h(
      "div.well",
      intent && h("p.quote", intent),
      h(
        "div.efforts",
        sides.map((each) => side(scene, each)),
        difficulty !== null && h("div.effort", h("h3", "Difficulty"), h("p.total", `${signed(difficulty)} ${rung}`)),
      ),
      h("p.caption.centred", dotted(purposeOf(roll), shifts !== null && standing)),
    ),
  );
}

/** Whatever else waits for an answer: a hit, a ritual, compels. */
function pending(scene) {
  const { hit, ritual, compels } = scene.game;
  const note = (title, ...lines) =>
    h(
      "div.plaque",
      h("h3", title),
      lines.map((line) => line && h("p", line)),
    );
  const notes = [
    hit &&
      note(
        `${scene.name(hit.attacker)} hits ${scene.name(hit.target)}`,
        dotted(
          hit.stress !== null && `${hit.stress} ${titled(hit.track)} stress`,
          hit.takes_out && "enough to take them out",
        ),
        hit.terms?.text,
      ),
    ritual &&
      note(
        `${scene.name(ritual.sorcerer)} calls to ${scene.name(ritual.demon)}`,
        dotted(titled(ritual.stage), counted(ritual.shifts, "shift")),
      ),
    ...compels.map(({ character: id, aspect, text, stakes, proposed_by: proposer }) =>
      note(
        proposer ? `${scene.name(proposer)} proposes to compel ${scene.name(id)}` : `${scene.name(id)} is compelled`,
        dotted(`“${aspect.name}”`, counted(stakes, "point")),
        text,
      ),
    ),
  ].filter(Boolean);
  return notes.length > 0 && bits.zone("At stake", h("div.plaques", notes));
}

function conflict(scene) {
  const { rounds, zones, borders, order, up, yet_to_act: toAct, blocks } = scene.game.conflict;
  const fighter = ({ character: id }) =>
    h("li", { class: { up: id === up, done: id !== up && !toAct.includes(id) } }, scene.name(id));
  const ground = (zone) =>
    h("div.plaque", h("h3", zone), h("ul.order", order.filter((place) => place.zone === zone).map(fighter)));
  const crossing = ({ zones: ends, cost }) => `${ends.join(" to ")}: border ${cost}`;
  const guard = ({ character: id, ward, zone, strength }) =>
    `${scene.name(id)} guards ${ward ? scene.name(ward) : zone} at ${signed(strength)}`;
  const notes = dotted(...borders.filter(({ cost }) => cost).map(crossing), ...blocks.map(guard));
  return bits.zone(`Conflict, round ${rounds}`, h("div.plaques", zones.map(ground)), notes && h("p.caption", notes));
}

/** Namesakes are told apart as the story does it: "Slaver 2". */
const numbered = (who) => (who.number ? { ...who, name: `${who.name} ${who.number}` } : who);

export function draw(given) {
  const { game } = given;
  const names = new Map([...game.characters, ...game.prepared].map((who) => [who.id, numbered(who).name]));
  const scene = { ...given, name: (id) => names.get(id) ?? given.name(id) };
  const sheets = (list) => bits.mineFirst(scene, list).map((who) => character(scene, numbered(who)));
  const entry = ({ id, title, text, seat }) =>
    bits.sheet(scene, { id, name: title }, { about: `Written by ${scene.name(seat)}` }, h("p.entry", text));
  return [
    bits.heading(
      game.scene?.title ?? titled(game.phase),
      dotted(game.session > 0 && `Session ${game.session}`, game.scene && titled(game.phase)),
      bits.counter("Doom", game.doom, "harm"),
    ),
    game.scene && aspects(scene, game.scene.aspects),
    game.contest && contest(scene),
    pending(scene),
    game.conflict && conflict(scene),
    bits.tiles("Sorcerers", sheets(game.characters.filter((who) => who.sorcerer))) ||
      bits.empty("No sorcerers yet. Each player makes one under Moves."),
    bits.tiles("Demons and others", sheets(game.characters.filter((who) => !who.sorcerer))),
    bits.tiles("Waiting out of sight", sheets(game.prepared)),
    bits.tiles("The Dictionary", game.dictionary.map(entry)),
  ];
}
