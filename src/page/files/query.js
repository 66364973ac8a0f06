// Work that the server does for what is shown. It starts when it is wanted, and ends when it is not.

import { Refusal } from "./api.js";

/**
 * @typedef {object} Owner
 * @property {() => void} draw
 * @property {(refusal: Refusal, query: Failed) => () => void} report Gives what withdraws the report.
 *
 * @typedef {{reset: () => void, isOneOff: boolean}} Failed
 */

/** @template T */
export class Query {
  /** @type {T | undefined} */
  value;
  /** @type {"idle" | "running" | "done" | "failed"} */
  status = "idle";
  #owner;
  /** @type {unknown} */
  #key;
  #work = new AbortController();

  /**
   * @param {Owner} owner
   * @param {{isOneOff?: boolean}} options The position shown can do without a one-off, so only its own report retries it.
   */
  constructor(owner, { isOneOff = false } = {}) {
    this.#owner = owner;
    this.isOneOff = isOneOff;
  }

  /**
   * Says what the work is about. If that is something else than before, it ends, and its value is dropped.
   * @param {unknown} key
   */
  about(key) {
    if (key !== this.#key) {
      this.reset();
      [this.#key, this.value] = [key, undefined];
    }
    return this;
  }

  /**
   * Starts the work, unless it has been started.
   * @param {(signal: AbortSignal) => Promise<T>} work
   */
  async run(work) {
    if (this.status !== "idle") return;
    const { signal } = this.#work;
    this.status = "running";
    try {
      // The caller may be drawing, and the work may want to draw too.
      await Promise.resolve();
      signal.throwIfAborted();
      const value = await work(signal);
      if (!signal.aborted) [this.value, this.status] = [value, "done"];
    } catch (error) {
      if (signal.aborted) return;
      this.status = "failed";
      if (!(error instanceof Refusal)) throw error;
      signal.addEventListener("abort", this.#owner.report(error, this));
    }
    this.#owner.draw();
  }

  /** Ends the work so that it can be run again, and keeps its value. */
  reset() {
    this.#work.abort();
    [this.#work, this.status] = [new AbortController(), "idle"];
  }
}
