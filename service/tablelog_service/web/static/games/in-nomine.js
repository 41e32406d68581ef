// @ts-check
// In Nomine LARP: the private sheet, open bids, running Songs, and what was heard.

import * as bits from "../pictures/pieces.js";
import { h } from "../ui/dom.js";
import { dotted, listed, titled } from "../ui/words.js";
import { GameClock } from "./in-nomine/clock.js";
import { dossier, isOverseer, withNumbers } from "./in-nomine/dossier.js";
import { awaited, bids } from "./in-nomine/questions.js";

export { facts } from "./in-nomine/questions.js";

/** @import { LarpScene } from "./in-nomine/dossier.js" */

export const styles = new URL("in-nomine.css", import.meta.url);
const GRAVE = [
  "contest-settled",
  "power-settled",
  "blow-struck",
  "hits-lost",
  "condition-gained",
  "effect-began",
  "dissonance-gained",
  "artifact-lost",
];
/** @param {import("../types.js").ShownEvent} event */
export const isAlarming = ({ data }) => GRAVE.includes(data.type);

const LEVELS = ["quiet", "audible", "loud", "raucous"];
const LATEST = 6;

/** A GM's view lists the noises with their makers. A player has only the events that they were shown. @param {LarpScene} scene */
function heard(scene) {
  const noises = isOverseer(scene)
    ? scene.game.disturbances.map(({ noise: { level, kind, room, maker }, hearers }) => ({
        level,
        text: dotted(
          `${titled(level)} ${kind} in ${scene.name(room)}`,
          maker && `by ${scene.name(maker)}`,
          `heard by ${listed(hearers.map(scene.name)) || "nobody"}`,
        ),
      }))
    : scene.events
        .filter(({ data }) => data.type === "disturbance-heard")
        .map(({ text }) => ({ level: "audible", text }));
  if (!noises.length)
    return scene.game.phase === "in-session" && bits.zone("What was heard", bits.empty("The Symphony is undisturbed."));
  const lines = noises
    .slice(-LATEST)
    .toReversed()
    .map(({ level, text }) =>
      h("li", h("span.ripple", { "aria-hidden": true, vars: { loudness: LEVELS.indexOf(level) + 1 } }), text),
    );
  return bits.zone("What was heard", h("ul.noises", lines));
}

/** A player can click on anyone else in the room, to do something to them. @param {LarpScene} scene */
function venue(scene) {
  const { rooms, dossiers, zones, illusions } = scene.game;
  const known = new Map(dossiers.map(({ character, body }) => [character, body.room]));
  /** @param {string} who */
  const face = (who) =>
    known.has(who) || !scene.moves
      ? h("li", scene.name(who))
      : h("li.face", bits.pickable(scene, who, h("span", scene.name(who))));
  const plaques = rooms.map(({ id, name }) => {
    const present = dossiers
      .filter(({ body }) => body.room === id)
      .flatMap(({ character, company }) => [character, ...(company ?? [])]);
    return h(
      "div.plaque",
      { key: id, class: { occupied: present.length } },
      h("h3", name),
      h("ul.order", [...new Set(present)].map(face)),
      bits.tags(
        zones
          .filter(({ room, singer }) => (room ?? known.get(singer)) === id)
          .map(({ kind }) => bits.tag(scene.catalog.name(kind), "magic")),
        illusions.filter(({ room }) => room === id).map(({ text }) => bits.tag(`Illusion: ${text}`, "magic")),
      ),
    );
  });
  return rooms.length > 0 && bits.zone("The venue", h("div.plaques", plaques));
}

/** @param {LarpScene} scene */
function lore(scene) {
  const entries = scene.game.lore.map(({ name, kind, text, essence, contest, disturbance }) => {
    const about = dotted(
      titled(kind),
      scene.game.secret_lore.includes(name) && "secret",
      essence && `${essence} Essence`,
      contest && `${titled(contest.realm)} against ${titled(contest.resisted_with)}`,
      disturbance && titled(disturbance),
    );
    return bits.sheet(scene, { id: name, name }, { about }, h("p", text));
  });
  return bits.tiles("Lore", entries);
}

/** @param {LarpScene} given */
export function draw(given) {
  const scene = withNumbers(given);
  const { game } = scene;
  const inSession = game.phase === "in-session";
  const overseer = isOverseer(scene);
  const sheets = bits.tiles(
    overseer ? "Every sheet" : "Your sheet, for your eyes only",
    game.dossiers.map((each) => dossier(scene, each)),
  );
  const faces = game.characters.map(({ id }) => h("li", scene.name(id)));
  return [
    bits.heading(
      inSession ? `Session ${game.session}` : "Downtime",
      dotted(
        game.day > 0 && `Day ${game.day}`,
        inSession && (game.clock.since ? "The clock is running" : "The clock stands still"),
      ),
      inSession && h("p.total", { role: "timer", "aria-label": "Game time" }, h(GameClock, { scene })),
    ),
    bids(scene),
    awaited(scene),
    venue(scene),
    overseer ? [heard(scene), sheets] : [sheets, heard(scene)],
    faces.length
      ? !overseer && bits.zone("Faces", h("ul.order", faces))
      : bits.empty("Nobody is here yet. Each player makes a character under Moves."),
    lore(scene),
  ];
}
