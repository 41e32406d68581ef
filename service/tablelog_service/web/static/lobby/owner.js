// @ts-check
// The owner's page: the way to the GM's seat, invitations, seats, copies, and the campaign's end.

import { forgetLinks, urlOf } from "../client/links.js";
import { seatedAt } from "../client/seats.js";
import { replaceOwnLink } from "../client/tokens.js";
import { Refusal, useAttempt, useLoaded } from "../ui/attempt.js";
import { h } from "../ui/dom.js";
import { panel } from "../ui/frame.js";
import { saveFile } from "../ui/sharing.js";
import { useStore } from "../ui/store.js";
import { listed } from "../ui/words.js";
import { factsOf } from "./copies.js";
import { AskingButton } from "./dialogs.js";
import { ForkForm } from "./fork.js";
import { NameForm } from "./forms.js";
import { LinkToHand } from "./handing.js";
import { Invitations } from "./invitations.js";
import { PlayAs, Seats } from "./seats.js";

/**
 * @import { Session } from "../client/session.js"
 * @import { PageProps, Schemas } from "../types.js"
 */

/** @param {PageProps} props */
function ownLink({ link, session }) {
  const work = () => replaceOwnLink(link, session.view.name);
  return panel(
    "Your link, as owner",
    h("p.muted", "Save it somewhere safe: clearing this browser’s data would lose it. It sees every secret."),
    h(
      "details",
      h("summary", "Show the owner’s link"),
      h(
        LinkToHand,
        { url: urlOf(link), name: "the owner", title: "For the owner alone" },
        h(
          AskingButton,
          { label: "Replace", about: "the owner’s link", title: "Replace the owner’s link?", yes: "Replace it", work },
          h("p", "The old one stops working, wherever you have saved it. The seats keep their links."),
        ),
      ),
    ),
  );
}

/** @param {{session: Session}} props */
function ExportButton({ session: { api, view } }) {
  const attempt = useAttempt();
  const save = async () => saveFile(await api.file("/archive"), `${view.name}, version ${view.version}.jsonl`);
  return [
    h("button", { onclick: () => attempt.run(save), "aria-disabled": attempt.busy }, "Export the archive"),
    h(Refusal, { problem: attempt.problem }),
  ];
}

/** @param {Session} session */
function exportAndClose(session) {
  const { name, table } = session.view;
  const work = () => session.api.call("POST", "/close");
  return panel(
    "Export or close",
    h("p.muted", "The archive is one file with the whole history, secrets too. Any Tablelog server can import it."),
    h(
      "p.aside",
      table.closed
        ? "The campaign is closed and its dice are revealed, so the rolls made in it can be checked from the archive."
        : "If its rolls are to be checkable, close the campaign first. Until then the archive leaves out the dice’s secret seed.",
    ),
    h(
      "div.buttons",
      h(ExportButton, { session }),
      !table.closed &&
        h(
          AskingButton,
          { label: "Close the campaign", title: `Close “${name}”?`, yes: "Close it for good", work },
          h("p", "Nobody can play on, and it cannot be opened again. Everyone can still read it, and you can fork it."),
          h("p", "The dice are revealed, so anyone at the table can work out every hidden roll and draw."),
        ),
    ),
  );
}

/** Folded away, so that no button which moves or goes can leave this one under a finger. @param {Session} session @param {string} [facts] */
function deletion(session, facts) {
  const { view, api } = session;
  async function work() {
    await api.call("DELETE", "");
    forgetLinks(view.id);
    location.replace("#/");
  }
  const title = `Delete “${view.name}” for good?`;
  return h(
    "details.panel.deleting",
    h("summary", "Delete this campaign"),
    h("p", "This erases its whole history, for everyone. Its forks and exported archives stay."),
    h(
      AskingButton,
      { label: "Delete the campaign", title, yes: "Delete it for good", word: "delete", work },
      h("p.aside", facts, h("br"), `At the table: ${listed(seatedAt(view).map((seat) => seat.name))}`),
      h("p", "Nobody can bring it back, except from an archive that you exported."),
    ),
  );
}

/** @param {PageProps} props */
export function OwnerPage(props) {
  const { session } = props;
  const { view, api, memory, entries } = useStore(session);
  const { version, name, table } = view;
  const { value } = useLoaded(/** @returns {Promise<Schemas["Listed"]>} */ () => api.read("/listing"), []);
  const updated_at = entries.findLast((entry) => entry.version > (value?.version ?? 0))?.time;
  const { closed, ended } = table;
  const facts = value && factsOf({ ...value, version, closed, ended, updated_at: updated_at ?? value.updated_at });
  const gms = seatedAt(view).filter((seat) => seat.role === "gm");
  const rename = (/** @type {string} */ name) => api.call("PATCH", "", { name });
  return h(
    "main.sheet",
    panel(
      "Run the game",
      h("p.muted", "As the owner you manage the campaign, and do not play. The game is run from a GM’s seat."),
      h(
        "div.buttons",
        gms.map((seat) => h(PlayAs, { key: seat.id, ...props, seat })),
      ),
    ),
    !closed && h(Invitations, props),
    h(Seats, props),
    h(
      "div.pairs",
      panel(
        "This campaign",
        h("p.muted", facts),
        !closed &&
          h(NameForm, { memory, id: "rename", label: "Campaign name", initial: name, button: "Rename", save: rename }),
      ),
      ownLink(props),
      panel(
        "Fork",
        h(
          "p.muted",
          "A fork is a separate copy, with new links. To fork from an earlier moment, find it under Replay.",
        ),
        h(ForkForm, { session }),
      ),
      exportAndClose(session),
    ),
    deletion(session, facts),
  );
}
