// @ts-check
// The owner's list of seats: their links, names and roles.

import { hashOf, keepLink, urlOf } from "../client/links.js";
import { nameKey, seatedAt } from "../client/seats.js";
import { BRIEF, postAs, replaceLink } from "../client/tokens.js";
import { choiceField } from "../forms/fields.js";
import { Refusal } from "../ui/attempt.js";
import { h } from "../ui/dom.js";
import { panel } from "../ui/frame.js";
import { counted, ROLES } from "../ui/words.js";
import { useState } from "../vendor/preact/hooks.js";
import { AskingButton } from "./dialogs.js";
import { NameForm, ROLE_OPTIONS, useRemembered } from "./forms.js";
import { LinkToHand, loopbackWarning } from "./handing.js";
import { useSeatLink } from "./watching.js";

/**
 * @import { Session } from "../client/session.js"
 * @import { PageProps, Schemas, Seat, View } from "../types.js"
 * @typedef {PageProps & {seat: Seat}} SeatProps
 */

const ROLE_EFFECTS = {
  gm: "They will see every secret that the GMs ever had. Changing the role back cannot make them forget it.",
  player: "They will play, and see only what a player may.",
  spectator: "They will only watch and chat. Their characters stay, for a GM to hand over.",
};

/** @param {View} view @param {string} [except] */
const namesakeWarning = (view, except) => (/** @type {string} */ name) =>
  seatedAt(view).some((seat) => seat.id !== except && nameKey(seat.sharedName ?? seat.name) === nameKey(name)) &&
  `Another seat is called ${name} too. The story will not tell them apart.`;

/** @param {{session: Session, seat: Seat, label: string}} props */
export function RenameSeat({ session, seat, label }) {
  const initial = seat.sharedName ?? seat.name;
  return h(NameForm, {
    memory: session.memory,
    id: `name-${seat.id}`,
    label,
    initial,
    button: "Rename",
    enterSends: true,
    warn: namesakeWarning(session.view, seat.id),
    save: async (name) => name !== initial && session.api.call("PATCH", `/seats/${seat.id}`, { name }),
  });
}

/** @param {SeatProps & {label: string}} props */
function NewLink({ link, session, seat, label }) {
  const work = () => replaceLink(link, session.view.name, seat);
  return h(
    AskingButton,
    { label, title: `Make a new link for ${seat.name}?`, yes: "Make a new link", work },
    h("p", "The old one stops working, on every device. The seat keeps its characters and its secrets."),
  );
}

/** @param {SeatProps} props */
function SeatChanges({ session, seat }) {
  const { id, name } = seat;
  const change = (/** @type {string} */ method, json = /** @type {object | undefined} */ (undefined)) =>
    session.api.call(method, `/seats/${id}`, json);
  /** @param {Schemas["Role"]} role */
  function roleButton(role) {
    const what = role === "gm" ? "a GM" : `a ${role}`;
    const work = () => change("PATCH", { role });
    return h(
      AskingButton,
      { key: role, label: `Make ${what}`, title: `Make ${name} ${what}?`, yes: "Change the role", work },
      h("p", ROLE_EFFECTS[role]),
    );
  }
  const roles = /** @type {Schemas["Role"][]} */ (Object.keys(ROLES)).filter((role) => role !== seat.role);
  return [
    roles.map(roleButton),
    h(
      AskingButton,
      {
        label: "Remove",
        title: `Remove ${name} from the table?`,
        yes: "Remove the seat",
        work: () => change("DELETE"),
      },
      h("p", "Their link stops working, and this cannot be undone. Their characters stay, for a GM to hand over."),
    ),
  ];
}

/** @param {SeatProps} props */
function SeatCard(props) {
  const { session, seat } = props;
  const { name, role, sharedName } = seat;
  const { link, missing, problem } = useSeatLink(session, seat.id);
  const [changing, setChanging] = useState(false);
  const { closed } = session.view.table;
  const ontoggle = (/** @type {{currentTarget: HTMLDetailsElement}} */ event) => setChanging(event.currentTarget.open);
  return h(
    "article.card-of",
    { "aria-label": name },
    h("h3", name, " ", h("span.tag", ROLES[role])),
    sharedName && h("p.warning", `Another seat is called ${sharedName} too. Rename one, so that the story is clear.`),
    link &&
      h(
        LinkToHand,
        { url: urlOf(link), name, title: `For ${name} alone`, caption: "Whoever scans this plays the seat." },
        h("a.button", { href: urlOf(link), target: "_blank", rel: "noopener" }, "Open"),
      ),
    missing && h("p.muted", "This seat’s link was made on another device. If it is lost, make a new one."),
    !link && !missing && (problem ? h(Refusal, { problem }) : h("p.muted.checking", "Checking the link…")),
    h(
      "details",
      { ontoggle },
      h("summary", "Change this seat"),
      changing && [
        !closed && h(RenameSeat, { session, seat, label: `New name for ${name}` }),
        h("div.buttons", h(NewLink, { ...props, label: "New link" }), !closed && h(SeatChanges, props)),
      ],
    ),
  );
}

/** @param {PageProps} props */
function AddSeat({ link, session }) {
  const { memory, view } = session;
  const [role, set] = useRemembered(memory, "new-role", "player");
  /** @param {string} name */
  async function save(name) {
    const seat = await postAs(link, "/seats", { name, role }, BRIEF);
    keepLink({ ...link, token: seat.token }, view.name, seat);
    set(undefined);
  }
  return h(
    NameForm,
    { memory, id: "new-seat", label: "New seat’s name", button: "Add seat", save, warn: namesakeWarning(view) },
    choiceField({ id: "new-role", label: "New seat’s role", options: ROLE_OPTIONS, value: role, set }),
  );
}

/** @param {PageProps} props */
export function Seats(props) {
  const { system, session } = props;
  const seats = seatedAt(session.view);
  const { closed } = session.view.table;
  const lacking = system.min_players - seats.filter((seat) => seat.role === "player").length;
  return panel(
    "Seats",
    h("p.muted", "Give each person their own link, and nobody else’s: it is all they need to sit down."),
    !closed && lacking > 0 && h("p.aside", `${system.title} needs ${counted(lacking, "more player")} to begin.`),
    loopbackWarning(),
    h(
      "div.seats.cards-of",
      seats.map((seat) => h(SeatCard, { key: seat.id, ...props, seat })),
    ),
    !closed && h(AddSeat, props),
  );
}

/** The way to a GM's seat. @param {SeatProps} props */
export function PlayAs(props) {
  const { name, id } = props.seat;
  const { link, missing } = useSeatLink(props.session, id);
  if (missing) return h(NewLink, { ...props, label: `Make a new link for ${name}` });
  return h("a.button.primary", { href: link && hashOf(link), "aria-disabled": !link }, `Play as ${name}`);
}
