// @ts-check
// What every page has: the bar along the top, the tab's title, and the switch between light and dark.

import { useLayoutEffect, useState } from "../vendor/preact/hooks.js";
import { h } from "./dom.js";
import { recall, remember } from "./storage.js";

/** @import { Markup } from "../types.js" */

const root = document.documentElement;
root.dataset.theme = recall("theme", "");

function ThemeSwitch() {
  const [theme, setTheme] = useState(root.dataset.theme);
  const dark = theme ? theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  const other = dark ? "light" : "dark";
  function onclick() {
    root.dataset.theme = other;
    remember("theme", other);
    setTheme(other);
  }
  const label = `Use the ${other} theme`;
  return h("button.quiet.theme", { onclick, "aria-label": label, title: label }, "◐");
}

/** @param {string} title */
export function useTitle(title) {
  useLayoutEffect(() => {
    document.title = title;
    return () => {
      document.title = "Tablelog";
    };
  }, [title]);
}

/** @param {...Markup} content */
export function topBar(...content) {
  const home = h("a.home", { href: "#/" }, h("img", { src: "static/icon.svg", alt: "Tablelog: all tables" }));
  return h("header.bar", home, content, h(ThemeSwitch));
}

export const wordmark = () => h("div.title", h("span.wordmark", "Tablelog"));

/** A whole page that says one thing. @param {string} title @param {...Markup} content */
export function notice(title, ...content) {
  return h("div.page", topBar(wordmark()), h("main.sheet.narrow", h("section.panel", h("h1", title), content)));
}

/** @param {string} title @param {...Markup} content */
export const panel = (title, ...content) => h("section.panel", { "aria-label": title }, h("h2", title), content);

/** @param {string} text */
export const loading = (text) => h("p.loading", { role: "status" }, text);
