// A client of the public API. It knows nothing of the page.

/** @import { Schemas, Routes } from "./schemas.js" */

/** How often a request is sent again to a server that is busy. */
const RETRIES = 4;
/** A longer `Retry-After` is left to the user. */
const LONGEST_WAIT_S = 15;
/** How long a server may be silent, beyond the time that it was given. A stream has a heartbeat each second. */
const SILENCE_MS = 10_000;
/** A slow link, so that a large file is not taken for a server that hangs. */
const UPLOAD_BYTES_PER_MS = 20;

/** A request that the server refused, or did not answer. */
export class Refusal extends Error {
  /**
   * @param {Schemas["ErrorCode"] | "unreachable" | "timeout"} code
   * @param {Partial<Schemas["Problem"]>} problem
   */
  constructor(code, { detail, pointer = "", reason = "", params = {} } = {}) {
    super(detail);
    this.code = code;
    this.pointer = pointer;
    this.reason = reason;
    this.params = params;
  }
}

/**
 * @typedef {object} Helper What the client needs of its user.
 * @property {() => string | undefined} key
 * @property {() => Promise<boolean>} askForKey Says whether one was given.
 * @property {(seconds: number) => () => void} showWait Gives what ends the showing.
 */

/**
 * No call gives anything once its signal is aborted, so a stale reply goes nowhere.
 * @typedef {Pick<HttpClient, "limits" | "post" | "stream">} Client
 */

export class HttpClient {
  #helper;
  /** @type {Schemas["ServerLimits"] | undefined} */
  #limits;

  /** @param {Helper} helper */
  constructor(helper) {
    this.#helper = helper;
  }

  /**
   * @param {AbortSignal} signal
   * @returns {Promise<Schemas["ServerLimits"]>}
   */
  async limits(signal) {
    return (this.#limits ??= (await this.#json("info", undefined, 0, signal)).limits);
  }

  /**
   * A `search.time_ms` is lowered to what the server allows.
   * @template {keyof Routes} R
   * @param {R} route
   * @param {Routes[R]["request"]} body
   * @param {AbortSignal} signal
   * @returns {Promise<Routes[R]["reply"]>}
   */
  async post(route, body, signal) {
    const search = await this.#allowedSearch(body, signal);
    return this.#json(route, { ...body, search }, search?.time_ms ?? 0, signal);
  }

  /**
   * Reports each `progress` event, and gives the `result`.
   * @template {"analyze" | "review"} R
   * @param {R} route
   * @param {Routes[R]["request"]} body
   * @param {AbortSignal} signal
   * @param {(progress: Routes[R]["progress"]) => void} report
   * @returns {Promise<Routes[R]["reply"]>}
   */
  async stream(route, body, signal, report) {
    const search = await this.#allowedSearch(body, signal);
    const exchange = new Exchange(signal);
    const response = await this.#send(`${route}/stream`, { ...body, search }, 0, exchange);
    for await (const { event, data } of events(response, exchange)) {
      if (event === "progress") report(data);
      if (event === "result") return data;
      if (event === "error") throw new Refusal(data.code, data);
    }
    throw new Refusal("unreachable");
  }

  /**
   * @param {Routes[keyof Routes]["request"]} body
   * @param {AbortSignal} signal
   */
  async #allowedSearch(body, signal) {
    if (!("search" in body) || !body.search) return undefined;
    const { max_time_ms } = await this.limits(signal);
    return { ...body.search, time_ms: Math.min(body.search.time_ms ?? Infinity, max_time_ms) };
  }

  /**
   * @param {string} route
   * @param {object | undefined} body
   * @param {number} searchMs
   * @param {AbortSignal} signal
   */
  async #json(route, body, searchMs, signal) {
    const exchange = new Exchange(signal);
    return exchange.wait((await this.#send(route, body, searchMs, exchange)).json(), searchMs);
  }

  /**
   * @param {string} route
   * @param {object | undefined} fields
   * @param {number} searchMs
   * @param {Exchange} exchange
   */
  async #send(route, fields, searchMs, exchange) {
    const body = fields && JSON.stringify(fields);
    const dueMs = searchMs + (body?.length ?? 0) / UPLOAD_BYTES_PER_MS;
    for (let retries = 0; ;) {
      const key = this.#helper.key();
      const headers = new Headers(body ? { "Content-Type": "application/json" } : {});
      if (key) headers.set("Authorization", `Bearer ${key}`);
      const request = { method: body ? "POST" : "GET", headers, body, signal: exchange.signal };
      const response = await exchange.wait(fetch(`v1/${route}`, request), dueMs);
      if (response.ok) return response;

      const refusal = await exchange.wait(refusalIn(response));
      const wait = Number(response.headers.get("Retry-After"));
      if (refusal.code === "unauthorized") {
        // Another request may have been given a key meanwhile.
        if (key === this.#helper.key() && !(await this.#helper.askForKey())) throw refusal;
      } else if (wait > 0 && wait <= LONGEST_WAIT_S && retries++ < RETRIES) {
        await pause(1000 * wait, exchange.signal).finally(this.#helper.showWait(wait));
      } else {
        throw refusal;
      }
    }
  }
}

/** One request and its reply, which end when they are no longer wanted or the server falls silent. */
class Exchange {
  #timeout = new AbortController();

  /** @param {AbortSignal} wanted */
  constructor(wanted) {
    this.signal = AbortSignal.any([wanted, this.#timeout.signal]);
  }

  /**
   * What the network brings.
   * @template T
   * @param {Promise<T>} coming
   * @param {number} dueMs
   */
  wait(coming, dueMs = 0) {
    const timer = setTimeout(() => this.#timeout.abort(new Refusal("timeout")), dueMs + SILENCE_MS);
    return coming
      .catch(() => Promise.reject(new Refusal("unreachable")))
      .finally(() => {
        clearTimeout(timer);
        this.signal.throwIfAborted();
      });
  }
}

/**
 * @param {number} ms
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
export function pause(ms, signal) {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    signal.addEventListener("abort", () => reject(signal.reason));
    setTimeout(resolve, ms);
  });
}

/**
 * A proxy's own error page is no problem document.
 * @param {Response} response
 */
async function refusalIn(response) {
  const problem = await response.json().catch(() => null);
  if (problem?.code) return new Refusal(problem.code, problem);
  return new Refusal(response.status === 413 ? "body_too_large" : "unreachable");
}

/**
 * `EventSource` can only GET, so the stream is read here.
 * @param {Response} response
 * @param {Exchange} exchange
 */
async function* events(response, exchange) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = ""; reader;) {
    const { done, value } = await exchange.wait(reader.read());
    if (done) return;
    const blocks = (rest + value).split("\n\n");
    rest = blocks.pop() ?? "";
    for (const block of blocks) {
      const [, event, json] = /^event: (\w+)\ndata: (.*)$/s.exec(block) ?? [];
      exchange.signal.throwIfAborted();
      if (json) yield { event, data: JSON.parse(json) };
    }
  }
}
