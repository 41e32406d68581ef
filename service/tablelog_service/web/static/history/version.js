// @ts-check
// A link into the replay, from another page.

import { hashOf } from "../client/links.js";
import { momentHash } from "../client/moment.js";
import { h } from "../ui/dom.js";

/**
 * A click stays with this seat, and a copy of the link's address gives no seat away.
 * @param {import("../types.js").Link} link
 * @param {number} version
 * @param {object} props
 */
export function versionLink(link, version, label = `Version ${version}`, props = {}) {
  /** @param {MouseEvent} event */
  function onclick(event) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    location.hash = hashOf(link, "replay", version);
  }
  return h("a", { ...props, href: momentHash(link, version), onclick }, label);
}
