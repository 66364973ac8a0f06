// The engine as its caller sees it: a queue of calls, and the workers that answer them.

import { Call } from "./call.js";
import { compile } from "./compile.js";
import { readFile } from "./host.js";
import { Thread } from "./thread.js";

export { Refusal } from "./call.js";

/** @import { Start } from "./thread.js" */
/** @import { CallOptions, EngineOptions } from "./types.js" */

export class Engine {
  /** @type {Start | undefined} */
  #start;
  #most = 0;
  /** @type {Thread[]} */
  #threads = [];
  /** @type {Set<Call>} The oldest first. */
  #waiting = new Set();
  #isClosed = false;

  /** @param {EngineOptions} options */
  static async create({ workers = 4, table_mb = 32, ...others } = {}) {
    if (!Number.isInteger(workers) || workers < 1) throw new RangeError("workers must be a whole number from 1");
    if ("threads" in others) throw new RangeError("a call has one thread: set workers instead");
    const engine = new Engine();
    try {
      // The first worker starts while the file loads.
      const first = engine.#addThread();
      const module = await compile(await readFile(new URL("../dist/wuzi_bg.wasm", import.meta.url)));
      engine.#start = { module, options: JSON.stringify({ ...others, table_mb }) };
      engine.#most = workers;
      for (const route of await first.load(engine.#start).routes)
        Object.assign(engine, { [route]: engine.call.bind(engine, route) });
      return engine;
    } catch (error) {
      engine.close();
      throw error;
    }
  }

  /**
   * @param {string} route
   * @param {unknown} body
   * @param {CallOptions<unknown>} options
   */
  async call(route, body = {}, { signal, onProgress } = {}) {
    if (!this.#start) throw new TypeError("use `await Engine.create()`");
    if (this.#isClosed) throw closed();
    signal?.throwIfAborted();
    const call = new Call(String(route), body, onProgress);
    const abort = () => call.abort(signal?.reason);
    signal?.addEventListener("abort", abort);
    this.#waiting.add(call);
    this.#handOut();
    return call.reply.finally(() => signal?.removeEventListener("abort", abort));
  }

  close() {
    this.#isClosed = true;
    for (const call of this.#waiting) call.abort(closed());
    for (const thread of this.#threads) thread.end(closed());
  }

  /** The first thread that is free gets the next call, so that calls in a row share a table. */
  #handOut() {
    this.#threads = this.#threads.filter((thread) => !thread.hasEnded);
    for (const call of this.#waiting) {
      const free = this.#threads.find((thread) => thread.isFree);
      if (!call.isAborted) {
        if (!free && this.#threads.length >= this.#most) return;
        (free ?? this.#addThread()).take(call);
      }
      this.#waiting.delete(call);
    }
  }

  #addThread() {
    const thread = new Thread(() => this.#handOut());
    this.#threads.push(thread);
    return this.#start ? thread.load(this.#start) : thread;
  }
}

const closed = () => new Error("the engine is closed");
