// @ts-check
// Copies a campaign up to a version.

import { openFounded } from "../client/links.js";
import { textField } from "../forms/fields.js";
import { Refusal, useAttempt } from "../ui/attempt.js";
import { h } from "../ui/dom.js";
import { form, submitButton } from "../ui/form.js";
import { useState } from "../vendor/preact/hooks.js";

/** @param {{session: import("../client/session.js").Session, at: number}} props */
export function ForkForm({ session, at }) {
  const [typed, set] = useState("");
  const attempt = useAttempt();
  const name = typed.trim() || session.view.name;
  const onsubmit = () => attempt.run(async () => openFounded(await session.api.postOnce("/forks", { at, name }), name));
  return form(
    "form.stack",
    { onsubmit },
    textField({ id: "fork-name", label: "Name of the fork", value: typed, set }),
    h(Refusal, { problem: attempt.problem }),
    h("div.buttons", submitButton(`Fork at version ${at}`, attempt.busy)),
  );
}
