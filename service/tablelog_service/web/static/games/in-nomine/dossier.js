// @ts-check
// One character's secrets.

import * as bits from "../../pictures/pieces.js";
import { h } from "../../ui/dom.js";
import { counted, dotted, listed, titled } from "../../ui/words.js";
import { GameClock } from "./clock.js";
import { belongings } from "./resources.js";

/**
 * @import { Scene, Schemas } from "../../types.js"
 * @typedef {Scene<Schemas["InNomineGameView"]>} LarpScene
 */

/** @param {LarpScene} scene */
export const isOverseer = ({ role }) => role === "gm" || role === "owner";

/** A namesake is told apart by its number. @param {LarpScene} scene @returns {LarpScene} */
export function withNumbers(scene) {
  const numbered = scene.game.characters.filter(({ number }) => number);
  const names = new Map(numbered.map(({ id, name, number }) => [id, `${name} ${number}`]));
  names.set("unseen", "The unseen presence");
  return { ...scene, name: (id) => names.get(id) ?? scene.name(id) };
}

/** @param {LarpScene} scene @param {Schemas["InNomineEffect"][]} effects */
function running(scene, effects) {
  const lines = effects.map(({ id, kind, song, own_song: ownSong, text, ends, on }) =>
    h(
      "li",
      { key: id },
      h("b", ownSong ?? scene.catalog.name(song && song !== "own-song" ? song : kind)),
      h("span", !on && "off ", typeof ends === "number" && [h(GameClock, { scene, until: ends }), " left"]),
      h("p", text),
    ),
  );
  return effects.length > 0 && [h("h4", "Running Songs and effects"), h("ul.effects", lines)];
}

/** A GM has dozens of these, and so gets their Resources folded away. @param {LarpScene} scene @param {Schemas["InNomineDossier"]} dossier */
export function dossier(scene, { character, being, body, forces, hindrance, ...figures }) {
  const { catalog, game } = scene;
  const { nature, choir, superior } = being.sheet;
  const conditions = new Set([hindrance, ...(being.conditions ?? []), ...(body.conditions ?? [])].filter(Boolean));
  const looks = {
    about: dotted(
      catalog.name(nature),
      choir && catalog.name(choir),
      superior,
      body.room && `in ${scene.name(body.room)}`,
    ),
    up: game.focus === character,
    down: hindrance === "dead",
  };
  const held = belongings(scene, being.sheet, being);
  return bits.sheet(
    scene,
    { id: character, name: scene.name(character), seat: game.characters.find(({ id }) => id === character)?.seat },
    looks,
    bits.scores(Object.entries(forces).map(([realm, value]) => [titled(realm), value])),
    bits.track("Essence", being.essence, figures.max_essence, "gold"),
    bits.track("Hits", body.hits, figures.max_hits, "good"),
    figures.dissonance > 0 && bits.track("Dissonance", figures.dissonance, being.sheet.forces.celestial, "harm"),
    bits.tags(
      [...conditions].map((condition) => bits.tag(titled(condition), "harm")),
      being.sheet.resources?.vessel && bits.tag(counted(being.sheet.resources.vessel, "Vessel level")),
      figures.resonances_left !== null && bits.tag(`${counted(figures.resonances_left, "resonance")} left`),
      figures.near?.length && bits.tag(`Near ${listed(figures.near.map(scene.name))}`),
      body.unseen && bits.tag(`Senses ${counted(body.unseen, "unseen presence")}`, "magic"),
      body.auras?.length && bits.tag(`Sees the Aura of ${listed(body.auras.map(scene.name))}`, "magic"),
      body.aged && bits.tag(`${counted(Math.abs(body.aged), "year")} ${body.aged > 0 ? "older" : "younger"}`, "magic"),
      being.experience && bits.tag(`${being.experience} experience`),
    ),
    running(scene, body.effects ?? []),
    isOverseer(scene) ? bits.more("Songs, Skills and Resources", held) : held,
  );
}
