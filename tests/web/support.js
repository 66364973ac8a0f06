// A server for each test.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { test as base, expect } from "@playwright/test";

export const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export const test = base.extend({
  flags: ["", { option: true }],

  baseURL: async ({ flags }, use) => {
    const program = process.env.PROGRAM ?? inRepository("target/debug/wuzi");
    const env = { WUZI_PORT: "0", WUZI_TABLE_MB: "8", WUZI_THREADS: "1", WUZI_MAX_TIME_MS: "1500" };
    const server = spawn(program, flags.split(" ").filter(Boolean), { env });
    const line = await new Promise((resolve, reject) => {
      createInterface(server.stderr).once("line", resolve);
      server.once("error", reject);
    });
    expect(line).toContain("listening on");
    await use(line.match(/http:\/\/[\d.:]+/)[0]);
    server.kill("SIGKILL");
  },
});

/** A seeded choice among some values. */
export function chooser(seed) {
  return (choices) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return choices[Math.floor((seed / 2 ** 32) * choices.length)];
  };
}
