// @ts-check
// The form for a new campaign. Its games come from the server, and their house rules from each catalog.

import { read } from "../client/api.js";
import { hashOf, keepFounded } from "../client/links.js";
import { SeatMemory } from "../client/memory.js";
import { nameKey } from "../client/seats.js";
import { choiceField, group, switchField, textField } from "../forms/fields.js";
import { Refusal, useAttempt, useLoaded } from "../ui/attempt.js";
import { h } from "../ui/dom.js";
import { form, submitButton } from "../ui/form.js";
import { panel } from "../ui/frame.js";
import { counted, plain } from "../ui/words.js";
import { useLayoutEffect, useRef } from "../vendor/preact/hooks.js";
import { FormRefusal, faultsAt, nameFaults, ROLE_OPTIONS, refuseIfAny, useRemembered } from "./forms.js";
import { API_KEY, useFounding } from "./founding.js";

/**
 * @import { Problem } from "../client/api.js"
 * @import { Fault, GameData, Schemas } from "../types.js"
 * @typedef {Schemas["System"]} System
 * @typedef {{key: number, name: string, role: string}} Row
 * @typedef {object} Plan
 * @property {string} [system]
 * @property {string} name
 * @property {Row[]} rows
 * @property {boolean} inviting
 * @property {string} pace
 * @property {string} [consent]
 * @property {Record<string, GameData>} options
 * @typedef {{plan: Plan, system: System, change: (fields: Partial<Plan>) => void}} Planning
 */

/** @type {Plan} */
const BLANK = {
  name: "",
  rows: [
    { key: 1, name: "GM", role: "gm" },
    { key: 2, name: "", role: "player" },
    { key: 3, name: "", role: "player" },
  ],
  inviting: false,
  pace: "brisk",
  options: {},
};
const PACES = [
  { value: "brisk", label: "Brisk", hint: "Nobody is asked a question that has only one answer." },
  { value: "careful", label: "Careful", hint: "Every question that the rules allow is asked in turn." },
];
const CONSENT = [
  { value: "gm", label: "A GM" },
  { value: "table", label: "The whole table" },
];

/** A row with no name is left out. @param {Plan} plan */
const namedRows = (plan) => plan.rows.filter((row) => row.name.trim());

/** @param {Plan} plan @param {string} role */
const countOf = (plan, role) => namedRows(plan).filter((row) => row.role === role).length;

/** @param {Plan} plan @param {System} system @returns {Fault[]} */
function faultsOf(plan, { title, min_players: least }) {
  const lacks = [];
  if (!countOf(plan, "gm")) lacks.push("A campaign needs a GM. Name a seat, and give it that role.");
  if (!plan.inviting && countOf(plan, "player") < least)
    lacks.push(`${title} needs at least ${counted(least, "player")}. Name them here, or let them join by invitation.`);
  return [
    ...nameFaults("/name", plan.name.trim()),
    ...lacks.map((detail) => ({ pointer: "/seats", detail })),
    ...namedRows(plan).flatMap((row, index) => nameFaults(`/seats/${index}/name`, row.name.trim())),
  ];
}

/** @param {Plan} plan @param {System} system */
function warningsOf(plan, { title, max_players: most }) {
  const namesakes = [...Map.groupBy(namedRows(plan), (row) => nameKey(row.name)).values()];
  return [
    ...namesakes
      .filter((rows) => rows.length > 1)
      .map((rows) => `${rows.length} seats are called ${rows[0].name.trim()}. The story will not tell them apart.`),
    ...(countOf(plan, "player") > most ? [`${title} is for ${counted(most, "player")} at most.`] : []),
  ];
}

/** @param {System} system @param {boolean} checked @param {() => void} onchange */
function gameCard({ title, summary, credit, min_players: least, max_players: most }, checked, onchange) {
  const players = most > 50 ? `${least} or more players` : `${least} to ${most} players`;
  return h(
    "label.chip.game",
    h("input", { type: "radio", name: "system", "aria-label": title, checked, onchange }),
    h("span", title),
    h("small", summary),
    h("small.credit", `${players} and a GM · ${credit}`),
  );
}

