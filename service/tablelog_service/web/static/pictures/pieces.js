// The things on a table that several games share: cards, dice, tracks, counters and sheets.

import { SaveCharacter } from "../forms/files.js";
import { h } from "../ui/dom.js";
import { dotted } from "../ui/words.js";

const SUITS = { C: ["♣", "clubs"], D: ["♦", "diamonds"], H: ["♥", "hearts"], S: ["♠", "spades"] };
const RANKS = { J: "Jack", Q: "Queen", K: "King", A: "Ace" };
const FATE = { "-1": ["−", "minus"], 0: ["", "blank"], 1: ["+", "plus"] };
/** Asks for a suit or a chessman as type, where a phone would draw an emoji. */
export const AS_TEXT = "\uFE0E";

export const image = (selector, label, props, ...content) =>
  h(selector, { role: "img", "aria-label": label, ...props }, content);

export const isCard = (code) => /^(10|[2-9JQKA])[CDHS]$/.test(code);

export function card(code) {
  const [rank, suit] = [code.slice(0, -1), code.at(-1)];
  const [pip, name] = SUITS[suit];
  const props = { class: { red: "DH".includes(suit) } };
  return image("span.card", `${RANKS[rank] ?? rank} of ${name}`, props, h("b", rank), h("i", pip + AS_TEXT));
}

export function cardBacks(count, label) {
  return image(
    "span.backs",
    label,
    {},
    Array.from({ length: Math.min(count, 12) }, () => h("span.card.back")),
  );
}

/** A piece that can be clicked whenever an action takes its value. */
export function pickable({ moves }, value, piece) {
  const picker = moves?.picker(value);
  return h(
    "button.pick",
    { key: value, disabled: !picker, "aria-pressed": picker?.chosen, onclick: picker?.pick },
    piece,
  );
}

/**
 * `sides` is a number, or "F" for a Fate die.
 * @param {number} face
 * @param {{sides?: number | "F", spent?: boolean}} looks
 */
export function die(face, { sides = 6, ...looks } = {}) {
  const [text, label] = sides === "F" ? FATE[face] : [face, `d${sides} showing ${face}`];
  return image("span.die", label, { class: { fate: sides === "F", ...looks }, "data-face": face }, text);
}

export function pips(label, value, max, kind = "") {
  const pip = (_, index) => h("i", { class: { on: index < value } });
  return image(
    "span.pips",
    `${label}: ${value} of ${max}`,
    { "data-kind": kind },
    Array.from({ length: Math.min(Math.max(max, value), 30) }, pip),
  );
}

export function track(label, value, max, kind) {
  return h(
    "div.track",
    h("span", { "aria-hidden": true }, label),
    pips(label, value, max, kind),
    h("b", { "aria-hidden": true }, value),
  );
}

export const counter = (label, value, kind = "") =>
  h("div.counter", { "data-kind": kind }, h("b", value), h("span", label));

export const scores = (pairs) =>
  h(
    "dl.scores",
    pairs.map(([label, value]) => h("div", h("dt", label), h("dd", value))),
  );

export const tag = (text, kind = "", title = null) => h("span.tag", { "data-kind": kind, title }, text);

export function tags(...items) {
  const shown = items.flat().filter(Boolean);
  return shown.length > 0 && h("div.tags", shown);
}

export const heading = (title, subtitle, ...aside) =>
  h("header.scene", h("div", h("h2", title), subtitle && h("p", subtitle)), aside);

export const zone = (title, ...content) =>
  h("section.zone", { key: title, "aria-label": title }, h("h2", title), content);

export const tiles = (title, items) => items.length > 0 && zone(title, h("div.tiles", items));

export const empty = (text) => h("p.empty", text);

/**
 * A character's card. `up` marks one whom play waits for, and `down` one who is out of it.
 * A `portable` one can be saved to a file: by default, one that is the viewer's to run.
 * @param {import("../types.js").Scene} scene
 * @param {{id: string, name: string, seat?: string | null}} who
 * @param {{about?: unknown, up?: unknown, down?: unknown, badge?: unknown, portable?: unknown}} looks
 */
export function sheet(scene, { id, name, seat }, { about, up, down, badge, portable }, ...content) {
  const mine = seat && seat === scene.view.you;
  portable ??= mine || (seat !== undefined && scene.role === "gm");
  const byline = dotted(about, seat && (mine ? "yours" : scene.name(seat)));
  return h(
    "article.tile",
    { key: id, "aria-label": name, class: { mine, up, down } },
    h("header", h("div", h("h3", name), byline && h("p", byline)), badge),
    content,
    portable && scene.travels && scene.moves && h(SaveCharacter, { session: scene.moves.session, id, name }),
  );
}

export const more = (summary, ...content) => h("details.more", h("summary", summary), content);

export const mineFirst = (scene, characters) => {
  const mine = ({ seat }) => Boolean(seat) && seat === scene.view.you;
  return characters.toSorted((a, b) => mine(b) - mine(a));
};
