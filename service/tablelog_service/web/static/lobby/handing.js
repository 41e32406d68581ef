// @ts-check
// A link to hand to someone: as text, with a copy button, and as a QR code that fills the screen.

import { h } from "../ui/dom.js";
import { CopyButton, QrCode } from "../ui/sharing.js";
import { useState } from "../vendor/preact/hooks.js";
import { Dialog } from "./dialogs.js";

/** @import { Markup } from "../types.js" */

/**
 * The QR code waits to be asked for, since a camera across the room could take a seat with it.
 * @param {{url: string, name: string, title: string, caption?: Markup, children?: Markup}} props
 *   `title` and `caption` go with the QR code. The children are further buttons.
 */
export function LinkToHand({ url, name, title, caption, children }) {
  const [showing, setShowing] = useState(false);
  const onclose = () => setShowing(false);
  const onfocus = (/** @type {{currentTarget: HTMLInputElement}} */ event) => event.currentTarget.select();
  return h(
    "div.handing",
    h("input", { readonly: true, value: url, "aria-label": `Link for ${name}`, onfocus }),
    h(
      "div.buttons",
      h(CopyButton, { text: url, label: "Copy link" }),
      h("button", { type: "button", onclick: () => setShowing(true) }, "QR code"),
      children,
    ),
    showing &&
      h(
        Dialog,
        { title, kind: "poster", onclose },
        h(QrCode, { text: url, label: `QR code of the link for ${name}` }),
        h("p", { role: "status" }, caption),
        h("button", { type: "button", onclick: onclose }, "Done"),
      ),
  );
}

export function loopbackWarning() {
  if (!/^(localhost|127\..*|\[::1\])$/.test(location.hostname)) return null;
  return h(
    "details.aside",
    h("summary", "These links work only on this computer"),
    "For phones, start the server with --host 0.0.0.0 and --open or --api-key. Then open this page by the computer’s address on your network.",
  );
}
