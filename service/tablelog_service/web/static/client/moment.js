// @ts-check
// In a replay the address bar holds no token, since people copy it to pass a moment round. The tab's history entry
// holds the token instead, so a reload or Back opens as the same seat or share.

import { ANY_SEAT, hashOf, parseLink } from "./links.js";

/** @import { Link } from "../types.js" */

/** A version's address, which opens with the reader's own seat. @param {Link} link @param {number} version */
export const momentHash = (link, version) => hashOf({ ...link, token: ANY_SEAT }, "replay", version);

/** What this tab's address names. @returns {Link | null} */
export function currentLink() {
  const link = parseLink(location.hash);
  const { id, token } = history.state ?? {};
  return link?.token === ANY_SEAT && link.id === id ? { ...link, token } : link;
}

/** `more` is kept with the token. @param {Link} link @param {number} version @param {object} more */
export function showMoment(link, version, more) {
  const now = currentLink();
  // The address changes a moment before the page hears of it.
  if (now?.token === link.token && now.page === "replay")
    history.replaceState({ ...more, id: link.id, token: link.token }, "", momentHash(link, version));
}
