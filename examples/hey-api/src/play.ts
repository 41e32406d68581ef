// Plays one scene of Heroes of Cthulu, and prints it as a player's stream tells it.
import { client } from "../generated/client.gen.js";
import {
  type CthuluCommand,
  type CthuluShownEvent,
  cthuluCreateCampaign,
  cthuluGetActions,
  cthuluGetStream,
  cthuluSendCommand,
  type SeatWithToken,
} from "../generated/index.js";

const MOVES = 12;
const [url] = process.argv.slice(2);
if (!url) {
  console.error("Usage: npm start -- URL");
  process.exit(2);
}
client.setConfig({ baseUrl: url.replace(/\/+$/, "") });

const { data: campaign } = await cthuluCreateCampaign({
  auth: process.env.TABLELOG_API_KEY,
  body: {
    name: "The Innsmouth Job",
    seats: [
      { name: "Keeper", role: "gm" },
      { name: "Ada", role: "player" },
    ],
  },
  throwOnError: true,
});
const [keeper, ada] = campaign.seats as [SeatWithToken, SeatWithToken];

function as(seat: SeatWithToken) {
  return { auth: seat.token, path: { id: campaign.id }, throwOnError: true } as const;
}

async function send(seat: SeatWithToken, body: CthuluCommand) {
  await cthuluSendCommand({ ...as(seat), body, headers: { "Idempotency-Key": crypto.randomUUID() } });
}

async function offers(seat: SeatWithToken) {
  const { data } = await cthuluGetActions(as(seat));
  return data.actions.map((action) => ({ seat, ...action }));
}

async function play() {
  await send(ada, {
    type: "create-character",
    sheet: {
      name: "Obed",
      occupation: "Docker",
      essence: "gug",
      stats: { forceful: 3, enduring: 2, sneaky: 2, smart: 1, charismatic: 1 },
      drives: { revenge: 2, adrenaline: 1 },
      powers: ["huge"],
    },
  });
  await send(keeper, { type: "start-session" });
  await send(keeper, { type: "start-scene", title: "The quay" });
  for (let move = 0; ; move++) {
    const offered = [...(await offers(ada)), ...(await offers(keeper))];
    const ending = move < MOVES ? undefined : offered.find(({ command }) => command.type === "end-scene");
    const next =
      ending ??
      offered.find(({ kind }) => kind === "awaited") ??
      offered.find(({ command }) => command.type === "start-round");
    if (!next) throw new Error("Nobody has a move.");
    await send(next.seat, next.command);
    if (ending) return;
  }
}

function tell({ data, text }: CthuluShownEvent): string {
  // Types that a later release adds get their sentence too.
  return data.type === "cards-received" ? `[my hand gains ${data.cards.join(" ")}]` : text;
}

async function watch() {
  const leaving = new AbortController();
  const { stream } = await cthuluGetStream({ ...as(ada), signal: leaving.signal });
  for await (const { entry } of stream) {
    console.log(entry.version, entry.events.map(tell).join(" "));
    if (entry.events.some(({ data }) => data.type === "scene-ended")) leaving.abort();
  }
}

await Promise.all([watch(), play()]);
