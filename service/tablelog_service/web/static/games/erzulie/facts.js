// @ts-check
// What each of the game's questions turns on: the threat to the altar, the vignette, the blow.

import { die } from "../../pictures/pieces.js";
import { h } from "../../ui/dom.js";
import { counted, dotted, listed, signed, titled } from "../../ui/words.js";

/**
 * @import { Markup, Schemas, Waiting } from "../../types.js"
 * @import { Table } from "./squares.js"
 * @typedef {Schemas["ErzulieSceneView"]} Vignette
 */

const SUCCESS = 4;

/** Long words scroll, so that the answers stay in view. @param {string | null | undefined} text */
const told = (text) => text && h("p.told", { tabindex: 0 }, `“${text}”`);

/** @param {string} name @param {...unknown} about */
const line = (name, ...about) => h("p", h("b", name), ": ", dotted(...about));

/** @param {Schemas["ErzuliePool"]} pool */
const dice = ({ active, exhausted }) =>
  counted(active, "active die", "active dice") + (exhausted ? `, ${exhausted} exhausted` : "");

/** @param {Table} scene */
const mine = ({ game, view }) => game.characters.find((who) => who.seat === view.you);

/** @param {Table} scene */
function ownState(scene) {
  const me = mine(scene);
  if (!me) return line("The Gravedigger", dice(scene.game.gravedigger));
  return line(me.name, titled(me.health), dice(me.dice), me.riding && "on a horse");
}

/** @param {Table} scene */
function threat(scene) {
  const [nearest] = scene.game.board.souls.toSorted((a, b) => a.from_altar - b.from_altar);
  const steps = nearest && counted(nearest.from_altar, "step");
  return [ownState(scene), nearest && h("p", `${nearest.name} is the nearest to the altar, at ${steps}.`)];
}

/** @param {Schemas["ErzulieSheet"]} sheet */
const portrait = ({ name, talents, joy, regret }) =>
  line(name, listed([...new Set(talents)]), `joy: ${joy.situation}`, `regret: ${regret.situation}`);

/** Each side's roll or, before it, the dice that it could commit. @param {Table} scene @param {Vignette} vignette */
function sides(scene, vignette) {
  const { game } = scene;
  /** @param {string} name @param {Vignette["player"]} effort @param {Schemas["ErzuliePool"]} pool */
  function side(name, { faces, modifier, mood, successes_left: left, sixes, dice: committed }, pool) {
    const before = [
      committed === null ? dice(pool) : `rolls ${committed}`,
      mood,
      modifier && `${signed(modifier)} each`,
    ];
    const after = [`${counted(left, "success", "successes")} left`, sixes && `${sixes} × 6 to use`];
    const rolled = faces.map((face) => die(face, /** @type {object} */ ({ spent: face + modifier < SUCCESS })));
    return h("li", h("b", name), rolled, dotted(...(game.phase === "committing" ? before : after)));
  }
  const player = game.characters.find(({ id }) => id === vignette.character);
  return h(
    "ul.sides",
    player && side(scene.name(player.id), vignette.player, player.dice),
    side(scene.name(vignette.soul), vignette.gravedigger, game.gravedigger),
  );
}

/** @param {Table} scene @param {Vignette} vignette */
function blow(scene, { blow, last_narrator: by, character, soul }) {
  const [attacker, victim] = (by === "player" ? [character, soul] : [soul, character]).map(scene.name);
  const words = scene.events.findLast(({ data }) => data.type === "success-narrated")?.data.text;
  const deed = blow === "harm" ? `would harm ${victim}.` : `attacks the dice of ${victim}.`;
  return [h("p", h("b", attacker), ` ${deed}`), told(words), ownState(scene)];
}

/** @param {Table} scene @param {Vignette} vignette @param {Waiting["step"]} step @returns {Markup} */
function vignetteFacts(scene, vignette, step) {
  const { character, figure, setting, player, gravedigger } = vignette;
  if (step === "defending") return blow(scene, vignette);
  if (step === "setting")
    return scene.game.characters.filter(({ id }) => id === character).map(({ sheet }) => portrait(sheet));
  if (step !== "introducing" || !figure) return sides(scene, vignette);
  const moods = [
    player.mood && `${scene.name(character)} feels ${player.mood}.`,
    gravedigger.mood && `${figure.sheet.name} feels ${gravedigger.mood}.`,
  ].filter(Boolean);
  return [told(setting), portrait(figure.sheet), moods.length > 0 && h("p", moods.join(" "))];
}

/** @param {Table} scene @param {Waiting} waiting @returns {Markup} */
export function facts(scene, { step }) {
  const { game, catalog } = scene;
  if (game.scene) return vignetteFacts(scene, game.scene, step);
  if (game.task)
    return [
      told(game.task.intent),
      h("p", `${counted(game.task.successes, "success", "successes")} so far.`),
      ownState(scene),
    ];
  switch (step) {
    case "writing":
      return null; // The form itself lists those that are saved.
    case "dealing":
      return h("p", "Everyone has written. The deal settles who plays.");
    case "keeping":
      return h("p", "The other two go to the Gravedigger. You cannot keep one that you wrote.");
    case "placing":
      return h("p", "You start there, and return there after being Out.");
    case "raising":
      return h("p", `The Gambit is ${game.gambit}. Above ${game.characters.length}, it buys stronger souls.`);
    case "voting": {
      const others = game.characters.filter((who) => who !== mine(scene));
      const about = others.map((who) => `${who.name}: ${catalog.name(who.rank)}, ${dice(who.dice)}`);
      return h("p.told", { tabindex: 0 }, about.join("\n"));
    }
    case "calling":
      return [game.call && h("p", `${scene.name(game.call.character)} calls for the hour to turn.`), ownState(scene)];
    case "recovering":
      return [ownState(scene), h("p", `${mine(scene)?.favour ?? 0} favour: each heals a wound or restores a die.`)];
    default:
      return threat(scene);
  }
}
