// @ts-check
// The owner's share links: each lets anyone read the campaign with one seat's eyes, or a spectator's.

import { urlOf } from "../client/links.js";
import { choiceField, switchField } from "../forms/fields.js";
import { AskingButton } from "../lobby/dialogs.js";
import { Refusal, useAttempt, useLoaded } from "../ui/attempt.js";
import { h } from "../ui/dom.js";
import { form, submitButton } from "../ui/form.js";
import { CopyButton, QrCode } from "../ui/sharing.js";
import { dotted, ROLES, when } from "../ui/words.js";
import { useLayoutEffect, useRef, useState } from "../vendor/preact/hooks.js";

/**
 * @import { Session } from "../client/session.js"
 * @import { Link, Schemas, View } from "../types.js"
 */

const PUBLIC = "public";

/** @param {Session} session @param {string} perspective */
function eyesOf(session, perspective) {
  const seat = session.seat(perspective);
  if (seat) return `${seat.name} (${ROLES[seat.role]})`;
  return perspective === PUBLIC ? "A spectator" : "The GM";
}

/** @param {{session: Session, view: View, onmade: (share: Schemas["ShareWithToken"]) => void}} props */
function ShareForm({ session, view, onmade }) {
  const [chosen, setChosen] = useState(PUBLIC);
  const [follows, setFollows] = useState(false);
  const [whispers, setWhispers] = useState(false);
  const attempt = useAttempt();
  const seats = (follows ? session.view : view).table.seats.map(({ id }) => id);
  const perspective = seats.includes(chosen) ? chosen : PUBLIC;
  const isSeat = perspective !== PUBLIC;
  async function make() {
    const wanted = { perspective, until: follows ? null : view.version, whispers: isSeat && whispers };
    onmade(await session.api.call("POST", "/shares", wanted));
    setChosen(PUBLIC);
    setWhispers(false);
  }
  const secrets = `Whoever has the link sees the secrets of ${eyesOf(session, perspective)}`;
  return form(
    "form.stack",
    { "aria-label": "New share link", onsubmit: () => attempt.run(make) },
    choiceField({
      id: "share-eyes",
      label: "Whose eyes",
      options: [PUBLIC, ...seats].map((value) => ({ value, label: eyesOf(session, value) })),
      value: perspective,
      set: setChosen,
      compact: true,
    }),
    choiceField({
      id: "share-until",
      label: "How far",
      options: [
        { value: false, label: `Up to version ${view.version}` },
        { value: true, label: "Follows play" },
      ],
      value: follows,
      set: setFollows,
    }),
    isSeat &&
      switchField({ id: "share-whispers", label: "Show their whispers too", value: whispers, set: setWhispers }),
    isSeat && h("p.warning", secrets, follows ? ", now and as play goes on." : "."),
    h(Refusal, { problem: attempt.problem }),
    h("div.buttons", submitButton("Make a share link", attempt.busy)),
  );
}

/** @param {{url: string}} props */
function NewLink({ url }) {
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => box.current?.scrollIntoView({ block: "nearest" }), []);
  return h(
    "div.made",
    { ref: box },
    h("p", "Copy it now. It is shown only once."),
    h("input", { readonly: true, value: url, "aria-label": "Share link" }),
    h("div.buttons", h(CopyButton, { text: url, label: "Copy share link" })),
    h("details", h("summary", "QR code"), h(QrCode, { text: url, label: "QR code of the share link" })),
  );
}

/** @param {{session: Session, share: Schemas["Share"], url?: string, onwithdrawn: () => void}} props */
function ShareRow({ session, share, url, onwithdrawn }) {
  const { id, perspective, until, whispers, created_at: made } = share;
  const what = dotted(
    eyesOf(session, perspective),
    until ? `up to version ${until}` : "follows play",
    whispers && "whispers",
  );
  async function work() {
    await session.api.call("DELETE", `/shares/${id}`);
    onwithdrawn();
  }
  const question = { label: "Withdraw", about: what, title: "Withdraw this link?", yes: "Withdraw it", work };
  return h(
    "li",
    h("p", h("b", what), h("small.muted", `Made ${when(made)}`)),
    h(AskingButton, question, h("p", "It stops working at once, for everyone who has it.")),
    url && h(NewLink, { url }),
  );
}

/** `view` is the version that a new link may end at. @param {{link: Link, session: Session, view: View}} props */
export function Shares({ link, session, view }) {
  // The server shows a token once, so the links that were made here are kept by their shares' ids.
  const [urls, setUrls] = useState(/** @type {Record<string, string>} */ ({}));
  const { value, problem } = useLoaded(() => session.api.read("/shares"), [urls]);
  /** @type {Schemas["Share"][]} */
  const shares = value?.shares ?? [];
  /** @param {Schemas["ShareWithToken"]} share */
  const onmade = ({ id, token }) => setUrls((old) => ({ ...old, [id]: urlOf({ ...link, token }, "replay") }));
  const onwithdrawn = () => setUrls((old) => ({ ...old }));
  return h(
    "section.stack",
    h("h2", "Share links"),
    h("p.muted", "Anyone who has one can read and replay the campaign, and change nothing."),
    h(ShareForm, { session, view, onmade }),
    h(Refusal, { problem }),
    h(
      "ul.shares",
      { "aria-label": "Share links" },
      shares
        .toReversed()
        .map((share) => h(ShareRow, { key: share.id, session, share, url: urls[share.id], onwithdrawn })),
    ),
  );
}
