// In Nomine LARP: the private sheet, open bids, running Songs, and what was heard.

import * as bits from "../pictures/pieces.js";
import { h, redraw } from "../ui/dom.js";
import { dotted, listed, titled } from "../ui/words.js";
import { dossier, clockFace } from "./in-nomine/dossier.js";

export const styles = new URL("in-nomine.css", import.meta.url);

const LEVELS = ["quiet", "audible", "loud", "raucous"];
const LATEST = 6;

let tick;

/** The view holds when the clock was set going, so the page does the counting. */
function gameTime({ game: { clock }, now, moves }) {
  clearTimeout(tick);
  if (!clock.since) return clock.elapsed;
  if (moves) tick = setTimeout(redraw, 1000);
  return clock.elapsed + Math.max(0, now - Date.parse(clock.since));
}

function contest(
  scene,
  { contest: { id, kind, actor, target, intent, song, awaiting, resisted_with: realm, ...bids } },
) {
  const side = (who, total, bid, turn) =>
    h(
      "div.effort",
      h("h3", who ? scene.name(who) : "Someone"),
      h("p.total", total ?? "?"),
      h("p.caption", dotted(`${bid} Essence bid`, turn && "to bid")),
    );
  return h(
    "div.well",
    { key: id },
    intent && h("p.quote", intent),
    h(
      "div.efforts",
      side(actor, bids.actor_total, bids.actor_bid, awaiting === "actor"),
      side(target, bids.target_total, bids.target_bid, awaiting === "target"),
    ),
    h("p.caption.centred", `${song ? scene.catalog.name(song) : titled(kind)}, resisted with ${titled(realm)} Forces`),
  );
}

function asked(scene) {
  const { questions, petitions, tasks } = scene.game;
  const notes = [
    ...questions.map(({ kind, target, text, level }) => [
      dotted(titled(kind), target && scene.name(target), level && `level ${level}`),
      text,
    ]),
    ...tasks.map(({ character, realm, total, difficulty, intent }) => [
      dotted(scene.name(character), `${titled(realm)} task`),
      intent,
      dotted(`Total ${total}`, difficulty ? titled(difficulty) : "no difficulty yet"),
    ]),
    ...petitions.map(({ seat, text, request }) => [
      `${scene.name(seat)} asks`,
      text,
      request.sheet && sheetInBrief(scene, request.sheet),
    ]),
  ];
  return (
    notes.length > 0 &&
    bits.zone(
      "Awaiting an answer",
      h(
        "div.plaques",
        notes.map(([title, ...lines]) =>
          h(
            "div.plaque",
            h("h3", title),
            lines.map((line) => line && h("p", line)),
          ),
        ),
      ),
    )
  );
}

function sheetInBrief(scene, { nature, choir, forces, resources, discords }) {
  const ids = [choir ?? nature, ...resources.skills, ...resources.songs, ...discords.map(({ kind }) => kind)];
  const own = [...resources.own_skills, ...resources.own_songs];
  const things = [...own, ...resources.artifacts, ...resources.roles, ...resources.servants].map(({ name }) => name);
  return dotted(
    `Forces ${Object.values(forces).join(", ")}`,
    ...ids.map((id) => scene.catalog.name(id)),
    ...things,
    ...resources.attunements,
  );
}

/** A GM's view lists the noises with their makers. A player has only the events that they were shown. */
function heard(scene) {
  const told = ({ noise: { level, kind, room, maker }, hearers }) => ({
    level,
    text: dotted(
      `${titled(level)} ${kind} in ${scene.name(room)}`,
      maker && `by ${scene.name(maker)}`,
      `heard by ${listed(hearers.map(scene.name)) || "nobody"}`,
    ),
  });
  const noises = ["gm", "owner"].includes(scene.role)
    ? scene.game.disturbances.map(told)
    : scene.events.filter(({ data }) => data.type === "disturbance-heard").map(({ text }) => ({ text }));
  const line = ({ level = "audible", text }) =>
    h("li", h("span.ripple", { "aria-hidden": true, vars: { loudness: LEVELS.indexOf(level) + 1 } }), text);
  if (!noises.length)
    return scene.game.phase === "in-session" && bits.zone("What was heard", bits.empty("The Symphony is undisturbed."));
  return bits.zone("What was heard", h("ul.noises", noises.slice(-LATEST).reverse().map(line)));
}

function rooms(scene) {
  const { rooms, dossiers, zones, illusions } = scene.game;
  const room = ({ id, name }) => {
    const present = dossiers
      .filter(({ body }) => body.room === id)
      .flatMap(({ character, company }) => [character, ...(company ?? [])]);
    const songs = zones.filter(
      (zone) => (zone.room ?? dossiers.find((each) => each.character === zone.singer)?.body.room) === id,
    );
    return h(
      "div.plaque",
      { key: id, class: { occupied: present.length } },
      h("h3", name),
      h(
        "ul.order",
        [...new Set(present)].map((who) => h("li", scene.name(who))),
      ),
      bits.tags(
        songs.map(({ kind }) => bits.tag(scene.catalog.name(kind), "magic")),
        illusions.filter((each) => each.room === id).map(({ text }) => bits.tag(`Illusion: ${text}`, "magic")),
      ),
    );
  };
  return rooms.length > 0 && bits.zone("The venue", h("div.plaques", rooms.map(room)));
}

/** A namesake is told apart by its number. */
function withNumbers(scene) {
  const numbered = scene.game.characters.filter(({ number }) => number);
  const names = new Map(numbered.map(({ id, name, number }) => [id, `${name} ${number}`]));
  return { ...scene, name: (id) => names.get(id) ?? scene.name(id) };
}

export function draw(given) {
  const scene = withNumbers(given);
  const { game } = scene;
  const time = gameTime(scene);
  const inSession = game.phase === "in-session";
  const overseer = ["gm", "owner"].includes(scene.role);
  const sheets = bits.tiles(
    overseer ? "Every sheet" : "Your sheet, for your eyes only",
    game.dossiers.map((each) => dossier(scene, each, time, overseer)),
  );
  const lore = ({ name, kind, text }) => {
    const about = dotted(titled(kind), game.secret_lore.includes(name) && "secret");
    return bits.sheet(scene, { id: name, name }, { about }, h("p", text));
  };
  return [
    bits.heading(
      inSession ? `Session ${game.session}` : "Downtime",
      dotted(
        game.day > 0 && `Day ${game.day}`,
        inSession && (game.clock.since ? "The clock is running" : "The clock stands still"),
      ),
      inSession && h("p.total", { role: "timer", "aria-label": "Game time" }, clockFace(time)),
    ),
    game.contests.length > 0 &&
      bits.zone(
        "Bids",
        game.contests.map((each) => contest(scene, each)),
      ),
    asked(scene),
    overseer ? [rooms(scene), heard(scene), sheets] : [sheets, heard(scene), rooms(scene)],
    game.characters.length
      ? !overseer &&
        bits.zone(
          "Faces",
          h(
            "ul.order",
            game.characters.map(({ id }) => h("li", scene.name(id))),
          ),
        )
      : bits.empty("Nobody is here yet. Each player makes a character under Moves."),
    bits.tiles("Lore", game.lore.map(lore)),
  ];
}
