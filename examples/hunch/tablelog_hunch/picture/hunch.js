// @ts-check
import { h } from "../ui/dom.js";

export const styles = new URL("hunch/style.css", import.meta.url);

/** @param {import("../types.js").Scene} scene */
export function draw(scene) {
  /** @param {{seat: string, score: number, guess: number | null}} player */
  const row = ({ seat, score, guess }) =>
    h("li", h("b", scene.name(seat)), h("span.points", `${score} of 3`), guess ? `guesses ${guess}` : "");
  const { players } = scene.game;
  return players.length ? h("ul.hunch", players.map(row)) : h("p", "No round has been played yet.");
}
