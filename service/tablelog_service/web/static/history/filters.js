// @ts-check
// Narrowing the story to some words, one character or one game session, and saving what is left.

import { choiceField, switchField, textField } from "../forms/fields.js";
import { Refusal, useAttempt } from "../ui/attempt.js";
import { h } from "../ui/dom.js";
import { form } from "../ui/form.js";
import { saveFile } from "../ui/sharing.js";
import { counted, dotted } from "../ui/words.js";
import { useEffect, useState } from "../vendor/preact/hooks.js";
import { spanAt } from "./outline.js";

/**
 * @import { Session } from "../client/session.js"
 * @import { View } from "../types.js"
 * @import { Excerpt } from "./excerpt.js"
 * @import { GameSession } from "./outline.js"
 * @typedef {{id: string, name: string}} Character
 * @typedef {{q?: string, character?: Character, session?: {number: number, title: string}}} Filters
 * @typedef {{session: Session, view: View, sessions: GameSession[], filters: Filters, setFilters: (to: Filters) => void}} FilterProps
 */

/** How long typing must stop before the search is sent, in milliseconds. */
const TYPING = 350;

/** @param {Filters} filters */
export function queryOf({ q, character, session }) {
  const given = Object.entries({ q, character: character?.id, session: session?.number }).filter(([, value]) => value);
  return String(new URLSearchParams(given.map(([name, value]) => [name, String(value)])));
}

/** @param {Filters} filters */
const described = ({ q, character, session }) => dotted(q && `“${q}”`, character?.name, session?.title);

/** Someone who has left the game can be chosen at a version where they were in it. @param {FilterProps} props */
function charactersOf({ session, view, filters }) {
  /** @type {Character[]} */
  const all = [filters.character, view.game.characters, session.view.game.characters].flat().filter(Boolean);
  const byId = new Map(all.map(({ id, name }) => [id, { id, name }]));
  return [...byId.values()].sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
}

/** @param {FilterProps} props @param {string} id */
function sessionSwitch({ view, sessions, filters, setFilters }, id) {
  const chosen = filters.session ?? spanAt(sessions, view.version);
  if (!chosen || sessions.length < 2) return null;
  const { number, title } = chosen;
  const set = (/** @type {boolean} */ only) =>
    setFilters({ ...filters, session: only ? { number, title } : undefined });
  return switchField({ id, label: `Only ${title}`, value: Boolean(filters.session), set });
}

/** @param {{session: Session, path: string, extension: string, label: string}} props */
function Download({ session, path, extension, label }) {
  const attempt = useAttempt();
  const save = async () => saveFile(await session.api.file(path), `${session.view.name}.${extension}`);
  return [
    h("button.small", { onclick: () => attempt.run(save), "aria-disabled": attempt.busy }, label),
    h(Refusal, { problem: attempt.problem }),
  ];
}

/** @param {FilterProps} props */
const csvButton = ({ session, filters }) =>
  h(Download, { session, path: `/events?format=csv&${queryOf(filters)}`, extension: "csv", label: "Download CSV" });

/** @param {Excerpt} found */
function tally({ entries, readAt, hasEarlier, hasLater }) {
  if (!readAt) return "Searching…";
  if (hasEarlier || hasLater) return `At least ${counted(entries.length, "match", "matches")}`;
  return entries.length ? counted(entries.length, "match", "matches") : "No matches";
}

/** @param {FilterProps & {found: Excerpt | null, failed: boolean}} props */
export function FilterBar(props) {
  const { filters, setFilters, found, failed } = props;
  const [typed, setTyped] = useState(filters.q ?? "");
  const search = () => setFilters({ ...filters, q: typed.trim() });
  useEffect(() => {
    if (typed.trim() === (filters.q ?? "")) return;
    const timer = setTimeout(search, TYPING);
    return () => clearTimeout(timer);
  }, [typed, filters]);
  function clear() {
    setTyped("");
    setFilters({});
  }

  const characters = charactersOf(props);
  const label = "Search the story";
  const follow = choiceField({
    id: "follow",
    label: "Follow a character",
    options: [
      { value: "", label: "Follow everyone" },
      ...characters.map(({ id, name }) => ({ value: id, label: name })),
    ],
    value: filters.character?.id ?? "",
    set: (id) => setFilters({ ...filters, character: characters.find((each) => each.id === id) }),
    compact: true,
  });
  return h(
    "div.filters",
    form(
      "form.unlabelled",
      { role: "search", onsubmit: search, enterSends: true },
      textField({ id: "search", type: "search", label, placeholder: label, value: typed, set: setTyped }),
      characters.length > 0 && follow,
    ),
    found &&
      h(
        "div.buttons",
        h("b", { role: "status" }, !failed && tally(found)),
        csvButton(props),
        h("button.small", { onclick: clear }, "Clear"),
      ),
    found && sessionSwitch(props, "find-in-session"),
  );
}

/** @param {FilterProps} props */
export function Downloads(props) {
  const { session, filters } = props;
  const path = `/chronicle?format=html&${queryOf({ ...filters, q: "" })}`;
  const narrowed = described(filters);
  return h(
    "section.stack",
    h("h2", "Download"),
    h(
      "p.muted",
      "The chronicle is the story as a page to read, and the CSV is a spreadsheet of every event. ",
      "Both hold the secrets that you can see.",
    ),
    sessionSwitch(props, "save-session"),
    narrowed && h("p", `Narrowed to ${narrowed}.`, filters.q && " The search narrows only the CSV."),
    h("div.buttons", h(Download, { session, path, extension: "html", label: "Save chronicle" }), csvButton(props)),
  );
}
