// @ts-check
// The page that an invitation's link opens: type a name, and sit down.

import { CampaignApi, Problem, read } from "../client/api.js";
import { hashOf, keepLink, keptLinks } from "../client/links.js";
import { SeatMemory } from "../client/memory.js";
import { BRIEF, postForTokens, unanswered } from "../client/tokens.js";
import { Refusal, useLoaded } from "../ui/attempt.js";
import { h } from "../ui/dom.js";
import { loading, notice, useTitle } from "../ui/frame.js";
import { NameForm } from "./forms.js";
import { linkButtons } from "./kept.js";
import { stillWorks } from "./watching.js";

/**
 * @import { InvitationLink } from "../client/links.js"
 * @import { Schemas } from "../types.js"
 */

/** @type {Record<string, string>} */
const REFUSALS = {
  "wrong-code": "This invitation has been withdrawn, or its link was cut short when it was copied. Ask for it again.",
  "unknown-campaign": "The campaign is not on this server. Its owner may have deleted it.",
  "not-found": "This server does not have the game that this link names. Check that the link was copied unchanged.",
  closed: "This campaign has been closed, so nobody can join it.",
};

/** @param {InvitationLink} invitation */
const joinsOf = ({ system, id }) => `${new CampaignApi({ system, id, token: "" }).base}/joins`;

/** The name in an earlier try that got no answer, and so may have made a seat. @param {InvitationLink} invitation */
const unansweredName = (invitation) =>
  unanswered().find(({ path, json }) => path === joinsOf(invitation) && json.code === invitation.code)?.json.name;

/** @param {InvitationLink} invitation @param {SeatMemory} memory @param {string} name */
async function join(invitation, memory, name) {
  const { system, id, code } = invitation;
  const json = { code, name: unansweredName(invitation) ?? name };
  /** @type {Schemas["SeatWithToken"]} */
  const seat = await postForTokens(joinsOf(invitation), { json }, BRIEF).catch((problem) => {
    const detail = REFUSALS[problem.code];
    throw detail ? new Problem(problem.status, { detail }) : problem;
  });
  const link = { system, id, token: seat.token };
  keepLink(link, "A campaign", seat);
  memory.set(`joined:${code}`, seat.id);
  location.replace(hashOf(link));
}

/** Resolves to whether this browser had joined, and is now on its way to that seat. @param {InvitationLink} invitation @param {SeatMemory} memory */
async function resume(invitation, memory) {
  const seat = memory.get(`joined:${invitation.code}`, "");
  const kept = keptLinks(invitation.id).find((link) => link.seat === seat);
  const name = unansweredName(invitation);
  if (kept && (await stillWorks(kept))) location.replace(hashOf(kept));
  else if (name) await join(invitation, memory, name);
  else return false;
  return true;
}

/** @param {{invitation: InvitationLink}} props */
export function JoinPage({ invitation }) {
  const memory = new SeatMemory(invitation.id, null);
  const { value: resumed, busy, problem } = useLoaded(() => resume(invitation, memory), []);
  const { value: about } = useLoaded(/** @returns {Promise<Schemas["SystemList"]>} */ () => read("systems"), []);
  useTitle("Join the table · Tablelog");
  if (busy || resumed) return loading("Finding your seat…");
  const game = about?.systems.find((each) => each.id === invitation.system)?.title;
  const seats = keptLinks(invitation.id).filter((link) => link.seat);
  const save = (/** @type {string} */ name) => join(invitation, memory, name);
  return notice(
    "Join the table",
    h("p", game ? `You are invited to a game of ${game}.` : "You are invited to a game."),
    seats.length > 0 && [
      h("p.aside", "You have a seat there already. Open it, or join as someone new."),
      linkButtons(seats),
    ],
    h(Refusal, { problem }),
    h(NameForm, { memory, id: "your-name", label: "Your name", button: "Join", save, enterSends: true, main: true }),
    h("p.muted", "This browser will remember your seat. There is no account or password."),
  );
}
