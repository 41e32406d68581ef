// @ts-check
// Which move the board is aiming. It knows no rule of movement: the lit squares are the options of `/square`.

import { allows, identity } from "../../forms/draft.js";
import { h } from "../../ui/dom.js";
import { useState } from "../../vendor/preact/hooks.js";

/**
 * @import { Action } from "../../types.js"
 * @import { Table } from "./squares.js"
 */

const ON_THE_BOARD = ["move", "move-soul", "drive-off-horse", "move-horse", "place-grave", "raise-soul"];

/** @param {Action} action */
export const isPlayedOnTable = ({ command }) => ON_THE_BOARD.includes(command.type);

/** @param {Table} scene @param {string} id */
const squareOf = ({ game }, id) => [...game.characters, ...game.board.souls].find((each) => each.id === id)?.square;

/** The square of the piece that an action moves. @param {Table} scene @param {Action} action */
function originOf(scene, { command }) {
  if (command.type === "move") return scene.game.characters.find((who) => who.seat === scene.view.you)?.square;
  return command.origin ?? squareOf(scene, command.soul);
}

/** The square of what an action engages or rides after its move. @param {Table} scene @param {Action} action */
const goalOf = (scene, { command }) => command.ride ?? squareOf(scene, command.target);

/** Null unless play waits for this seat to choose a square. @param {Table} scene */
export function useSteering(scene) {
  const [chosen, setChosen] = useState("");
  const { actions, moves } = scene;
  const awaited = actions.filter(({ kind }) => kind === "awaited");
  const offered = awaited.filter(isPlayedOnTable);
  if (!moves || !offered.length) return null;

  const draft = moves.draft?.offered && offered.includes(moves.draft.action) ? moves.draft : null;
  const action = draft?.action ?? offered.find((each) => identity(each) === chosen) ?? offered[0];
  const origin = originOf(scene, action);
  const ways = offered.filter((each) => originOf(scene, each) === origin);
  /** @type {string | undefined} */
  const aimed = draft?.value("/square");
  const isLit = (/** @type {string} */ square) => allows(action.inputs["/square"], square);

  /** Another way to move the same piece keeps the square, if it can. @param {Action} other */
  const select = (other) => {
    setChosen(identity(other));
    if (ways.includes(other) && allows(other.inputs["/square"], aimed)) moves.aim(other, { "/square": aimed });
    else if (draft) moves.close();
  };

  /** The move that a click on a piece turns to: its own, or one that goes for it. @param {string} square */
  const reachedBy = (square) =>
    offered.find((each) => originOf(scene, each) === square) ?? ways.find((each) => goalOf(scene, each) === square);

  /** It never sends anything. @param {string} square */
  const click = (square) => {
    if (isLit(square)) return moves.aim(action, { "/square": square });
    const other = reachedBy(square);
    if (other) select(other === action ? ways[0] : other);
  };

  const pass = awaited.find(({ command }) => command.type === "pass");
  /** @param {Action} answer */
  const send = async (answer) => {
    await moves.choose(answer);
    if (moves.problem) moves.reveal();
  };
  const hasOthers = offered.length > ways.length || ways.some((each) => goalOf(scene, each));
  const advice = `Choose a lit square${hasOthers ? ", or a ringed piece" : ""}.`;
  const top = h(
    "div.steering",
    h("p", action === ways[0] ? advice : `${action.short_label ?? action.label}.`),
    pass && h("button.small", { onclick: () => send(pass) }, pass.label),
  );
  /** @param {Action} way */
  const wayButton = (way) =>
    h("button.small", { "aria-pressed": way === action, onclick: () => select(way) }, way.short_label ?? way.label);
  const foot =
    ways.length > 1 && h("div.buttons.ways", { role: "group", "aria-label": "Ways to move" }, ways.map(wayButton));
  return { origin, aimed, isLit, reachedBy, click, top, foot };
}