/** @param {Planning & {problem: Problem | null}} props */
function SeatRows({ plan, system, change, problem }) {
  const { rows, inviting } = plan;
  const added = useRef(0);
  useLayoutEffect(() => document.getElementById(`seat${added.current}`)?.focus(), [added.current]);
  function add() {
    added.current = Math.max(added.current, ...rows.map((row) => row.key)) + 1;
    change({ rows: [...rows, { key: added.current, name: "", role: "player" }] });
  }
  /** @param {Row} row @param {number} index */
  function seatRow(row, index) {
    const [id, label] = [`seat${row.key}`, `Seat ${index + 1}`];
    const edit = (/** @type {Partial<Row>} */ fields) => change({ rows: rows.with(index, { ...row, ...fields }) });
    const remove = () => change({ rows: rows.toSpliced(index, 1) });
    return h(
      "div.row.line",
      { key: id },
      textField({
        id,
        label: `${label} name`,
        placeholder: "Name",
        value: row.name,
        set: (name) => edit({ name }),
        faults: faultsAt(problem, `/seats/${namedRows(plan).indexOf(row)}/name`),
      }),
      choiceField({
        id: `${id}-role`,
        label: `${label} role`,
        options: ROLE_OPTIONS,
        compact: true,
        value: row.role,
        set: (role) => edit({ role }),
      }),
      h("button.quiet", { type: "button", "aria-label": `Remove ${label}`, onclick: remove }, "×"),
    );
  }
  const hint = "Each gets its own link. A seat with no name is left out, and you can add more later.";
  return [
    group(
      { id: "seats", label: "Seats", hint, faults: faultsAt(problem, "/seats") },
      rows.map(seatRow),
      h("button.small", { type: "button", onclick: add }, "+ Add a seat"),
    ),
    warningsOf(plan, system).map((warning) => h("p.warning", { role: "status" }, warning)),
    switchField({
      id: "inviting",
      label: "Players will join by invitation",
      hint: "On the next page you make one link or QR code, and each types their own name.",
      value: inviting,
      set: (inviting) => change({ inviting }),
    }),
  ];
}

/** @param {Planning} props */
function HouseRules({ plan, system, change }) {
  const { value: catalog, problem } = useLoaded(() => read(`${system.id}/catalog`), []);
  /** @param {{id: string, name: string, summary: string, values: GameData[], default: GameData}} rule */
  function houseRule({ id, name, summary, values, default: usual }) {
    const set = (/** @type {GameData} */ to) => change({ options: { ...plan.options, [id]: to } });
    const field = { id: `rule-${id}`, label: name, hint: summary, value: plan.options[id] ?? usual, set };
    if (typeof usual === "boolean") return switchField(field);
    return choiceField({ ...field, options: values.map((value) => ({ value, label: plain(value) })) });
  }
  return h(
    "div.stack",
    choiceField({ id: "pace", label: "Pace", options: PACES, value: plan.pace, set: (pace) => change({ pace }) }),
    choiceField({
      id: "consent",
      label: "Who must agree to a rewind",
      options: CONSENT,
      value: plan.consent ?? system.consent,
      set: (consent) => change({ consent }),
    }),
    catalog?.options?.map(houseRule),
    h(Refusal, { problem }),
  );
}

/** @param {{systems: System[]}} props */
export function NewCampaign({ systems }) {
  const [plan, setPlan] = useRemembered(new SeatMemory("lobby", null), "campaign", BLANK);
  const [attempt, founding] = [useAttempt(), useFounding("create-key")];
  const { problem, busy } = attempt;
  const system = systems.find((each) => each.id === plan.system) ?? systems[0];
  /** @param {Partial<Plan>} fields */
  function change(fields) {
    // Its pointers count the named rows, which may now be other ones.
    if (!problem?.errors.some(({ pointer }) => pointer === API_KEY)) attempt.problem = null;
    setPlan({ ...plan, ...fields });
  }
  const choose = (/** @type {System} */ { id }) => change({ system: id, options: {}, consent: undefined });
  const onsubmit = () =>
    attempt.run(async () => {
      refuseIfAny(faultsOf(plan, system));
      const { pace, consent, options } = plan;
      const seats = namedRows(plan).map(({ name, role }) => ({ name: name.trim(), role }));
      const json = { name: plan.name.trim(), seats, pace, consent, options };
      const owner = keepFounded(await founding.post(`${system.id}/campaigns`, { json }), json.name);
      setPlan(undefined);
      location.hash = hashOf(owner, "seats");
    });
  const cards = systems.map((each) => gameCard(each, each === system, () => choose(each)));
  const beside = ["/name", "/seats", API_KEY, ...namedRows(plan).map((_, index) => `/seats/${index}/name`)];
  return panel(
    "Start a campaign",
    form(
      "form.stack",
      { onsubmit },
      group({ id: "games", label: "Game" }, h("div.games", cards)),
      textField({
        id: "campaign-name",
        label: "Campaign name",
        value: plan.name,
        set: (name) => change({ name }),
        faults: faultsAt(problem, "/name"),
      }),
      h(SeatRows, { plan, system, change, problem }),
      h("details", h("summary", "Pace and house rules"), h(HouseRules, { key: system.id, plan, system, change })),
      founding.keyField(problem),
      h(FormRefusal, { problem, beside }),
      h("div.buttons", submitButton("Create the campaign", busy)),
    ),
  );
}
