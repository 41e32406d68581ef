// @ts-check
// Chat, whispers and free rolls.

import { Problem } from "../client/api.js";
import { choiceField, subsetField, textField } from "../forms/fields.js";
import { Refusal, useAttempt } from "../ui/attempt.js";
import { h } from "../ui/dom.js";
import { form, submitButton } from "../ui/form.js";
import { Store, useStore } from "../ui/store.js";
import { listed } from "../ui/words.js";
import { useState } from "../vendor/preact/hooks.js";

/** @import { Session } from "../client/session.js" */

const SEEN = [
  { value: "public", label: "Everyone" },
  { value: "private", label: "Me and the GMs" },
  { value: "blind", label: "Only the GMs" },
];

/** The line being typed, and those on their way. They are sent one at a time, so that they arrive in order. */
class Chat extends Store {
  /** @type {{text: string, to: string[]}[]} */
  queue = [];
  /** @type {Problem | null} */
  problem = null;

  /** @param {Session} session */
  constructor(session) {
    super();
    this.session = session;
    /** The listeners are kept with the words, so that a reload never turns a whisper into open talk. */
    this.line = session.memory.get("chat", { text: "", to: /** @type {string[]} */ ([]) });
  }

  /** @param {Partial<Chat["line"]>} changes */
  edit(changes) {
    this.line = { ...this.line, ...changes };
    this.session.memory.set("chat", this.line);
    this.changed();
  }

  async say() {
    this.problem = null;
    const isIdle = this.queue.push(this.line) === 1;
    this.edit({ text: "" });
    while (isIdle && this.queue.length) {
      const [{ text, to }] = this.queue;
      try {
        await this.session.send({ type: "say", text, to: to.length ? to : null });
        this.queue.shift();
      } catch (problem) {
        if (!(problem instanceof Problem)) throw problem;
        this.problem = problem;
        const unsent = [...this.queue.splice(0), this.line].filter((line) => line.text);
        this.edit({
          text: unsent.map((line) => line.text).join(" "),
          to: unsent.find((line) => line.to.length)?.to ?? [],
        });
      }
      this.changed();
    }
  }
}

/** @param {{session: Session}} props */
function Roller({ session }) {
  const [dice, setDice] = useState("2d6");
  const [visibility, setVisibility] = useState("public");
  const [unseen, setUnseen] = useState("");
  const rolling = useAttempt();
  async function onsubmit() {
    setUnseen("");
    const rolled = await rolling.run(() => session.send({ type: "roll-dice", dice, visibility }));
    if (rolled && visibility === "blind") setUnseen(`You rolled ${dice}. Only the GMs see the result.`);
  }
  return h(
    "details",
    h("summary", "Roll dice"),
    form(
      "form.fields.roller",
      { "aria-label": "Roll dice", onsubmit, enterSends: true },
      textField({ id: "dice", label: "Dice", min: 1, placeholder: "2d6+1, 4dF, d8!", value: dice, set: setDice }),
      choiceField({
        id: "seen",
        label: "Seen by",
        options: SEEN,
        compact: true,
        value: visibility,
        set: setVisibility,
      }),
      submitButton("Roll", rolling.busy),
    ),
    h("p.muted", { role: "status" }, unseen),
    h(Refusal, { problem: rolling.problem }),
  );
}

/** @param {{session: Session}} props */
export function Talk({ session }) {
  const chat = useStore(useState(() => new Chat(session))[0]);
  if (!session.offered("say")) return null;
  const { text, to } = chat.line;
  const { table, you } = session.view;
  // A listener who has left stays ticked, and the server refuses: a whisper must never turn into open talk.
  const others = table.seats.filter(({ id, removed }) => id !== you && (!removed || to.includes(id)));
  const options = others.map((seat) => ({ value: seat.id, label: seat.name }));
  const listeners = listed(others.filter((seat) => to.includes(seat.id)).map((seat) => seat.name));
  const label = listeners ? `Whisper to ${listeners}` : "Say to the table";
  return h(
    "div.talk",
    { class: { whispering: listeners } },
    chat.queue.map((line) => h("p.pending", line.text)),
    form(
      "form.line",
      { "aria-label": "Chat", onsubmit: () => chat.say(), enterSends: true },
      textField({ id: "message", label, placeholder: label, min: 1, value: text, set: (text) => chat.edit({ text }) }),
      submitButton(listeners ? "Whisper" : "Say", false),
    ),
    h(Refusal, { problem: chat.problem }),
    h(
      "div.extras",
      options.length > 0 &&
        h(
          "details",
          h("summary", listeners ? `To ${listeners}` : "Whisper"),
          subsetField({ id: "to", label: "Whisper to", options, value: to, set: (to) => chat.edit({ to }) }),
        ),
      session.offered("roll-dice") && h(Roller, { session }),
    ),
  );
}
