// @ts-check
// Keeps the links that a page shows true to what other devices have done since.

import { CampaignApi, Problem } from "../client/api.js";
import { forgetLinks, useKeptLinks } from "../client/links.js";
import { useLoaded } from "../ui/attempt.js";
import { useLayoutEffect, useState } from "../vendor/preact/hooks.js";

/**
 * @import { Session } from "../client/session.js"
 * @import { Command, Link } from "../types.js"
 */

/** A link that the server no longer takes is forgotten. @param {Link} link */
export async function stillWorks(link) {
  try {
    await new CampaignApi(link).read("/entries?limit=1");
    return true;
  } catch (problem) {
    if (!(problem instanceof Problem && problem.status === 401)) throw problem;
    forgetLinks(link.id, link.token);
    return false;
  }
}

/** The version of the last such event that arrived while the component was drawn. @param {Session} session @param {(event: Command) => boolean} matches */
export function useLastEvent(session, matches) {
  const [version, setVersion] = useState(0);
  function listen() {
    const entry = session.entries.at(-1);
    if (entry?.events.some(({ data }) => matches(data))) setVersion(entry.version);
  }
  useLayoutEffect(() => {
    listen();
    return session.subscribe(listen);
  }, [session]);
  return version;
}

/**
 * For the owner: a seat's `link`, once the server has said that it works. `missing` means that this browser has none.
 * @param {Session} session
 * @param {string} seat
 */
export function useSeatLink(session, seat) {
  const kept = useKeptLinks(session.view.id).find((link) => link.seat === seat);
  const replaced = useLastEvent(session, (event) => event.type === "token-replaced" && event.seat === seat);
  const question = `${kept?.token} ${replaced}`;
  const { value, problem } = useLoaded(async () => kept && (await stillWorks(kept)) && question, [question]);
  return { link: value === question ? kept : undefined, missing: !kept, problem };
}
