// @ts-check
// Copies a campaign up to a version.

import { hashOf, keepFounded } from "../client/links.js";
import { postAs } from "../client/tokens.js";
import { switchField } from "../forms/fields.js";
import { h } from "../ui/dom.js";
import { nameOfCopy } from "./copies.js";
import { NameForm, useRemembered } from "./forms.js";

/** @import { Session } from "../client/session.js" */

/** With no `at`, it copies all. @param {{session: Session, at?: number}} props */
export function ForkForm({ session, at }) {
  const { view, api, memory } = session;
  const [scrub, setScrub] = useRemembered(memory, "fork-scrub", false);
  /** @param {string} name */
  async function save(name) {
    const created = await postAs({ system: view.system, id: view.id, token: api.token }, "/forks", { at, name, scrub });
    setScrub(undefined);
    location.hash = hashOf(keepFounded(created, name), "seats");
  }
  const button = at ? `Fork at version ${at}` : "Fork the campaign";
  return h(
    NameForm,
    { memory, id: "fork-name", label: "Name of the fork", initial: nameOfCopy(view.name, "fork"), button, save },
    switchField({
      id: "fork-scrub",
      label: "Leave out retracted messages",
      hint: "The fork never stores their words. They stay in this campaign’s archive until you delete this campaign.",
      value: scrub,
      set: setScrub,
    }),
  );
}
