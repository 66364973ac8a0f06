// One request, from when it is made until it is answered or given up.

/** @import { Schemas } from "./types.js" */

export class Refusal extends Error {
  name = "Refusal";

  /** @param {Schemas["Problem"]} problem */
  constructor(problem) {
    super(problem.detail);
    this.problem = problem;
  }
}

export class Call {
  isAborted = false;
  /** What stops its work, once that has begun. */
  stop = () => {};
  /** @type {(reply: unknown) => void} */
  resolve = () => {};
  /** @type {(reason: unknown) => void} */
  reject = () => {};
  reply = new Promise((resolve, reject) => Object.assign(this, { resolve, reject }));

  /**
   * @param {string} route
   * @param {unknown} body
   * @param {((progress: unknown) => void) | undefined} onProgress
   */
  constructor(route, body, onProgress) {
    this.route = route;
    this.body = JSON.stringify(body, plain) ?? "null";
    this.onProgress = onProgress;
  }

  /** @param {unknown} reason */
  abort(reason) {
    this.isAborted = true;
    this.reject(reason);
    this.stop();
  }

  /**
   * A callback that throws ends the call.
   * @param {string} json
   */
  report(json) {
    try {
      if (!this.isAborted) this.onProgress?.(JSON.parse(json));
    } catch (error) {
      this.abort(error);
    }
  }
}

/**
 * JSON would make a typed array an object, and NaN a null, which stands for the default.
 * @param {string} key
 * @param {unknown} value
 */
function plain(key, value) {
  if (typeof value === "number" && !Number.isFinite(value)) throw new TypeError(`${key} is ${value}`);
  return ArrayBuffer.isView(value) ? Object.values(value) : value;
}
