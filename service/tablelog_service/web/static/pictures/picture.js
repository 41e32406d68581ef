// @ts-check
// Finds a system's picture, and hands it what it needs.

import { namedLists } from "../client/catalog.js";
import { h } from "../ui/dom.js";
import { useErrorBoundary } from "../vendor/preact/hooks.js";
import * as generic from "./generic.js";

/** @import { Action, Entry, Markup, PictureModule, Scene, System, View } from "../types.js" */

/** @param {URL} href */
function loadStyles(href) {
  return new Promise((resolve) => {
    const link = { rel: "stylesheet", href, onload: resolve, onerror: resolve };
    document.head.append(Object.assign(document.createElement("link"), link));
  });
}

/** @param {string} system @returns {Promise<PictureModule>} */
export async function loadPicture(system) {
  const picture = await import(`../games/${system}.js`).catch(() => generic);
  if (picture.styles) await loadStyles(picture.styles);
  return picture;
}

/** Whatever the game's view lists with an id and a name. @param {View} view @returns {{id: string, name: string, seat?: string}[]} */
export const namedIn = (view) => [...namedLists(view.game)].flat();

/**
 * In a replay there are no `actions` and no `moves`. `entries` are some of those up to the view's version.
 * @param {System} system
 * @param {{view: View, entries: Entry[], actions?: Action[], moves?: Scene["moves"]}} moment
 * @returns {Scene}
 */
export function sceneOf({ catalog, contract }, { view, entries, actions = [], moves = null }) {
  const names = new Map([...namedIn(view), ...view.table.seats].map((each) => [each.id, each.name]));
  const last = entries.at(-1);
  const inForce = entries.filter((entry) => !entry.undone || (!moves && last?.undone));
  return {
    view,
    game: view.game,
    catalog,
    role: view.table.seats.find((seat) => seat.id === view.you)?.role ?? "owner",
    name: (id) => names.get(id) ?? (/\d-\d/.test(id) ? "(no longer in play)" : catalog.name(id)),
    knows: (id) => names.has(id),
    events: inForce.flatMap(({ time, events }) => events.map((event) => ({ ...event, time }))),
    now: moves || !last ? Date.now() : Date.parse(last.time),
    travels: contract.takes("import-character"),
    actions,
    moves,
  };
}

/** @param {{draw: () => Markup}} props */
const Drawing = ({ draw }) => draw();

/** A fault in a game's own drawing must not stop the game. @param {{draw: () => Markup, otherwise?: () => Markup}} props */
export function Guarded({ draw, otherwise }) {
  const [error] = useErrorBoundary((error) => reportError(error));
  return error ? otherwise?.() : h(Drawing, { draw });
}

/** `children` go under the felt, and stay in view. @param {{system: System, scene: Scene, children?: Markup}} props */
export function Picture({ system, scene, children }) {
  const drawing = h(Guarded, { draw: () => system.picture.draw(scene), otherwise: () => generic.draw(scene) });
  return h(
    "section.picture",
    { "aria-label": "The table", tabindex: 0 },
    h("div.felt", drawing),
    h("div.foot", children),
  );
}
