// @ts-check
// One campaign, as one link sees it: loads what its pages need, and frames them.

import { hashOf, isShare, relabelLinks } from "./client/links.js";
import { Session } from "./client/session.js";
import { loadSystem } from "./client/system.js";
import { keepOpened } from "./client/tokens.js";
import { useTurnNotifications } from "./table/notifications.js";
import { TablePage } from "./table/page.js";
import { useLoaded } from "./ui/attempt.js";
import { h } from "./ui/dom.js";
import { loading, notice, topBar, useTitle } from "./ui/frame.js";
import { lazy } from "./ui/lazy.js";
import { useStore } from "./ui/store.js";
import { dotted, ROLES } from "./ui/words.js";
import { useEffect, useLayoutEffect, useState } from "./vendor/preact/hooks.js";

/**
 * @import { Problem } from "./client/api.js"
 * @import { Link, PageProps } from "./types.js"
 * @import { FunctionComponent } from "./vendor/preact/preact.js"
 */

const STATUS = { connecting: "Connecting…", live: "Live", resting: "Resting", reconnecting: "Reconnecting…" };

const ReplayPage = lazy(async () => (await import("./history/replay.js")).ReplayPage);
const ChartsPage = lazy(async () => (await import("./history/charts.js")).ChartsPage);
const AuditPage = lazy(async () => (await import("./history/audit.js")).AuditPage);
const SeatPage = lazy(async () => (await import("./lobby/seat.js")).SeatPage);
const OwnerPage = lazy(async () => (await import("./lobby/owner.js")).OwnerPage);
const DeadLink = lazy(async () => (await import("./lobby/dead.js")).DeadLink);

/** @param {PageProps} props @returns {Record<string, [string, FunctionComponent<PageProps>]>} */
function pagesOf({ link, session }) {
  return {
    table: [isShare(link) ? "Table" : "Play", TablePage],
    replay: ["Replay", ReplayPage],
    charts: ["Charts", ChartsPage],
    audit: ["Audit", AuditPage],
    ...(!isShare(link) && { seats: session.view.you ? ["My link", SeatPage] : ["Manage", OwnerPage] }),
  };
}

/** `seat` is whose link it was, if it had opened. @param {{link: Link, problem: Problem, seat?: string | null}} props */
function Failure(props) {
  if ([401, 404].includes(props.problem.status)) return h(DeadLink, props);
  const retry = h("button", { onclick: () => location.reload() }, "Try again");
  return notice("The table could not be loaded", h("p", { role: "alert" }, props.problem.detail), retry);
}

/** @param {PageProps & {reopen: () => void}} props */
function Frame({ reopen, ...props }) {
  const { link, system, session } = props;
  const { view, called, status, problem } = useStore(session);
  const seat = session.seat(view.you);
  const name = isShare(link) ? `Reading as ${seat?.name ?? "a spectator"}` : (seat?.name ?? "Owner");
  const holder = seat && !isShare(link) ? `${name} (${ROLES[seat.role]})` : name;
  useTitle(dotted(called && !isShare(link) && "● Your move", name, view.name));
  useTurnNotifications(session);
  useEffect(() => session.follow(), [session]);
  const labels = JSON.stringify([view.name, view.table.seats.map(({ name, role, removed }) => [name, role, removed])]);
  useLayoutEffect(() => void (isShare(link) || keepOpened(link, view.name, seat)), []);
  useLayoutEffect(() => void (isShare(link) || relabelLinks(view)), [labels]);
  // Another role sees another past, so what has been read no longer holds.
  const [role] = useState(seat?.role);
  useLayoutEffect(() => void (seat?.role !== role && reopen()), [seat?.role]);
  if (problem) return h(Failure, { link, problem, seat: view.you });

  const pages = pagesOf(props);
  const current = link.page && Object.hasOwn(pages, link.page) ? link.page : "table";
  const tabs = Object.entries(pages).map(([page, [label]]) => {
    const href = page === "table" ? hashOf(link) : hashOf(link, page);
    return h("a", { href, "aria-current": page === current ? "page" : null }, label);
  });
  return h(
    "div.page.fitted",
    { "data-system": link.system },
    topBar(
      h("div.title", h("h1", view.name), h("p", dotted(holder, system.title))),
      h("nav.tabs", { "aria-label": "Pages" }, tabs),
      h("span.connection", { role: "status", "aria-label": "Connection", "data-status": status }, STATUS[status]),
    ),
    h("div.body", { key: current }, h(pages[current][1], props)),
  );
}

/** @param {{link: Link, reopen: () => void}} props */
function Opening({ link, reopen }) {
  const { value, problem } = useLoaded(async () => {
    // First, since it says best what is wrong with a link.
    const session = await Session.open(link);
    return { session, system: await loadSystem(link.system) };
  }, []);
  if (problem) return h(Failure, { link, problem });
  return value ? h(Frame, { link, reopen, ...value }) : loading("Setting the table…");
}

/** @param {{link: Link}} props */
export function Campaign({ link }) {
  const [times, setTimes] = useState(0);
  return h(Opening, { key: times, link, reopen: () => setTimes(times + 1) });
}
