// Where the offline page's questions go: to the engine in its own workers.

import { Refusal } from "./api.js";
import { Engine, Refusal as EngineRefusal } from "./lib/index.js";

/** @type {Promise<Engine> | undefined} */
let starting;

/** If it does not load, the next question tries again. */
function engine() {
  return (starting ??= Engine.create().catch((error) => {
    starting = undefined;
    throw error;
  }));
}

/**
 * @param {string} route
 * @param {object} body
 * @param {AbortSignal} signal
 * @param {(progress: any) => void} [onProgress]
 * @returns {Promise<any>}
 */
async function call(route, body, signal, onProgress) {
  try {
    return await (await engine()).call(route, body, { signal, onProgress });
  } catch (error) {
    throw error instanceof EngineRefusal ? new Refusal(error.problem.code, error.problem) : new Refusal("internal");
  } finally {
    signal.throwIfAborted();
  }
}

/** @type {import("./api.js").Client} */
export const client = { limits: async (signal) => (await call("info", {}, signal)).limits, post: call, stream: call };

// A host with no HTTPS has no service workers, and there the page needs the network to load.
navigator.serviceWorker?.register("service-worker.js");
