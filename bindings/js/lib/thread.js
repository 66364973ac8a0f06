// A worker, from the caller's side.

import { Refusal } from "./call.js";
import { Flag } from "./flag.js";
import { startWorker } from "./host.js";

/** @import { Call } from "./call.js" */
/** @typedef {{module: WebAssembly.Module, options: string}} Start */
/** @typedef {{call: Call, flag: Flag, timer?: ReturnType<typeof setTimeout>}} Task */
/** @typedef {{routes: string[]} | {progress: string} | {reply: string} | {problem: string} | {failure: string}} News */

/** A worker that has not stopped by then, such as one that reads a large file, is ended. */
const TIME_TO_STOP_MS = 400;

export class Thread {
  hasEnded = false;
  #worker;
  #whenFree;
  #isReady = false;
  /** @type {Task | undefined} */
  #task;
  /** @type {{resolve: (routes: string[]) => void, reject: (reason: unknown) => void} | undefined} */
  #start;
  /** @type {Promise<string[]>} It has started once these are known. */
  routes = new Promise((resolve, reject) => (this.#start = { resolve, reject }));

  /** @param {() => void} whenFree Also called when it has ended. */
  constructor(whenFree) {
    this.#whenFree = whenFree;
    // A later thread's failure goes to its call.
    this.routes.catch(() => {});
    this.#worker = startWorker(
      (news) => this.#hear(news),
      (error) => this.end(error),
    );
  }

  /** @param {Start} start */
  load(start) {
    this.#worker.post(start);
    return this;
  }

  get isFree() {
    return !this.#task;
  }

  /** @param {Call} call */
  take(call) {
    /** @type {Task} */
    const task = (this.#task = { call, flag: new Flag() });
    call.stop = () => {
      task.flag.lower();
      task.timer ??= setTimeout(() => this.end(), TIME_TO_STOP_MS);
    };
    this.#worker.keepAlive(true);
    this.#worker.post({
      route: call.route,
      body: call.body,
      wantsProgress: Boolean(call.onProgress),
      flag: task.flag.shared,
    });
  }

  /** @param {unknown} [reason] */
  end(reason) {
    this.hasEnded = true;
    this.#worker.end();
    this.#start?.reject(reason);
    this.#task?.call.reject(reason);
    this.#free();
  }

  /** @param {News} news */
  #hear(news) {
    if (this.hasEnded) return;
    const call = this.#task?.call;
    if ("progress" in news) return call?.report(news.progress);
    if ("failure" in news) return this.end(new Error(`the engine failed: ${news.failure}`));
    if ("routes" in news) {
      this.#isReady = true;
      this.#worker.keepAlive(!this.isFree);
      return this.#start?.resolve(news.routes);
    }
    if ("reply" in news) call?.resolve(JSON.parse(news.reply));
    else if (this.#isReady) call?.reject(new Refusal(JSON.parse(news.problem)));
    else return this.end(new Refusal(JSON.parse(news.problem)));
    this.#free();
  }

  #free() {
    if (this.#task) this.#task.call.stop = () => {};
    this.#task?.flag.lower();
    clearTimeout(this.#task?.timer);
    this.#task = undefined;
    this.#worker.keepAlive(false);
    this.#whenFree();
  }
}
