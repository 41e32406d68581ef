// One character's secrets.

import * as bits from "../../pictures/pieces.js";
import { h } from "../../ui/dom.js";
import { counted, dotted, listed, titled } from "../../ui/words.js";

export function clockFace(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  const [hours, ...rest] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  const [first, ...others] = hours ? [hours, ...rest] : rest;
  return [first, ...others.map((part) => String(part).padStart(2, "0"))].join(":");
}

function running({ catalog }, effects, time) {
  const effect = ({ id, kind, song, text, ends, on }) =>
    h(
      "li",
      { key: id },
      h("b", catalog.name(song ?? kind)),
      h("span", dotted(!on && "off", ends !== null && `${clockFace(Math.max(0, ends - time))} left`)),
      h("p", text),
    );
  return effects.length > 0 && [h("h4", "Running Songs and effects"), h("ul.effects", effects.map(effect))];
}

function belongings({ catalog }, { sheet: { resources, discords, notes }, reliquaries, distinctions, ...being }) {
  const away = (name) => being.put_down.includes(name) && (being.parted.includes(name) ? "with another" : "put down");
  const named = (ids, kind) => ids.map((id) => bits.tag(catalog.name(id), kind, catalog.entry(id)?.summary));
  const own = (written, kind) => written.map(({ name, summary }) => bits.tag(name, kind, summary));
  const stored = (name) => reliquaries.find((each) => each.name === name);
  const artifact = ({ name, description }) =>
    bits.tag(dotted(name, stored(name) && `${stored(name).essence} Essence`, away(name)), "gold", description);
  const parts = {
    Songs: [...named(resources.songs, "magic"), ...own(resources.own_songs, "magic")],
    Skills: [
      ...named(resources.skills, "cool"),
      ...own(resources.own_skills, "cool"),
      ...resources.background_skills.map((name) => bits.tag(name)),
    ],
    Resources: [
      ...resources.artifacts.map(artifact),
      ...resources.roles.map(({ name, covers }) => bits.tag(`Role: ${name}`, "", covers)),
      ...resources.servants.map(({ name }) => bits.tag(`Servant: ${name}`)),
      ...[...resources.attunements, ...distinctions].map((name) => bits.tag(name, "good")),
    ],
    "Others' Artifacts": being.borrowed.map(artifact),
    Discord: discords.map(({ kind, faculty, detail }) =>
      bits.tag(dotted(catalog.name(kind), faculty && titled(faculty), detail), "harm"),
    ),
  };
  return [
    Object.entries(parts).map(([title, tags]) => tags.length > 0 && [h("h4", title), bits.tags(tags)]),
    notes && h("p", notes),
  ];
}

/** A GM has dozens of these, and so gets them `folded`. */
export function dossier(scene, { character, being, body, forces, hindrance, ...figures }, time, folded) {
  const { catalog, game } = scene;
  const { nature, choir, superior } = being.sheet;
  const conditions = new Set([hindrance, ...being.conditions, ...body.conditions].filter(Boolean));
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
  return bits.sheet(
    scene,
    { ...game.characters.find(({ id }) => id === character), name: scene.name(character) },
    looks,
    bits.scores(Object.entries(forces).map(([realm, value]) => [titled(realm), value])),
    bits.track("Essence", being.essence, figures.max_essence, "gold"),
    bits.track("Hits", body.hits, figures.max_hits, "good"),
    figures.dissonance > 0 && bits.track("Dissonance", figures.dissonance, being.sheet.forces.celestial, "harm"),
    bits.tags(
      [...conditions].map((condition) => bits.tag(titled(condition), "harm")),
      figures.resonances_left !== null && bits.tag(`${counted(figures.resonances_left, "resonance")} left`),
      figures.beside.length > 0 && bits.tag(`Near ${listed(figures.beside.map(scene.name))}`),
      body.unseen > 0 && bits.tag(`Senses ${counted(body.unseen, "unseen presence")}`, "magic"),
      being.experience > 0 && bits.tag(`${being.experience} experience`),
    ),
    running(scene, body.effects, time),
    folded ? bits.more("Songs, skills and Resources", belongings(scene, being)) : belongings(scene, being),
  );
}
