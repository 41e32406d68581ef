// @ts-check
// One link for a whole room: making, showing and withdrawing invitations. For the owner and the GMs.

import { invitationUrl } from "../client/links.js";
import { seatedAt } from "../client/seats.js";
import { choiceField, integerField } from "../forms/fields.js";
import { Refusal, useAttempt, useLoaded } from "../ui/attempt.js";
import { h } from "../ui/dom.js";
import { form, submitButton } from "../ui/form.js";
import { panel } from "../ui/frame.js";
import { counted, dotted, listed, ROLES, when } from "../ui/words.js";
import { useLayoutEffect, useRef, useState } from "../vendor/preact/hooks.js";
import { AskingButton } from "./dialogs.js";
import { FormRefusal, faultsAt, ROLE_OPTIONS, refuseIfAny, useRemembered } from "./forms.js";
import { LinkToHand, loopbackWarning } from "./handing.js";
import { useLastEvent } from "./watching.js";

/**
 * @import { Session } from "../client/session.js"
 * @import { PageProps, Schemas } from "../types.js"
 */

const MOST_USES = 1024;
const MOST_NAMES = 12;
const [HOUR, DAY] = [3600, 86_400];
const LIFETIMES = [
  { value: HOUR, label: "An hour" },
  { value: DAY, label: "A day" },
  { value: 7 * DAY, label: "A week" },
  { value: 30 * DAY, label: "30 days" },
  { value: 366 * DAY, label: "A year" },
];
const INVITED = { gm: "GMs", player: "Players", spectator: "Spectators" };
/** The events after which the list of invitations may differ. */
const CHANGES = ["invitation-created", "invitation-withdrawn", "seat-added", "seat-removed", "seat-role-changed"];

/** @param {{session: Session, invitation: Schemas["Invitation"], code?: string, isNew: boolean}} props */
function Invitation({ session, invitation, code, isNew }) {
  const ref = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => void (isNew && ref.current?.scrollIntoView({ block: "nearest" })), [isNew]);
  const { view, api } = session;
  const { id, role, used, uses, expires_at, invited_by } = invitation;
  const joined = `${used} of ${uses} joined`;
  const names = seatedAt(view).map((seat) => seat.name);
  const present =
    names.length > MOST_NAMES ? [...names.slice(-MOST_NAMES), `${names.length - MOST_NAMES} more`] : names;
  const withdraw =
    (role !== "gm" || !view.you) &&
    h(
      AskingButton,
      {
        label: "Withdraw",
        title: "Withdraw this invitation?",
        yes: "Withdraw it",
        work: () => api.call("DELETE", `/invitations/${id}`),
      },
      h("p", "Its link and QR code stop working. Those who have joined keep their seats."),
    );
  const maker = invited_by === view.you ? null : `Made by ${session.seat(invited_by)?.name ?? "the owner"}`;
  return h(
    "li.card-of",
    { ref },
    h("h3", INVITED[role], " ", h("span.tag", joined)),
    h("p.muted", dotted(`Works until ${when(expires_at)}`, maker)),
    code
      ? h(
          LinkToHand,
          {
            url: invitationUrl({ system: view.system, id: view.id, code }),
            name: `new ${role === "gm" ? INVITED.gm : INVITED[role].toLowerCase()}`,
            title: `Scan to join “${view.name}”`,
            caption: dotted(joined, `At the table: ${listed(present)}`),
          },
          withdraw,
        )
      : [h("p.muted", "Only the browser that made it can show its link."), h("div.buttons", withdraw)],
  );
}

/** @param {PageProps & {keep: (made: Schemas["InvitationWithCode"]) => void}} props */
function NewInvitation({ session, system, keep }) {
  const { view, api, memory } = session;
  const free = system.max_players - seatedAt(view).filter((seat) => seat.role === "player").length;
  const usual = {
    role: "player",
    uses: /** @type {number | null} */ (Math.max(1, Math.min(free, 20))),
    expires_in: 7 * DAY,
  };
  const [wanted, setWanted] = useRemembered(memory, "invitation", usual);
  const { role, uses, expires_in } = wanted;
  const attempt = useAttempt();
  const onsubmit = () =>
    attempt.run(async () => {
      if (!(uses && Number.isInteger(uses) && uses > 0 && uses <= MOST_USES))
        refuseIfAny([{ pointer: "/uses", detail: `Type a whole number from 1 to ${MOST_USES}.` }]);
      keep(await api.call("POST", "/invitations", wanted));
      setWanted(undefined);
    });
  return form(
    "form.stack",
    { onsubmit, novalidate: true },
    h(
      "div.fields.inviting",
      choiceField({
        id: "invited-role",
        label: "Join as",
        options: ROLE_OPTIONS.filter(({ value }) => value !== "gm" || !view.you),
        compact: true,
        value: role,
        set: (role) => setWanted({ ...wanted, role, uses: role === "gm" ? 1 : uses }),
      }),
      integerField({
        id: "invited-uses",
        label: "How many",
        min: 1,
        max: MOST_USES,
        value: uses,
        set: (uses) => setWanted({ ...wanted, uses }),
        faults: faultsAt(attempt.problem, "/uses"),
      }),
      choiceField({
        id: "invited-for",
        label: "Works for",
        options: LIFETIMES,
        compact: true,
        value: expires_in,
        set: (expires_in) => setWanted({ ...wanted, expires_in }),
      }),
    ),
    role === "gm" && h("p.warning", `Whoever joins as a ${ROLES.gm} sees every secret that the GMs ever had.`),
    role === "player" &&
      (uses ?? 0) > free &&
      h("p.warning", `${system.title} is for ${counted(system.max_players, "player")} at most.`),
    h(FormRefusal, { problem: attempt.problem, beside: ["/uses"] }),
    h("div.buttons", submitButton("Make an invitation", attempt.busy)),
  );
}

/** @param {PageProps} props */
export function Invitations(props) {
  const { session } = props;
  // The server shows a code once.
  const [codes, setCodes] = useRemembered(session.memory, "codes", /** @type {Record<string, string>} */ ({}));
  const [newest, setNewest] = useState("");
  const changed = useLastEvent(session, ({ type }) => CHANGES.includes(type));
  const { value, problem } = useLoaded(
    /** @returns {Promise<Schemas["InvitationList"]>} */ () => session.api.read("/invitations"),
    [changed, newest],
  );
  /** @param {Schemas["InvitationWithCode"]} made */
  function keep({ id, code }) {
    setCodes({ ...session.memory.get("codes", {}), [id]: code });
    setNewest(id);
  }
  const open = (value?.invitations ?? []).map((invitation) =>
    h(Invitation, {
      key: invitation.id,
      session,
      invitation,
      code: codes[invitation.id],
      isNew: invitation.id === newest,
    }),
  );
  return panel(
    "Invite people",
    h("p.muted", "One link or QR code for the whole room. Each person types a name, and gets a seat of their own."),
    h(NewInvitation, { ...props, keep }),
    h(Refusal, { problem }),
    open.length > 0 && [h("ul.cards-of", { "aria-label": "Open invitations" }, open.toReversed()), loopbackWarning()],
  );
}
