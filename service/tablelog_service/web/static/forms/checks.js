// @ts-check
// Asks the server about a sheet as it is typed, and shows what it has spent.

import { Problem } from "../client/api.js";
import { h } from "../ui/dom.js";
import { useEffect, useState } from "../vendor/preact/hooks.js";

/**
 * @import { Session } from "../client/session.js"
 * @import { Command, Fault, Schemas } from "../types.js"
 * @import { Draft } from "./draft.js"
 * @typedef {object} Report What the server said of a command.
 * @property {Command} command
 * @property {boolean} ok
 * @property {string} detail
 * @property {Fault[]} errors
 * @property {Schemas["Budget"][]} budgets
 * @property {Schemas["FieldChoices"][]} choices
 */

const TYPING_PAUSE = 250;
const RETRY_PAUSE = 2000;

/** @param {Session} session @param {Command} command @returns {Promise<Report>} */
async function check(session, command) {
  try {
    /** @type {Schemas["CheckResult"]} */
    const { ok, problem, budgets = [], choices = [] } = await session.api.call("POST", "/checks", command);
    return { command, ok, detail: problem?.detail ?? "", errors: problem?.errors ?? [], budgets, choices };
  } catch (problem) {
    if (!(problem instanceof Problem) || problem.passing) throw problem;
    const { detail, errors, budgets, choices } = problem;
    return { command, ok: false, detail, errors, budgets, choices };
  }
}

/** @param {Draft} draft */
export const hasSheet = ({ action }) => Object.values(action.inputs).some((input) => input.kind === "form");

/** The last report stays until the next comes, and a late one is dropped. @param {Session} session @param {Draft} draft */
export function useReport(session, draft) {
  const [report, setReport] = useState(/** @type {Report | null} */ (null));
  const command = hasSheet(draft) && draft.offered ? draft.command : null;
  useEffect(() => {
    if (!command) return;
    let wanted = true;
    const ask = () =>
      check(session, command).then(
        (reply) => wanted && setReport(reply),
        (problem) => {
          if (!(problem instanceof Problem)) throw problem;
          if (wanted) timer = setTimeout(ask, Math.max(RETRY_PAUSE, problem.retryAfter));
        },
      );
    let timer = setTimeout(ask, report ? TYPING_PAUSE : 0);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [JSON.stringify(command), command && session.view.version]);
  return report;
}

/** @param {Report | null} report @param {string} pointer */
export function choicesAt(report, pointer) {
  const steps = pointer.split("/");
  return report?.choices.find((each) => {
    const pattern = each.pointer.split("/");
    return pattern.length === steps.length && pattern.every((step, index) => [steps[index], "*"].includes(step));
  });
}

/** @param {Schemas["Budget"]} budget */
function budgetItem({ label, spent, allowed, enforced }) {
  const over = spent > allowed;
  return h(
    "li",
    { key: label, class: { over, guide: !enforced, spent: spent === allowed } },
    `${label} `,
    h("b", `${spent}/${allowed}`),
    over && (enforced ? " over" : " (ask the GM)"),
  );
}

/** @param {Report | null} report */
export const budgetList = (report) =>
  Boolean(report?.budgets.length) && h("ul.budgets", { "aria-label": "Budgets" }, report?.budgets.map(budgetItem));

/** Whether the form would be accepted. A reason that belongs to no field is told here. @param {Report | null} report @param {Draft} draft */
export function progress(report, draft) {
  if (!report) return null;
  const isUnfinished = report.errors.length > 0 || draft.lacks.length > 0 || draft.problem;
  const words = isUnfinished ? "Not ready yet" : report.ok ? "Ready to send" : report.detail;
  return h("small.progress", { "aria-live": "polite", class: { ready: report.ok && !isUnfinished } }, words);
}

/** A sheet shows each fault beside its field, so its refusal tells only the first. @param {Problem | null} problem */
export function briefly(problem) {
  if (!problem || problem.errors.length < 2) return problem;
  const [first, ...rest] = problem.errors;
  const detail = `${first.detail} ${rest.length} more ${rest.length === 1 ? "is" : "are"} marked above.`;
  return new Problem(problem.status, { code: problem.code, detail, errors: [{ ...first, detail }] });
}
