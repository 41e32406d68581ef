// @ts-check
// Getting things out of the page: the clipboard, QR codes and files.

import { useEffect, useMemo, useState } from "../vendor/preact/hooks.js";
import { encode } from "../vendor/uqr/uqr.js";
import { h } from "./dom.js";

/** Resolves to whether the text is now on the clipboard. @param {string} text @param {HTMLElement} button */
async function copy(text, button) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Plain HTTP on a home network has no Clipboard API.
    const field = Object.assign(document.createElement("textarea"), { value: text, className: "unseen" });
    document.body.append(field);
    field.select();
    const done = document.execCommand("copy");
    field.remove();
    button.focus();
    if (!done) prompt("Copy this link:", text);
    return done;
  }
}

/** @param {{text: string, label: string}} props */
export function CopyButton({ text, label }) {
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    const timer = setTimeout(setCopied, 2500, false);
    return () => clearTimeout(timer);
  }, [copied]);
  /** @param {{currentTarget: HTMLElement}} event */
  const onclick = async (event) => setCopied(await copy(text, event.currentTarget));
  return h("button", { type: "button", onclick, "aria-live": "polite" }, copied ? "Copied" : label);
}

/** @param {{text: string, label: string}} props */
export function QrCode({ text, label }) {
  const { data, size } = useMemo(() => encode(text, { border: 4 }), [text]);
  /** @param {boolean[]} row @param {number} y */
  const squares = (row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")).join("");
  const d = data.map(squares).join("");
  return h("svg.qr", { viewBox: `0 0 ${size} ${size}`, role: "img", "aria-label": label }, h("path", { d }));
}

/**
 * A plain link cannot carry the Authorization header, so the file is fetched and then saved.
 * @param {Blob} blob
 * @param {string} name
 */
export function saveFile(blob, name) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
