// @ts-check
// The newest entries, as sentences. Talk, narration and free rolls are set apart; any other event is its `text`.

import { allows } from "../forms/draft.js";
import { versionLink } from "../history/version.js";
import { die } from "../pictures/pieces.js";
import { Refusal, useAttempt } from "../ui/attempt.js";
import { h } from "../ui/dom.js";
import { listed, when } from "../ui/words.js";

/**
 * @import { Entry, Link, Schemas, ShownEvent } from "../types.js"
 * @import { Moves } from "./moves.js"
 */

const HEADINGS = ["session-started", "scene-started"];

/** @param {ShownEvent} event @param {ShownEvent | undefined} before @param {(id: string) => string} seatName */
function eventLine({ text, data, public: open, retracted }, before, seatName) {
  const props = { class: { secret: !open, retracted } };
  const mark = !open && before?.public !== false && h("span.secrecy", "secret");
  if (HEADINGS.includes(data.type)) return h("h3", text.replace(/\.$/, ""));
  if (data.type === "said") {
    const to = data.to && ` whispers to ${listed(data.to.map(seatName))}`;
    return h("p.said", props, h("b", seatName(data.seat), to), h("bdi", data.text));
  }
  if (data.type === "narrated") return h("p.narration", props, h("b", seatName(data.seat)), h("bdi", data.text));
  if (data.type === "dice-rolled") {
    const { rolled } = /** @type {Schemas["DiceRolled"]} */ (data);
    const faces = rolled.flatMap(({ sides, faces }) =>
      faces.map((face) => die(face, /** @type {object} */ ({ sides: sides ?? "F" }))),
    );
    return h("p.rolled", props, mark, text, h("span.dice", faces));
  }
  return h("p", { class: { secret: !open, narration: data.text && text.includes(data.text) } }, mark, text);
}

/** @param {{link: Link, moves: Moves}} props */
export function Story({ link, moves }) {
  const { session } = moves;
  const earlier = useAttempt();
  const seatName = (/** @type {string} */ id) => session.seat(id)?.name ?? "Someone";
  const retract = session.offered("retract");

  /** @param {Entry} entry */
  function item({ version, time, undone, events }) {
    const told = events.filter((event) => !event.bookkeeping);
    if (!told.length) return [];
    const place = { class: { version: true }, title: when(time), tabindex: -1, "aria-label": `Version ${version}` };
    const takeBack = retract &&
      allows(retract.inputs["/version"], version) && {
        "aria-label": `Take back the words of version ${version}`,
        title: "Take back",
        onclick: () => moves.edit(retract, { "/version": version }),
      };
    return h(
      "li",
      { key: version, class: { undone } },
      versionLink(link, version, String(version), place),
      h(
        undone ? "del" : "div",
        told.map((event, index) => eventLine(event, told[index - 1], seatName)),
      ),
      takeBack && h("button.quiet.retract", takeBack, "×"),
    );
  }

  const onclick = () => earlier.run(() => session.readEarlier());
  return h(
    "div.scroll.newest",
    { tabindex: 0, role: "log", "aria-label": "The story so far" },
    h(
      "div",
      session.oldest > 1 && h("button.small.earlier", { onclick }, "Earlier"),
      h(Refusal, { problem: earlier.problem }),
      h("ol.entries", session.entries.flatMap(item)),
    ),
  );
}
