// The links that this browser has kept.

import { forgetLinks, hashOf, keptLinks, parseLink } from "../client/links.js";
import { textField } from "../forms/fields.js";
import { h } from "../ui/dom.js";
import { form } from "../ui/form.js";
import { useLayoutEffect, useState } from "../vendor/preact/hooks.js";
import { notice, panel } from "../ui/frame.js";

export function KeptTables({ systems }) {
  const table = ([id, links]) => {
    const [{ campaign, system }] = links;
    const onclick = () =>
      confirm(`Forget this browser’s links to “${campaign}”? The campaign stays.`) &&
      forgetLinks((link) => link.id === id);
    return h(
      "li",
      { key: id },
      h("div", h("h3", campaign), h("p.muted", systems.find((each) => each.id === system)?.title)),
      h(
        "div.buttons",
        links.map((link) => h("a.button.small", { href: link.seat ? hashOf(link) : hashOf(link, "seats") }, link.name)),
      ),
      h("button.quiet.small", { onclick, "aria-label": `Forget ${campaign}` }, "Forget"),
    );
  };
  const tables = [...Map.groupBy(keptLinks(), (link) => link.id)];
  return tables.length > 0 && panel("Your tables", h("ul.kept", tables.map(table)));
}

/** A version's link holds no token, so that passing it round gives no seat away. It opens with the reader's own. */
export function SeatChooser({ link }) {
  const kept = keptLinks(link.id);
  const [pasted, setPasted] = useState("");
  const [faults, setFaults] = useState([]);
  const as = (seat) => hashOf(seat, link.page, link.version ?? "");
  useLayoutEffect(() => void (kept.length === 1 && location.replace(as(kept[0]))), []);
  function onsubmit() {
    const seat = parseLink(pasted);
    if (seat?.id === link.id) location.replace(as(seat));
    else setFaults(["That is not a join link of this campaign."]);
  }
  if (kept.length === 1) return null;
  return notice(
    "Whose eyes?",
    h("p", "This link shows a moment of a campaign as your own seat knew it."),
    h(
      "div.buttons",
      kept.map((seat) => h("a.button", { href: as(seat) }, seat.name)),
    ),
    form(
      "form.stack",
      { onsubmit, enterSends: true },
      textField({ id: "pasted", label: "Your join link", min: 1, faults, value: pasted, set: setPasted }),
      h("div.buttons", h("button.primary", "Open")),
    ),
  );
}
