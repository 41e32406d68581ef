// @ts-check
// The web table: picks the page that the address names. ../README.md is the map of these modules.

import { Campaign } from "./campaign.js";
import { ANY_SEAT, hashOf, parseInvitation } from "./client/links.js";
import { currentLink } from "./client/moment.js";
import { h } from "./ui/dom.js";
import { ignoreRepeats } from "./ui/form.js";
import { lazy } from "./ui/lazy.js";
import { useLayoutEffect, useState } from "./vendor/preact/hooks.js";
import { render } from "./vendor/preact/preact.js";

const Lobby = lazy(async () => (await import("./lobby/lobby.js")).Lobby);
const SeatChooser = lazy(async () => (await import("./lobby/kept.js")).SeatChooser);
const JoinPage = lazy(async () => (await import("./lobby/join.js")).JoinPage);
const CutLink = lazy(async () => (await import("./lobby/dead.js")).CutLink);

const currentAddress = () => ({ hash: location.hash, link: currentLink() });

function App() {
  const [{ hash, link }, setAddress] = useState(currentAddress);
  const invitation = parseInvitation(hash);
  const screen = link && !invitation ? hashOf(link) : hash;
  // Not `hashchange`: two seats' replays of one version have the same address.
  useLayoutEffect(() => addEventListener("popstate", () => setAddress(currentAddress())), []);
  useLayoutEffect(() => void scrollTo(0, 0), [screen]);
  if (invitation) return h(JoinPage, { key: screen, invitation });
  if (!link) return h(/^#\/./.test(hash) ? CutLink : Lobby, {});
  return link.token === ANY_SEAT ? h(SeatChooser, { key: screen, link }) : h(Campaign, { key: screen, link });
}

ignoreRepeats();
render(h(App), /** @type {HTMLElement} */ (document.getElementById("app")));
