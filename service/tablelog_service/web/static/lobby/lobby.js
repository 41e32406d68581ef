// @ts-check
// The first page: the tables that this browser knows, a new campaign, or one from an archive.

import { read } from "../client/api.js";
import { Refusal, useLoaded } from "../ui/attempt.js";
import { h } from "../ui/dom.js";
import { topBar, wordmark } from "../ui/frame.js";
import { ArchiveImport } from "./archive.js";
import { NewCampaign } from "./create.js";
import { KeptTables } from "./kept.js";

export function Lobby() {
  const { value, problem } = useLoaded(() => read("systems"), []);
  return h(
    "div.page",
    topBar(wordmark(), h("nav.tabs.short", h("a", { href: "docs" }, "API reference"))),
    h(
      "main.sheet",
      h(
        "header.welcome",
        h("h1", "Pull up a chair."),
        h("p", "Tablelog keeps the rules, rolls the dice, guards the secrets and remembers every move."),
      ),
      h(Refusal, { problem }),
      h(KeptTables, { systems: value?.systems ?? [] }),
      value && [h(NewCampaign, { systems: value.systems }), h(ArchiveImport, {})],
    ),
  );
}
