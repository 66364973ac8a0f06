// A client of the public API. It knows nothing of the page.

/** @import { Schemas, Routes } from "./schemas.js" */

/** How often a request is sent again to a server that is busy. */
const RETRIES = 4;
/** A longer `Retry-After` is left to the user. */
const LONGEST_WAIT_S = 15;

/** A request that the server refused, or that did not reach it. */
export class Refusal extends Error {
  /**
   * @param {Schemas["ErrorCode"] | "unreachable"} code
   * @param {string} detail
   */
  constructor(code, detail = "") {
    super(detail);
    this.code = code;
  }
}

/**
 * @typedef {object} Helper What the client needs of its user.
 * @property {(wasWrong: boolean) => Promise<string | null>} askForKey
 * @property {(seconds: number) => () => void} showWait Gives what ends the showing.
 */

/** No call gives anything once its signal is aborted, so a stale reply goes nowhere. */
export class Client {
  #key;
  #helper;

  /**
   * @param {string | null} key
   * @param {Helper} helper
   */
  constructor(key, helper) {
    this.#key = key;
    this.#helper = helper;
  }

  /**
   * @param {AbortSignal} signal
   * @returns {Promise<Schemas["Info"]>}
   */
  async info(signal) {
    return arrived((await this.#send("info", undefined, signal)).json(), signal);
  }

  /**
   * @template {keyof Routes} R
   * @param {R} route
   * @param {Routes[R]["request"]} body
   * @param {AbortSignal} signal
   * @returns {Promise<Routes[R]["reply"]>}
   */
  async post(route, body, signal) {
    return arrived((await this.#send(route, body, signal)).json(), signal);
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
    const response = await this.#send(`${route}/stream`, body, signal);
    for await (const { event, data } of events(response, signal)) {
      if (event === "progress") report(data);
      if (event === "result") return data;
      if (event === "error") throw new Refusal(data.code, data.detail);
    }
    throw new Refusal("unreachable");
  }

  /**
   * @param {string} route
   * @param {object | undefined} body
   * @param {AbortSignal} signal
   */
  async #send(route, body, signal) {
    for (let retries = 0; ;) {
      const key = this.#key;
      const headers = new Headers(body && { "Content-Type": "application/json" });
      if (key) headers.set("Authorization", `Bearer ${key}`);
      const request = { method: body ? "POST" : "GET", headers, body: JSON.stringify(body), signal };
      const response = await arrived(fetch(`v1/${route}`, request), signal);
      if (response.ok) return response;

      const refusal = await arrived(refusalIn(response), signal);
      const wait = Number(response.headers.get("Retry-After"));
      if (refusal.code === "unauthorized") {
        // Another request may have been given a key meanwhile.
        const next = key === this.#key ? await this.#helper.askForKey(key !== null) : this.#key;
        if (next === null) throw refusal;
        this.#key = next;
      } else if (wait > 0 && wait <= LONGEST_WAIT_S && retries++ < RETRIES) {
        await pause(1000 * wait, signal).finally(this.#helper.showWait(wait));
      } else {
        throw refusal;
      }
    }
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
 * What the network brings, unless it is no longer wanted.
 * @template T
 * @param {Promise<T>} coming
 * @param {AbortSignal} signal
 */
function arrived(coming, signal) {
  const fail = () => Promise.reject(new Refusal("unreachable"));
  return coming.catch(fail).finally(() => signal.throwIfAborted());
}

/**
 * A proxy's own error page is no problem document.
 * @param {Response} response
 */
async function refusalIn(response) {
  const problem = await response.json().catch(() => null);
  if (problem?.code) return new Refusal(problem.code, problem.detail);
  return new Refusal(response.status === 413 ? "body_too_large" : "unreachable", `HTTP ${response.status}`);
}

/**
 * `EventSource` can only GET, so the stream is read here.
 * @param {Response} response
 * @param {AbortSignal} signal
 */
async function* events(response, signal) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = ""; reader;) {
    const { done, value } = await arrived(reader.read(), signal);
    if (done) return;
    const blocks = (rest + value).split("\n\n");
    rest = blocks.pop() ?? "";
    for (const block of blocks) {
      const [, event, json] = /^event: (\w+)\ndata: (.*)$/s.exec(block) ?? [];
      signal.throwIfAborted();
      if (json) yield { event, data: JSON.parse(json) };
    }
  }
}
