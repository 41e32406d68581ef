// @ts-check
// Dialogs, and the question that comes before anything that cannot be taken back.

import { textField } from "../forms/fields.js";
import { useAttempt } from "../ui/attempt.js";
import { h } from "../ui/dom.js";
import { form } from "../ui/form.js";
import { useLayoutEffect, useRef, useState } from "../vendor/preact/hooks.js";
import { FormRefusal, faultsAt, refuseIfAny } from "./forms.js";

/**
 * @import { Markup } from "../types.js"
 * @typedef {object} Question
 * @property {string} title
 * @property {string} yes The label of the button that does it.
 * @property {() => unknown} work
 * @property {string} [word] What must be typed first, where a slip would lose a campaign.
 * @property {Markup} [children] What will follow.
 */

/** Open for as long as it is drawn. @param {{title: string, kind: string, onclose: () => void, children?: Markup}} props */
export function Dialog({ title, kind, onclose, children }) {
  const ref = useRef(/** @type {HTMLDialogElement | null} */ (null));
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    // Closing it, unlike removing it, gives the focus back.
    return () => dialog?.close();
  }, []);
  const heading = h("h2", { tabindex: -1, autofocus: true }, title);
  return h(`dialog.${kind}`, { ref, onclose, "aria-label": title }, heading, children);
}

/** @param {Question & {onclose: () => void}} props */
function Confirmation({ title, yes, work, word, children, onclose }) {
  const [value, set] = useState("");
  const attempt = useAttempt();
  const { problem, busy } = attempt;
  const onsubmit = () =>
    attempt.run(async () => {
      if (word && value.trim().toLowerCase() !== word)
        refuseIfAny([{ pointer: "/word", detail: `Type “${word}” first, if you are sure.` }]);
      await work();
      onclose();
    });
  const faults = faultsAt(problem, "/word");
  return h(
    Dialog,
    { title, kind: "confirming", onclose },
    children,
    form(
      "form.stack",
      { onsubmit },
      word && textField({ id: "word", label: `Type “${word}” to confirm`, value, set, faults }),
      h(FormRefusal, { problem, beside: ["/word"] }),
      h(
        "div.buttons",
        h("button", { type: "button", onclick: onclose }, "Cancel"),
        h("button.harmful", { "aria-disabled": busy }, yes),
      ),
    ),
  );
}

/** A button that asks before it acts. `about` says which thing, to a screen reader. @param {Question & {label: string, about?: string}} props */
export function AskingButton({ label, about, ...question }) {
  const [asking, setAsking] = useState(false);
  const onclick = () => setAsking(true);
  return [
    h("button", { type: "button", "aria-label": about && `${label} ${about}`, onclick }, label),
    asking && h(Confirmation, { ...question, onclose: () => setAsking(false) }),
  ];
}
