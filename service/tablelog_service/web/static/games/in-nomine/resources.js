// @ts-check
// All that is written on a sheet besides its Forces. Each kind lists its names, and unfolds to say what they do.

import * as bits from "../../pictures/pieces.js";
import { h } from "../../ui/dom.js";
import { counted, dotted, listed, titled } from "../../ui/words.js";

/**
 * @import { Schemas } from "../../types.js"
 * @import { LarpScene } from "./dossier.js"
 * @typedef {[name: string, text: string]} Line
 */

const AIMS = { self: "on oneself", one: "on one target", many: "on several targets", area: "on an area" };
const QUANTITIES = {
  one: "",
  force: " × Force",
  "force-squared": " × Force²",
  "force-times-essence": " × Force × Essence",
  "force-plus-extra-essence": " × (Force + extra Essence)",
};

/** @param {Schemas["InNomineFormula"] | null | undefined} formula @param {string} unit */
const figure = (formula, unit) => formula && `${formula.times}${QUANTITIES[formula.of]} ${unit}`;

/** A Song of the catalog's or of the table's own: they have the same fields. @param {Schemas["InNomineOwnSong"]} song @returns {Line} */
function songLine({
  name,
  summary,
  realm,
  aim = "self",
  cost,
  cap,
  disturbance,
  feet,
  seconds,
  resisted_with: against,
}) {
  const figures = dotted(
    `${titled(realm)}${against ? ` against ${titled(against)}` : ""}`,
    AIMS[aim],
    `${cost} Essence${cap ? `, ${cap} at most` : ""}`,
    disturbance && titled(disturbance),
    figure(feet, "feet"),
    figure(seconds, "seconds"),
  );
  return [name, `${summary}\n${figures}`];
}

/** @param {Schemas["InNomineOwnSong"]} song @returns {Line} */
function ownSongLine(song) {
  const [name, text] = songLine(song);
  return [name, dotted(text, song.effect ? `effect: ${song.effect}` : "a GM says what comes of it")];
}

/** @param {Schemas["InNomineOwnSkill"]} skill @returns {Line} */
const skillLine = ({ name, realms, summary, weapon, dodges }) => [
  name,
  dotted(
    summary,
    `Doubles ${realms.map(titled).join(" or ")} Forces`,
    weapon && `helps an attack: ${titled(weapon)}`,
    dodges && "helps to dodge",
  ),
];

/**
 * @param {LarpScene} scene
 * @param {Schemas["InNomineArtifact"]} artifact
 * @param {Partial<Schemas["InNomineBeing"]>} being
 * @returns {Line}
 */
function artifactLine({ catalog }, { name, kind, cost, description, ...powers }, being) {
  const song = powers.own_song ? ownSongLine(powers.own_song) : powers.song && songLine(catalog.entry(powers.song));
  const skill = powers.own_skill ?? (powers.skill && catalog.entry(powers.skill));
  const stored = being.reliquaries?.find((each) => each.name === name);
  const state = dotted(
    stored && `${stored.essence} Essence`,
    being.relics_used?.includes(name) && "used this session",
    being.put_down?.includes(name) && (being.held_by_others?.includes(name) ? "with another" : "put down"),
  );
  const lines = [
    dotted(`${catalog.name(kind)}: ${catalog.entry(kind).summary}`, cost && counted(cost, "Resource")),
    description,
    song && `Holds ${song.join(": ")}`,
    skill && `Lends ${skillLine(skill).join(": ")}`,
  ];
  return [state ? `${name} (${state})` : name, lines.filter(Boolean).join("\n")];
}

/**
 * Without a `being`, it is a sheet or a purchase that waits for a GM's leave.
 * @param {LarpScene} scene
 * @param {Partial<Pick<Schemas["InNomineSheet"], "resources" | "discords" | "notes">>} sheet
 * @param {Partial<Schemas["InNomineBeing"]>} being
 */
export function belongings(scene, { resources, discords = [], notes }, being = {}) {
  const { catalog, game } = scene;
  /** @type {Partial<Schemas["InNomineResources"]>} */
  const { songs = [], own_songs: ownSongs = [], skills = [], own_skills: ownSkills = [], ...rest } = resources ?? {};
  const { background_skills: pastimes = [], artifacts = [], roles = [], servants = [], attunements = [] } = rest;
  /** @type {Record<string, string[][]>} */
  const kinds = {
    Songs: [...songs.map((id) => songLine(catalog.entry(id))), ...ownSongs.map(ownSongLine)],
    Skills: [
      ...[...skills.map((id) => catalog.entry(id)), ...ownSkills].map(skillLine),
      ...pastimes.map((name) => [name, "Only outside live play"]),
    ],
    Artifacts: artifacts.map((each) => artifactLine(scene, each, being)),
    "Others’ Artifacts": (being.borrowed ?? []).map((each) => artifactLine(scene, each, being)),
    Roles: roles.map(({ name, covers }) => [name, covers]),
    Servants: servants.map(({ name, kind, character }) => [
      name,
      dotted(catalog.name(kind), character && `played as ${scene.name(character)}`),
    ]),
    Powers: [...attunements, ...(being.distinctions ?? [])].map((name) => [
      name,
      game.lore.find((entry) => entry.name === name)?.text ?? "",
    ]),
    Discord: discords.map(({ kind, faculty, detail }) => [
      dotted(catalog.name(kind), faculty && titled(faculty), detail),
      catalog.entry(kind)?.summary,
    ]),
  };
  /** @param {[string, string[][]]} kind */
  const folded = ([title, lines]) =>
    lines.length > 0 &&
    bits.more(
      [h("b", `${title}: `), listed(lines.map(([name]) => name))],
      h(
        "dl.lines",
        lines.map(([name, text]) => h("div", h("dt", name), h("dd", text))),
      ),
    );
  return [Object.entries(kinds).map(folded), notes && h("p.own-words", notes)];
}
