// Plays Heroes of Cthulu by the offered actions alone, and prints the log as one player's stream tells it.
import { createCampaign, type Schemas, Seat } from "./client.js";

const [address, count = "40"] = process.argv.slice(2);
if (!address) {
  console.error("Usage: npm start -- URL [MOVES]");
  process.exit(2);
}
const url = address.replace(/\/+$/, "");
const FAREWELL = "Good night!";

function tell({ data, text }: Schemas["CthuluShownEvent"]): string {
  switch (data.type) {
    case "cards-received":
      return `[my hand gains ${data.cards.join(" ")}]`;
    case "dice-rolled":
      return `[${data.dice} = ${data.total}]`;
    default:
      // Types that a later release adds end up here too, and every event has a sentence.
      return text;
  }
}

async function watch(seat: Seat) {
  for await (const { entry, view, actions } of seat.follow()) {
    const choices = actions.filter(({ kind }) => kind === "awaited" || kind === "open").length;
    console.log(entry.version, `(${view.game.phase}, ${choices} to choose from)`, entry.events.map(tell).join(" "));
    if (entry.events.some(({ data }) => data.type === "said" && data.text === FAREWELL)) return;
  }
}

async function play(keeper: Seat, seats: Seat[], moves: number) {
  await keeper.send({ type: "roll-dice", dice: "2d6+1" });
  await keeper.send({ type: "start-session", title: "The tide turns" });
  const tried = new Map<string, number>();
  const uses = (action: Schemas["CthuluAction"]) => tried.get(action.command.type) ?? 0;
  for (let move = 0; move < moves; move++) {
    const offers = await Promise.all(seats.map(async (seat) => (await seat.actions()).map((action) => ({ seat, action }))));
    const playable = offers.flat().filter(({ action }) => action.kind === "awaited" || action.kind === "open");
    const { seat, action } = playable.reduce((best, next) => (uses(next.action) < uses(best.action) ? next : best));
    await seat.send(action.command);
    tried.set(action.command.type, uses(action) + 1);
  }
  await keeper.send({ type: "say", text: FAREWELL });
}

const table: Schemas["NewSeat"][] = [
  { name: "Keeper", role: "gm" },
  { name: "Ada", role: "player" },
];
const campaign = await createCampaign(url, { name: "The Innsmouth Job", seats: table }, process.env.TABLELOG_API_KEY);
const [keeper, ada] = campaign.seats.map((seat) => new Seat(url, campaign.id, seat)) as [Seat, Seat];
console.error(`Campaign ${campaign.id}`);
await Promise.all([watch(ada), play(keeper, [ada, keeper], Number(count))]);
