#!/usr/bin/env node
// Plays a game between two levels, then follows a live analysis. Needs Node 18 and no packages.
// WUZI_URL names the server, and WUZI_KEY its key if it has one.

const { WUZI_URL = "http://127.0.0.1:8080", WUZI_KEY } = process.env;
const LEVELS = [6, 3];

/**
 * @param {string} route
 * @param {object} body
 * @returns {Promise<Response>}
 */
async function post(route, body, retries = 5) {
  const headers = new Headers(WUZI_KEY ? { Authorization: `Bearer ${WUZI_KEY}` } : {});
  const response = await fetch(`${WUZI_URL}/v1/${route}`, { method: "POST", headers, body: JSON.stringify(body) });
  if (response.ok) return response;
  const { detail } = await response.json();
  if (![429, 503].includes(response.status) || retries === 0) throw new Error(detail);
  await new Promise((resolve) => setTimeout(resolve, 1000 * Number(response.headers.get("Retry-After"))));
  return post(route, body, retries - 1);
}

/** @param {Response} response */
async function* events(response) {
  let rest = "";
  for await (const text of response.body?.pipeThrough(new TextDecoderStream()) ?? []) {
    const blocks = (rest + text).split("\n\n");
    rest = blocks.pop() ?? "";
    for (const block of blocks) {
      const [, event, json] = /^event: (\w+)\ndata: (.*)$/s.exec(block) ?? [];
      if (json) yield { event, data: JSON.parse(json) };
    }
  }
}

/** @type {string[]} */
const moves = [];
let reply;
for (;;) {
  const search = { level: LEVELS[moves.length % 2] };
  reply = await (await post("analyze", { position: { moves }, search })).json();
  if (reply.status !== "ongoing") break;
  moves.push(reply.best_move.point);
}
console.log(moves.join(" "));
console.log("winner:", reply.winner ?? "none");

const stream = await post("analyze/stream", { position: { moves: moves.slice(0, 4) }, search: { time_ms: 300 } });
for await (const { event, data } of events(stream)) {
  if (event === "error") throw new Error(data.detail);
  console.log(`${event}: depth ${data.stats.depth}, ${data.best_move.point}`);
}
