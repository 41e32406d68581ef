// @ts-check
// The web table: picks the page that the address names. docs/web-table.md is the map of these modules.

import { Campaign } from "./campaign.js";
import { ANY_SEAT, hashOf } from "./client/links.js";
import { currentLink } from "./client/moment.js";
import { h } from "./ui/dom.js";
import { ignoreRepeats } from "./ui/form.js";
import { lazy } from "./ui/lazy.js";
import { useLayoutEffect, useState } from "./vendor/preact/hooks.js";
import { render } from "./vendor/preact/preact.js";

const Lobby = lazy(async () => (await import("./lobby/lobby.js")).Lobby);
const SeatChooser = lazy(async () => (await import("./lobby/kept.js")).SeatChooser);

function App() {
  const [link, setLink] = useState(currentLink);
  const screen = link ? hashOf(link) : "lobby";
  // Not `hashchange`: two seats' replays of one version have the same address.
  useLayoutEffect(() => addEventListener("popstate", () => setLink(currentLink())), []);
  useLayoutEffect(() => void scrollTo(0, 0), [screen]);
  if (!link) return h(Lobby, {});
  return link.token === ANY_SEAT ? h(SeatChooser, { key: screen, link }) : h(Campaign, { key: screen, link });
}

ignoreRepeats();
render(h(App), /** @type {HTMLElement} */ (document.getElementById("app")));
