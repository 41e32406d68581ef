// A picture for a system that has none of its own: whatever the view holds, as headings, lists and cards.

import { SaveCharacter } from "../forms/files.js";
import { h } from "../ui/dom.js";
import { plain, titled } from "../ui/words.js";
import { heading, zone } from "./pieces.js";

const isScalar = (value) => value === null || typeof value !== "object";
const isEmpty = (value) =>
  value === null || value === "" || value === false || (!isScalar(value) && Object.values(value).every(isEmpty));
const isShort = (value) => isScalar(value) || (Array.isArray(value) && value.every(isScalar));

function word(scene, value) {
  if (typeof value !== "string") return plain(value);
  return scene.knows(value) || /^[a-z]+(-[a-z]+)*$/.test(value) ? scene.name(value) : value;
}

function facts(scene, entries) {
  const fact = ([name, value]) =>
    h("div", { class: { wide: !isShort(value) } }, h("dt", titled(name)), h("dd", shown(scene, value)));
  return h("dl.facts", entries.filter(([name, value]) => name !== "prompt" && !isEmpty(value)).map(fact));
}

function record(scene, { id, name, ...rest }) {
  const title = name ?? (id && word(scene, id));
  const isRun = scene.role === "gm" || (rest.seat && rest.seat === scene.view.you);
  const portable = scene.travels && scene.moves && isRun && scene.game.characters?.some?.((each) => each.id === id);
  return h(
    "article.tile",
    title && h("h3", title),
    facts(scene, Object.entries(rest)),
    portable && h(SaveCharacter, { session: scene.moves.session, id, name: title }),
  );
}

function shown(scene, value) {
  if (isShort(value))
    return [value]
      .flat()
      .map((each) => word(scene, each))
      .join(", ");
  if (!Array.isArray(value)) return facts(scene, Object.entries(value));
  return h(
    "div.tiles",
    value.map((each) => (isShort(each) ? h("p", shown(scene, each)) : record(scene, each))),
  );
}

export function draw(scene) {
  const { phase, ...game } = scene.game;
  const parts = Object.entries(game).filter(([, value]) => !isEmpty(value));
  const part = ([name, value]) => zone(titled(name), Array.isArray(value) ? shown(scene, value) : record(scene, value));
  return [
    heading(scene.view.name, phase && titled(phase)),
    facts(
      scene,
      parts.filter(([, value]) => isShort(value)),
    ),
    parts.filter(([, value]) => !isShort(value)).map(part),
  ];
}
