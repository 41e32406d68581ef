// @ts-check
// What a seat is asked, each question with the actions that answer it.

import { promptsFor } from "../client/session.js";
import { asksForInput } from "../forms/draft.js";

/**
 * @import { Action, View, Waiting } from "../types.js"
 * @typedef {{key: string, label: string, waiting?: Waiting, answers: Action[]}} Question
 */

/** @param {Waiting} waiting @param {Action} action */
const isAnswer = ({ prompt, answers }, { command }) =>
  "prompt" in command ? command.prompt === prompt : answers.includes(command.type);

/** @param {View} view @param {Action[]} actions @returns {Question[]} */
export function questionsOf(view, actions) {
  const prompts = promptsFor(view);
  const awaited = actions.filter((action) => action.kind === "awaited");
  const byPrompt = Map.groupBy(awaited, (action) => prompts.find((each) => isAnswer(each, action)) ?? prompts.at(0));
  const questions = [...byPrompt].map(([waiting, answers]) => ({
    key: waiting?.prompt ?? "",
    label: waiting?.label ?? "Your move",
    waiting,
    answers,
  }));
  if (!view.table.next_seats.includes(view.you ?? "")) return questions;
  const answers = actions.filter((action) => action.kind === "open" && action.usual);
  return [...questions, { key: "next", label: "Play goes on when you move", answers }];
}

/** The answer whose form should be ready, if any: the usual one, or the only one that is not a pass. @param {Question} question */
export function likelyAnswer({ waiting, answers }) {
  const usual = answers.filter((action) => action.usual);
  const likely = usual.length ? usual : answers.filter((action) => action.command.type !== "pass");
  return waiting && likely.length === 1 && asksForInput(likely[0]) ? likely[0] : null;
}
