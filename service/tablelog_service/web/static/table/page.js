// @ts-check
// The table in play: the picture, the moves and the story. A narrow screen shows them one at a time.

import { hashOf, isShare, keptLinks } from "../client/links.js";
import { Picture, sceneOf } from "../pictures/picture.js";
import { h } from "../ui/dom.js";
import { useStore } from "../ui/store.js";
import { useLayoutEffect, useRef, useState } from "../vendor/preact/hooks.js";
import { Controls } from "./controls.js";
import { AimBar, isAside } from "./decision.js";
import { Moves } from "./moves.js";
import { News } from "./news.js";
import { Story } from "./story.js";
import { Talk } from "./talk.js";
import { WaitingBanner } from "./waiting.js";

/**
 * @import { Session } from "../client/session.js"
 * @import { Link, PageProps } from "../types.js"
 * @typedef {keyof typeof PANES} Pane
 */

const PANES = { picture: "Table", controls: "Moves", story: "Story" };

/** @param {{session: Session, plays: boolean, pane: Pane, show: (pane: Pane) => void}} props */
function PaneTabs({ session, plays, pane, show }) {
  const { view, entries, called } = session;
  const readUpTo = useRef(view.version);
  if (pane === "story") readUpTo.current = view.version;
  const isUnread = entries.some(({ version, events }) => version > readUpTo.current && events[0].data.type === "said");
  const marked = { picture: false, controls: called, story: isUnread };
  const panes = /** @type {Pane[]} */ (Object.keys(PANES)).filter((each) => plays || each !== "controls");
  /** @param {Pane} each */
  const tab = (each) =>
    h(
      "button",
      { "aria-pressed": pane === each, "data-pane": each, class: { marked: marked[each] }, onclick: () => show(each) },
      PANES[each],
    );
  return h("nav.panes", { "aria-label": "Parts of the table" }, panes.map(tab));
}

/** The owner sees every hand, and cannot play. @param {Link} link */
function ownersWayIn(link) {
  const gm = keptLinks(link.id).find((/** @type {{role: string}} */ kept) => kept.role === "gm");
  return h(
    "a.button.small",
    { href: gm ? hashOf(gm) : hashOf(link, "seats") },
    gm ? `Play as ${gm.name}` : "Find a seat",
  );
}

/** @param {PageProps} props */
export function TablePage({ link, system, session }) {
  const { view, actions, entries } = useStore(session);
  const [pane, setPane] = useState(/** @type {Pane} */ ("picture"));
  const moves = useStore(useState(() => new Moves(session, () => setPane("controls")))[0]);
  moves.sync();
  // A share may have a seat's eyes, but never its moves.
  const plays = Boolean(view.you) && !isShare(link);
  const { draft } = moves;
  const question = plays ? moves.question : null;
  const scene = sceneOf(system, { view, entries, actions, moves });

  const answeredIn = question?.answers.some((action) => system.picture.isPlayedOnTable?.(action))
    ? "picture"
    : "controls";
  useLayoutEffect(() => {
    const isTyping = document.activeElement?.matches("textarea, [type=text]");
    // A move that is on its way counts as aside until its reply comes.
    if (isAside(moves) && !moves.isAimed) setPane("controls");
    else if (question?.waiting && !isTyping) setPane(answeredIn);
  }, [question?.key, isAside(moves)]);

  function answer() {
    if (question) moves.turnTo(question);
    setPane(answeredIn);
  }
  const back = actions.find(({ command }) => command.type === "set-away" && !command.away && !command.seat);
  const isOwner = !view.you && !isShare(link);
  return h(
    "main.playing",
    {
      "data-pane": pane,
      "data-version": view.version,
      class: { seatless: !plays, asking: question && !isAside(moves) },
    },
    h(
      WaitingBanner,
      { view: plays ? view : { ...view, you: null } },
      back && h("button.small", { onclick: () => moves.send(back) }, "You are away. Come back"),
      question &&
        (pane !== answeredIn || isAside(moves)) &&
        h("button.answer", { class: { needed: isAside(moves) }, onclick: answer }, "Answer"),
      isOwner && ownersWayIn(link),
    ),
    plays && h(News, { system, session }),
    h(Picture, { system, scene }, draft?.offered && moves.isAimed && h(AimBar, { moves, draft })),
    plays && h(Controls, { system, scene, moves }),
    h("section.story", { "aria-label": "Story" }, h(Story, { link, moves }), h(Talk, { session })),
    h(PaneTabs, { session, plays, pane, show: setPane }),
  );
}
