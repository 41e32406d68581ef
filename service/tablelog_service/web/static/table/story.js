// The newest entries, as sentences. Talk, narration and free rolls are set apart; any other event is its `text`.

import { die } from "../pictures/pieces.js";
import { h } from "../ui/dom.js";
import { listed, when } from "../ui/words.js";

const HEADINGS = ["session-started", "scene-started"];

function eventLine({ text, data, public: open }, before, seatName) {
  const props = { class: { secret: !open } };
  const mark = !open && before?.public !== false && h("span.secrecy", "secret");
  if (HEADINGS.includes(data.type)) return h("h3", text.replace(/\.$/, ""));
  if (data.type === "said") {
    const to = data.to && ` whispers to ${listed(data.to.map(seatName))}`;
    return h("p.said", props, h("b", seatName(data.seat), to), h("bdi", data.text));
  }
  if (data.type === "narrated") return h("p.narration", h("b", seatName(data.seat)), h("bdi", data.text));
  if (data.type === "dice-rolled") {
    const faces = data.rolled.flatMap(({ sides, faces }) => faces.map((face) => die(face, { sides: sides ?? "F" })));
    return h("p.rolled", props, mark, text, h("span.dice", faces));
  }
  return h("p", { class: { secret: !open, narration: data.text && text.includes(data.text) } }, mark, text);
}

/** An entry without its bookkeeping, or nothing if it held no more than that. */
function told(entry) {
  const events = entry.events.filter((event) => !event.bookkeeping);
  return entry.events.length && !events.length ? [] : [{ ...entry, events }];
}

/** `versionLink(version)` is where an entry's number leads. */
export function story(session, earlier, versionLink) {
  const seatName = (id) => session.view.table.seats.find((seat) => seat.id === id)?.name ?? "Someone";
  const item = ({ version, time, undone, events }) =>
    h(
      "li",
      { key: version, class: { undone } },
      h(
        "a.version",
        { href: versionLink(version), title: when(time), tabindex: -1, "aria-label": `Version ${version}` },
        version,
      ),
      h(
        undone ? "del" : "div",
        events.map((event, index) => eventLine(event, events[index - 1], seatName)),
      ),
    );
  const onclick = () => earlier.run(() => session.readEarlier());
  return h(
    "div.scroll.newest",
    { tabindex: 0, role: "log", "aria-label": "The story so far" },
    h(
      "div",
      session.oldest > 1 && h("button.small.earlier", { onclick }, "Earlier"),
      earlier.refusal(),
      h("ol.entries", session.entries.flatMap(told).map(item)),
    ),
  );
}
