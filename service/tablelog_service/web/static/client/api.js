// @ts-check
// HTTP. Paths are relative to the page, so the table works under a proxy's sub-path.

/**
 * @import { Command, Fault, GameData, Link, Schemas, Update } from "../types.js"
 * @typedef {object} Options
 * @property {string} [method]
 * @property {string} [token]
 * @property {unknown} [json]
 * @property {Blob} [body]
 * @property {Record<string, string>} [headers]
 * @property {AbortSignal} [signal]
 * @property {string} [key] For `postOnce`: an Idempotency-Key that the caller keeps.
 */

const PATIENCE = 15_000;
const PAUSES = [250, 500, 1000, 2000, 4000, 4000, 8000, 8000];

/** A refusal, as the server's problem details give it. Status 0 is no answer at all. */
export class Problem extends Error {
  /**
   * @param {number} status
   * @param {{code?: string, detail: string, errors?: Fault[], budgets?: Schemas["Budget"][], choices?: Schemas["FieldChoices"][]}} details
   * @param {number} retryAfter In milliseconds.
   */
  constructor(status, { code = "", detail, errors = [], budgets = [], choices = [] }, retryAfter = 0) {
    super(detail);
    this.status = status;
    this.code = code;
    this.detail = detail;
    this.errors = errors;
    this.budgets = budgets;
    this.choices = choices;
    this.retryAfter = retryAfter;
  }

  /** Whether the same request may succeed later. */
  get passing() {
    return [0, 408, 429, 502, 503, 504].includes(this.status) && this.code !== "system-not-installed";
  }
}

/** @returns {never} */
export function unreachable() {
  throw new Problem(0, { detail: "The server did not answer. Check your connection, and try again." });
}

/** @param {string} path @param {Options} options */
export async function request(path, { method = "GET", token, json, body, headers = {}, signal } = {}) {
  if (token && !/^[ -~]+$/.test(token))
    throw new Problem(401, { detail: "That key holds a character that no key has." });
  const response = await fetch(`v1/${path}`, {
    method,
    signal,
    body: json ? JSON.stringify(json) : body,
    headers: {
      ...(token && { Authorization: `Bearer ${token}` }),
      ...(json ? { "Content-Type": "application/json" } : {}),
      ...headers,
    },
  }).catch(unreachable);
  if (response.ok) return response;
  // A proxy's own error page is not problem details.
  const told = await response.json().catch(() => null);
  const problem = typeof told?.detail === "string" ? told : { detail: `The server answered ${response.status}.` };
  throw new Problem(response.status, problem, 1000 * Number(response.headers.get("Retry-After")) || 0);
}

/** @param {string} path @param {Options} [options] @returns {Promise<GameData>} */
export async function call(path, options) {
  const response = await request(path, options);
  return response.status === 204 ? null : response.json().catch(unreachable);
}

/**
 * Only for what is safe to repeat: a read, or a request with an Idempotency-Key.
 * @template T
 * @param {() => Promise<T>} attempt
 */
async function persistently(attempt) {
  for (const pause of PAUSES) {
    try {
      return await attempt();
    } catch (problem) {
      if (!(problem instanceof Problem && problem.passing)) throw problem;
      await new Promise((resolve) => setTimeout(resolve, Math.max(pause, problem.retryAfter)));
    }
  }
  return attempt();
}

/** @param {string} path @param {string} [token] */
export const read = (path, token) => persistently(() => call(path, { token }));

export const newKey = () => crypto.getRandomValues(new Uint32Array(5)).join("-");

/** The keys of requests that got no answer. @type {Map<string, string>} */
const unsettled = new Map();

/**
 * A POST that keeps its key until the server has answered, so that no retry, ours or the person's, lands twice.
 * @param {string} path
 * @param {Options} options
 * @param {number} [patience] How long one attempt may take, in milliseconds.
 */
export async function postOnce(path, options, patience) {
  const same = JSON.stringify([path, options.token, options.json, options.body?.size]);
  const key = options.key ?? unsettled.get(same) ?? newKey();
  const keyed = { ...options, method: "POST", headers: { ...options.headers, "Idempotency-Key": key } };
  unsettled.delete(same);
  try {
    return await persistently(() =>
      call(path, { ...keyed, signal: patience ? AbortSignal.timeout(patience) : undefined }),
    );
  } catch (problem) {
    if (problem instanceof Problem && problem.passing) unsettled.set(same, key);
    throw problem;
  }
}

/** The routes of one campaign, as one token sees them. */
export class CampaignApi {
  /** @param {Link} link */
  constructor({ system, id, token }) {
    this.base = `${system}/campaigns/${id}`;
    this.token = token;
  }

  read(path = "") {
    return read(this.base + path, this.token);
  }

  /** @param {string} path @param {Options} [options] */
  request(path, options) {
    return request(this.base + path, { token: this.token, ...options });
  }

  /** @param {string} method @param {string} path @param {unknown} [json] */
  call(method, path, json) {
    return call(this.base + path, { method, json, token: this.token });
  }

  /** For the routes that take an Idempotency-Key. @param {string} path @param {unknown} json @param {number} [patience] */
  postOnce(path, json, patience) {
    return postOnce(this.base + path, { json, token: this.token }, patience);
  }

  /** @param {string} path */
  async file(path) {
    return (await this.request(path)).blob().catch(unreachable);
  }

  /** @param {Command} command @returns {Promise<Update>} */
  send(command) {
    return this.postOnce("/commands?include=view,actions", command, PATIENCE);
  }
}
