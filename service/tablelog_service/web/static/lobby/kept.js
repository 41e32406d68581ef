// @ts-check
// The links that this browser has kept.

import { CampaignApi } from "../client/api.js";
import { forgetLinks, hashOf, homeOf, keptLinks, parseLink, urlOf, useKeptLinks } from "../client/links.js";
import { isBeingReplaced } from "../client/tokens.js";
import { textField } from "../forms/fields.js";
import { useLoaded } from "../ui/attempt.js";
import { h } from "../ui/dom.js";
import { form, submitButton } from "../ui/form.js";
import { notice, panel } from "../ui/frame.js";
import { dotted } from "../ui/words.js";
import { useLayoutEffect, useState } from "../vendor/preact/hooks.js";
import { factsOf } from "./copies.js";
import { AskingButton } from "./dialogs.js";
import { LinkToHand } from "./handing.js";

/**
 * @import { KeptLink } from "../client/links.js"
 * @import { Link, Schemas } from "../types.js"
 */

const ORDER = ["owner", "gm", "player", "spectator"];

/** @type {Record<string, string>} */
const TROUBLES = {
  "unknown-campaign": "No longer on this server",
  "wrong-token": "The owner’s link has been replaced",
  "system-not-installed": "Its game is not installed on this server",
};

/** @param {KeptLink[]} links @param {(link: KeptLink) => string} to */
export function linkButtons(links, to = homeOf) {
  const sorted = links.toSorted((a, b) => ORDER.indexOf(a.role) - ORDER.indexOf(b.role));
  return h(
    "div.buttons",
    sorted.map((link) => h("a.button", { href: to(link) }, link.name)),
  );
}

/** @param {KeptLink} owner */
function ownersWarning(owner) {
  return [
    h(
      "p.warning",
      h("strong", "This may be the only owner’s link. "),
      "Without it you cannot replace a lost link, export the campaign or delete it. To keep the campaign, save this link somewhere safe first.",
    ),
    h(LinkToHand, { url: urlOf(owner), name: "the owner", title: "The owner’s link" }),
  ];
}

/** @param {{links: KeptLink[], game?: string}} props */
function KeptTable({ links, game }) {
  const [{ id, campaign }] = links;
  const owner = links.find((link) => !link.seat);
  const { value, problem } = useLoaded(
    /** @returns {Promise<Schemas["Listed"] | undefined>} */
    async () => owner && new CampaignApi(owner).call("GET", "/listing"),
    [owner?.token],
  );
  const name = value?.name ?? campaign;
  const facts = dotted(game, problem ? TROUBLES[problem.code] : value && factsOf(value));
  const isDead = ["unknown-campaign", "wrong-token"].includes(problem?.code ?? "");
  const atStake = owner && (!isDead || isBeingReplaced(owner)) ? owner : undefined;
  return h(
    "li",
    h("div", h("h3", name), h("p.muted", facts)),
    linkButtons(links),
    h(
      AskingButton,
      {
        label: "Forget",
        about: name,
        title: `Forget “${name}”?`,
        yes: "Forget it",
        word: atStake && "forget",
        work: () => forgetLinks(id),
      },
      h("p.muted", facts),
      h("p", "Its links and unsent drafts go from this browser. Nothing changes on the server."),
      atStake ? ownersWarning(atStake) : !isDead && h("p", "To come back you will need your link again."),
    ),
  );
}

/** @param {{systems: Schemas["System"][]}} props */
export function KeptTables({ systems }) {
  const tables = [...Map.groupBy(useKeptLinks(), (link) => link.id)].map(([id, links]) =>
    h(KeptTable, { key: id, links, game: systems.find((each) => each.id === links[0].system)?.title }),
  );
  return tables.length ? panel("Your tables", h("ul.kept", tables)) : null;
}

/**
 * A version's link holds no token, so that passing it round gives no seat away. It opens with the reader's own.
 * @param {{link: Link}} props
 */
export function SeatChooser({ link }) {
  const kept = keptLinks(link.id);
  const [pasted, setPasted] = useState("");
  const [faults, setFaults] = useState(/** @type {string[]} */ ([]));
  const as = (/** @type {Link} */ seat) => hashOf(seat, link.page, link.version);
  useLayoutEffect(() => void (kept.length === 1 && location.replace(as(kept[0]))), []);
  function onsubmit() {
    const seat = parseLink(pasted);
    if (seat?.id === link.id && !["join", link.token].includes(seat.token)) location.replace(as(seat));
    else setFaults(["That is not the link of a seat in this campaign."]);
  }
  if (kept.length === 1) return null;
  return notice(
    "Whose eyes?",
    h("p", "This link shows a moment of a campaign as your own seat knew it."),
    kept.length > 0 && linkButtons(kept, as),
    form(
      "form.stack",
      { onsubmit, enterSends: true },
      textField({ id: "pasted", label: "Your join link", min: 1, faults, value: pasted, set: setPasted }),
      h("div.buttons", submitButton("Open", false)),
    ),
  );
}
