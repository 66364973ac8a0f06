// The npm package's size, first move and nodes a second, against the C library's on one thread.
// `benches/all interfaces` runs it.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import config from "../playwright.config.js";
import { installed, staticHost } from "./support.js";

const OPENINGS = "h8i7j10 h8h9j10g7 g7i9k8h6 h8j8g10f7i6 e9g8h11i8 h8g9f7j9 k6h7i10g9f8 h8i8k9h11".split(" ");
const BODIES = OPENINGS.map((moves) => ({ position: { moves }, search: { time_ms: 1000, threads: 1 } }));
const PACKAGE = "node_modules/wuzi";

/** It runs as text in either host. */
async function measure([url, bodies]) {
  const began = performance.now();
  const engine = await (await import(url)).Engine.create();
  await engine.analyze({ position: { moves: "h8" }, search: { level: 5 } });
  const arrived = performance.getEntriesByType("resource").find(({ name }) => name.endsWith(".wasm"))?.responseEnd;
  const [firstMs, stats] = [performance.now() - (arrived ?? began), []];
  for (const body of bodies) stats.push((await engine.analyze(body, { signal: new AbortController().signal })).stats);
  return { firstMs, stats };
}

const sum = (numbers) => numbers.reduce((a, b) => a + b);
const rate = (stats) => Math.round((1000 * sum(stats.map((it) => it.nodes))) / sum(stats.map((it) => it.time_ms)));

const files = readdirSync(installed(PACKAGE), { recursive: true }).filter((file) => /\.(js|wasm)$/.test(file));
console.log(
  `download: ${sum(files.map((file) => gzipSync(readFileSync(installed(`${PACKAGE}/${file}`))).length))} bytes`,
);

const input = BODIES.map((body) => `1 analyze ${JSON.stringify(body)}\n`).join("");
const replies = execFileSync(installed("caller"), { input, encoding: "utf8" }).match(/{.*/g);
const native = rate(replies.map((reply) => JSON.parse(reply).stats));
console.log(`C: ${native} nodes a second`);
const report = (name, { firstMs, stats }) =>
  console.log(
    `${name}: ${rate(stats)}, or ${(rate(stats) / native).toFixed(2)}. First move in ${firstMs.toFixed()} ms`,
  );

report(`Node ${process.version}`, await measure([installed(`${PACKAGE}/lib/index.js`), BODIES]));

const host = await staticHost(installed());
const browser = await chromium.launch(config.projects.find(({ name }) => name === "chromium").use.launchOptions);
const page = await browser.newPage();
await page.goto(host.url);
// The browser is still starting.
await page.waitForTimeout(2000);
report(`Chromium ${browser.version()}`, await page.evaluate(measure, [`/${PACKAGE}/lib/index.js`, BODIES]));
await Promise.all([browser.close(), host.stop()]);
