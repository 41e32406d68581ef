// @ts-check
// The table at any version, as this link's seat knew it. A narrow screen shows one pane at a time.

import { isShare, urlOf } from "../client/links.js";
import { momentHash, showMoment } from "../client/moment.js";
import { ForkForm } from "../lobby/fork.js";
import { Picture, sceneOf } from "../pictures/picture.js";
import { WaitingBanner } from "../table/waiting.js";
import { Refusal, useLoaded } from "../ui/attempt.js";
import { h } from "../ui/dom.js";
import { loading } from "../ui/frame.js";
import { CopyButton } from "../ui/sharing.js";
import { useStore } from "../ui/store.js";
import { useLayoutEffect, useMemo, useState } from "../vendor/preact/hooks.js";
import { Changes } from "./changes.js";
import { Excerpt } from "./excerpt.js";
import { Downloads, FilterBar, queryOf } from "./filters.js";
import { useGameSessions } from "./outline.js";
import { Passages, passage } from "./passages.js";
import { Past } from "./past.js";
import { Rewind } from "./rewind.js";
import { Shares } from "./shares.js";
import { Timeline } from "./timeline.js";

/**
 * @import { Link, PageProps } from "../types.js"
 * @import { FilterProps, Filters } from "./filters.js"
 * @import { Moment } from "./past.js"
 * @typedef {keyof typeof PANES} Pane
 */

const PANES = { picture: "Table", story: "Story", changes: "Changes", share: "Share", rewind: "Rewind", fork: "Fork" };
/** Browsers limit how often the address may change. In milliseconds. */
const SETTLING = 300;

/** @param {PageProps} props @returns {Pane[]} */
function panesOf({ link, session }) {
  const role = isShare(link) ? "spectator" : (session.seat(session.view.you)?.role ?? "owner");
  /** @type {Pane[]} */
  const own = role === "spectator" ? [] : [role === "owner" ? "fork" : "rewind"];
  return ["picture", "story", "changes", "share", ...own];
}

/** @param {{link: Link, version: number}} props */
function MomentLink({ link, version }) {
  const text = isShare(link) ? urlOf(link, "replay", version) : new URL(momentHash(link, version), location.href).href;
  return h(
    "section.stack",
    h("h2", `Link to version ${version}`),
    h(
      "p.muted",
      isShare(link)
        ? "Whoever has it can read all that you can."
        : "It gives no seat away: others at the table see this moment as they knew it. Anyone else needs a share link from the owner.",
    ),
    h("div.buttons.slim", h(CopyButton, { text, label: "Copy link" })),
  );
}

/** @param {PageProps & {past: Past, moment: Moment, filters: Filters, setFilters: FilterProps["setFilters"]}} props */
function Replay(props) {
  const { link, system, session, past, moment, filters, setFilters } = props;
  const { view, entry } = moment;
  const { version } = view;
  const [pane, setPane] = useState(/** @type {Pane} */ ("story"));
  const sessions = useGameSessions(session);
  const query = queryOf(filters);
  const excerpt = useStore(useMemo(() => (query ? new Excerpt(session, query) : past.log), [query]));
  const found = query ? excerpt : null;
  const search = useLoaded(async () => found?.cover(version), [found, version, session.newest]);
  const filtering = { session, view, sessions, filters, setFilters };
  const panes = panesOf(props);

  /** @param {Pane} each */
  const tab = (each) =>
    h("button", { "aria-pressed": pane === each, "data-pane": each, onclick: () => setPane(each) }, PANES[each]);
  return h(
    "main.replaying",
    { "data-version": version, "data-pane": pane, class: { abandoned: entry.undone } },
    h(WaitingBanner, { view: isShare(link) ? { ...view, you: null } : view, past: true }),
    h(Picture, { system, scene: sceneOf(system, moment) }),
    h("nav.panes", { "aria-label": "Parts of the table" }, panes.map(tab)),
    h("p.step", { tabindex: 0, role: "status", "aria-label": "This step" }, passage(entry)),
    h(
      "section.story",
      { "aria-label": "Story" },
      h(FilterBar, { ...filtering, found, failed: Boolean(search.problem) }),
      h(Refusal, { problem: search.problem }),
      h(Passages, { excerpt, sessions, version, seek: (to) => past.seek(to) }),
    ),
    pane === "changes" && h(Changes, { system, session, view }),
    // It stays, hidden, so that a new share link is not lost with a look at the story.
    h(
      "div.leaf",
      { hidden: pane !== "share" },
      panes.includes("fork") && h(Shares, { link, session, view }),
      h(MomentLink, { link, version }),
      h(Downloads, filtering),
    ),
    pane === "rewind" && h("div.leaf", h(Rewind, { link, session, moment })),
    pane === "fork" &&
      h(
        "div.leaf",
        h("p.muted", "A fork is a copy to play on from here. This campaign stays as it is."),
        h(ForkForm, { session, at: version }),
      ),
    h(Refusal, { problem: past.problem }),
    h(Timeline, { past, moment, found, sessions }),
  );
}

/** @param {PageProps} props */
export function ReplayPage(props) {
  const { link } = props;
  const session = useStore(props.session);
  const past = useStore(useState(() => new Past(session))[0]);
  const [filters, setFilters] = useState(/** @type {Filters} */ (history.state?.filters ?? {}));
  const { moment, wanted, problem } = past;
  const showAddress = () => showMoment(link, past.wanted, { filters });
  useLayoutEffect(() => {
    past.seek(link.version ?? session.view.version);
    showAddress();
  }, [link]);
  // A rewind or a retraction changes entries that are already here.
  useLayoutEffect(() => past.seek(past.wanted), [session.newest]);
  useLayoutEffect(() => {
    const timer = setTimeout(showAddress, SETTLING);
    return () => clearTimeout(timer);
  }, [link, wanted, filters]);
  if (moment) return h(Replay, { ...props, past, moment, filters, setFilters });
  return problem ? h("main.sheet", h(Refusal, { problem })) : loading("Turning back the pages…");
}
