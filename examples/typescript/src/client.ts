// What any frontend needs on top of the generated types: safe retries, and a patched stream that resumes.
import { EventSource } from "eventsource"; // A browser has this built in.
import jsonpatch from "fast-json-patch";
import createClient from "openapi-fetch";
import type { components, paths } from "./schema.js";

export type Schemas = components["schemas"];
export type Command = Schemas["CthuluCommand"];
export type Update = Schemas["CthuluUpdate"];
export type Shown = { view: Schemas["CthuluView"]; actions: Schemas["CthuluAction"][] };
export type WholeUpdate = Shown & { entry: Update["entry"] };

const ATTEMPTS = 8;
const TRY_AGAIN = [429, 502, 503, 504];

/** The server said no. `problem.code` is for programs, and the message for players. */
export class Refused extends Error {
  constructor(readonly problem: Schemas["Problem"]) {
    super(problem.detail);
  }
}

/** Repeats a request until it is answered. Safe for reads, and for commands that carry an Idempotency-Key. */
async function persistently(request: Request): Promise<Response> {
  const repeatable = request.method === "GET" || request.headers.has("Idempotency-Key");
  for (let attempt = 1; ; attempt++) {
    const last = !repeatable || attempt === ATTEMPTS;
    let seconds = 0.1 * 2 ** attempt * Math.random();
    try {
      const response = await fetch(request.clone(), { signal: AbortSignal.timeout(30_000) });
      await response.clone().arrayBuffer(); // A reply can also break off after its headers.
      if (last || !TRY_AGAIN.includes(response.status)) return response;
      seconds += Number(response.headers.get("Retry-After")) || 0;
    } catch (error) {
      if (last) throw error;
    }
    await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
  }
}

function connect(baseUrl: string, token?: string) {
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  return createClient<paths>({ baseUrl, headers, fetch: persistently });
}

function accepted<T>(result: { data?: T; error?: Schemas["Problem"]; response: Response }): T {
  if (result.data !== undefined) return result.data;
  if (result.error?.code) throw new Refused(result.error);
  throw new Error(`HTTP ${result.response.status} from something in front of the server`);
}

export async function createCampaign(url: string, body: Schemas["CthuluNewCampaign"], apiKey?: string) {
  return accepted(await connect(url, apiKey).POST("/v1/cthulu/campaigns", { body }));
}

/** One seat at one campaign. */
export class Seat {
  private readonly api;

  constructor(
    private readonly url: string,
    private readonly id: string,
    readonly seat: Schemas["SeatWithToken"],
  ) {
    this.api = connect(url, seat.token);
  }

  async actions(): Promise<Schemas["CthuluAction"][]> {
    const params = { path: { id: this.id } };
    return accepted(await this.api.GET("/v1/cthulu/campaigns/{id}/actions", { params })).actions;
  }

  /** One key for each move, the same in all its attempts: however often it is sent, it happens once. */
  async send(body: Command): Promise<Update> {
    const params = { path: { id: this.id }, header: { "Idempotency-Key": crypto.randomUUID() } };
    return accepted(await this.api.POST("/v1/cthulu/campaigns/{id}/commands", { params, body }));
  }

  /** Every entry after a version, once and in order, each with the newest view and actions. */
  async *follow(after = 0): AsyncGenerator<WholeUpdate> {
    // EventSource cannot send a header, and only a read-only token works in a URL.
    const params = { path: { id: this.id, seat: this.seat.id } };
    const body = { read_only: true };
    const { token } = accepted(await this.api.POST("/v1/cthulu/campaigns/{id}/seats/{seat}/tokens", { params, body }));
    const query = `after=${after}&include=changes&token=${token}`;
    const source = new EventSource(`${this.url}/v1/cthulu/campaigns/${this.id}/stream?${query}`);

    // It reconnects by itself, with Last-Event-ID, and closes only when the server turns it away.
    const arrived: WholeUpdate[] = [];
    let shown: Shown;
    let wake = () => {};
    source.onerror = () => wake();
    source.onmessage = (message) => {
      // A connection's first message has the view and the actions, and the others have patches of them.
      const { entry, view, actions, changes } = JSON.parse(message.data);
      shown = changes ? jsonpatch.applyPatch(structuredClone(shown), changes).newDocument : { view, actions };
      arrived.push({ entry, ...shown });
      wake();
    };
    try {
      while (arrived.length || source.readyState !== EventSource.CLOSED) {
        const update = arrived.shift();
        if (update) yield update;
        else await new Promise<void>((resolve) => (wake = resolve));
      }
      throw new Error("The stream was refused. Has its token been replaced?");
    } finally {
      source.close();
    }
  }
}
