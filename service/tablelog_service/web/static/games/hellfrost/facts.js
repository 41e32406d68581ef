// @ts-check
// What each of the game's questions turns on: the total and what it needs, the blow, or how the turn stands.

import * as bits from "../../pictures/pieces.js";
import { h } from "../../ui/dom.js";
import { counted, dotted, listed, titled } from "../../ui/words.js";
import { actionCard, nameOf } from "./pieces.js";
import { parties, tries, verdicts, workings } from "./roll.js";

/**
 * @import { Markup, Waiting } from "../../types.js"
 * @import { Table } from "./pieces.js"
 * @import { Contest } from "./roll.js"
 */

/** @param {Markup} piece @param {...Markup} lines */
const beside = (piece, ...lines) => h("div.beside", piece, h("div", lines));

/** @param {Table} scene @param {string | null | undefined} id */
const find = ({ game }, id) => game.characters.find((each) => each.id === id);

/** @param {Table} scene @param {Contest} contest */
function needs(scene, { deed, resisting, total }) {
  if (deed.kind === "interrupt") return resisting ? `Must beat ${total}` : "The higher total goes first";
  if (resisting) return `Must match ${total}`;
  if (deed.against) return "Needs 4, and more than the target rolls";
  if (deed.kind === "soak") return `4 Soaks one of ${counted(deed.amount ?? 0, "wound")}, and each raise another`;
  if (deed.trait !== "fighting" || deed.area || deed.kind === "roll") return "Needs 4";
  const parry = deed.targets?.length === 1 && find(scene, deed.targets[0])?.figures?.parry;
  return parry ? `Against Parry ${parry}` : "Against Parry";
}

/** @param {Table} scene @param {Contest} contest */
function rolled(scene, contest) {
  return beside(
    h("p.total", contest.roll?.total ?? contest.total),
    tries(scene, contest).at(-1),
    h("p", dotted(workings(scene, contest), needs(scene, contest))),
    bits.tags(verdicts(scene, contest)),
  );
}

/** @param {Table} scene @param {Contest} contest */
function blow(scene, { deed, total, wounds }) {
  const victim = find(scene, deed.targets?.[0]);
  const borne = victim?.wild_card || victim?.ship ? `${victim.wounds ?? 0} of 3 taken so far` : "an Extra falls at one";
  return beside(
    h("p.total", total),
    h(
      "p",
      dotted(`Damage from ${deed.character ? nameOf(scene, deed.character) : "a hazard"}`, deed.weapon, deed.trapping),
    ),
    victim?.figures && h("p", `${nameOf(scene, victim.id)} has Toughness ${victim.figures.toughness}`),
    wounds > 0 && h("p", h("b", counted(wounds, "wound")), `; ${borne}`),
  );
}

/** A deed that is yet to be rolled. @param {Table} scene @param {Contest} contest */
function declared(scene, contest) {
  const { kind, run, wild, aim = "body", trapping, magical, intent, circumstances } = contest.deed;
  const ways = [wild && "Wild Attack", aim !== "body" && `aimed: ${aim}`, trapping, magical && "magic"];
  return [
    h("p", h("b", run ? "Run" : titled(kind)), ` by ${parties(scene, contest)}`),
    h("p.caption", dotted(workings(scene, contest), ...ways, ...(circumstances?.about ?? []), intent)),
  ];
}

/** @param {Table} scene @param {Contest} contest @param {Waiting["step"]} step */
function contestFacts(scene, contest, step) {
  const { kind, targets = [] } = contest.deed;
  if (kind === "damage") return blow(scene, contest);
  if (step === "weighing") return rolled(scene, contest);
  if (step === "preparing") return [declared(scene, contest), h("p", needs(scene, contest))];
  if (kind === "opening")
    return h("p", `${nameOf(scene, targets[0])} ${step === "striking" ? "withdraws" : "closes in"}.`);
  const run = step === "rethrowing" && scene.events.findLast(({ data }) => data.type === "run-rolled");
  return run ? h("p", run.text) : declared(scene, contest);
}

/** @param {Table} scene @param {Waiting["step"]} step */
function turnFacts(scene, step) {
  const { turn, order = [], spares = [] } = scene.game.fight ?? {};
  if (step === "foreseeing") return beside(actionCard(spares[0].card), "Whoever has it acts on the better card.");
  const who = find(scene, turn?.character);
  if (!turn || !who) return null;
  const state = [who.wounds && counted(who.wounds, "wound"), ...(who.conditions ?? []).map(titled)];
  const left = turn.begun ? [`${counted(turn.actions_left, "action")} left`, turn.moved && "has moved"] : [];
  const next = order.filter((id) => id !== who.id).slice(0, 3);
  return beside(
    who.card && actionCard(who.card),
    h("p", h("b", nameOf(scene, who.id)), " ", dotted(turn.begun ? "is acting" : "is up", ...left, ...state)),
    next.length > 0 && h("p.caption", `Next: ${listed(next.map((id) => nameOf(scene, id)))}`),
  );
}

/** @param {Table} scene @param {Waiting} waiting */
export function facts(scene, { step, prompt }) {
  const contest = scene.game.group_contests.find((each) => each.prompt === prompt) ?? scene.game.contest;
  return contest ? contestFacts(scene, contest, step) : turnFacts(scene, step);
}
