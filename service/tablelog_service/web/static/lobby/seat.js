// @ts-check
// A seat's own page: its link, its name, leaving, and for a GM the invitations.

import { forgetLinks, urlOf } from "../client/links.js";
import { replaceOwnLink } from "../client/tokens.js";
import { h } from "../ui/dom.js";
import { panel } from "../ui/frame.js";
import { useStore } from "../ui/store.js";
import { AskingButton } from "./dialogs.js";
import { LinkToHand, loopbackWarning } from "./handing.js";
import { Invitations } from "./invitations.js";
import { RenameSeat } from "./seats.js";

/** @param {import("../types.js").PageProps} props */
export function SeatPage(props) {
  const { link, session } = props;
  const { view, api } = useStore(session);
  const seat = session.seat(view.you);
  if (!seat) return null;
  const isOpen = !view.table.closed;
  async function leave() {
    await api.call("DELETE", `/seats/${view.you}`);
    forgetLinks(link.id, link.token);
    location.replace("#/");
  }
  const replace = () => replaceOwnLink(link, view.name, seat);
  return h(
    "main.sheet.narrow",
    panel(
      "Your link",
      h(
        "p.muted",
        "Open it on another device to play there too. Whoever has it plays your seat and sees your secrets.",
      ),
      h(
        LinkToHand,
        {
          url: urlOf(link),
          name: "your seat",
          title: `For ${seat.name} alone`,
          caption: "Scan it with your own phone.",
        },
        h(
          AskingButton,
          { label: "Replace", title: "Replace your link?", yes: "Replace it", work: replace },
          h("p", "Do this if someone else has seen it. The old one stops working, on your other devices too."),
        ),
      ),
      loopbackWarning(),
    ),
    isOpen && [
      seat.role === "gm" && h(Invitations, props),
      panel("Your name", h(RenameSeat, { session, seat, label: "Your name at the table" })),
      panel(
        "Leaving",
        seat.role !== "spectator" &&
          h("p.muted", "To miss a session you need not leave: say that you are away, under Play."),
        h(
          AskingButton,
          { label: "Leave the table", title: `Leave “${view.name}” for good?`, yes: "Leave for good", work: leave },
          h("p", "Your link stops working, and this cannot be undone. Your characters stay, for a GM to hand over."),
        ),
      ),
    ],
  );
}
