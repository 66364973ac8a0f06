// A worker. Its first message starts an engine, and each later one is a call.

import { Engine, initSync } from "../dist/wuzi.js";
import { isUp } from "./flag.js";

/** @import { Shared } from "./flag.js" */
/** @import { News, Start } from "./thread.js" */
/** @typedef {{route: string, body: string, wantsProgress: boolean, flag: Shared}} Request */

/** @type {any} */
const port = globalThis.process?.getBuiltinModule?.("node:worker_threads").parentPort ?? self;
/** @type {(news: News) => void} */
const post = (news) => port.postMessage(news);
/** @type {Engine} */
let engine;

/** @param {Start} start */
function start({ module, options }) {
  initSync({ module });
  engine = new Engine(options);
  post({ routes: Engine.routes() });
}

/** @param {Request} request */
function answer({ route, body, wantsProgress, flag }) {
  const watcher = {
    goesOn: () => isUp(flag),
    progress: (/** @type {string} */ progress) => post({ progress }),
  };
  post({ reply: engine.call(route, body, watcher, wantsProgress) });
}

port.addEventListener("message", (/** @type {{data: Start | Request}} */ { data }) => {
  try {
    if ("module" in data) start(data);
    else answer(data);
  } catch (error) {
    post(typeof error === "string" ? { problem: error } : { failure: String(error) });
  }
});
