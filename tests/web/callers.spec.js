// The examples, the generated clients, and the curl commands of the manual.
import { exec } from "node:child_process";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import { expect } from "@playwright/test";
import { inRepository, test } from "./support.js";

async function run(command, url, more = {}) {
  const env = { ...process.env, WUZI_URL: url, NO_PROXY: "127.0.0.1", no_proxy: "127.0.0.1", ...more };
  return (await promisify(exec)(command, { cwd: inRepository("."), env })).stdout;
}

const curlsIn = (page) => readFileSync(inRepository(page), "utf8").match(/^curl .*localhost:8080.*$/gm);

test.describe(() => {
  test.use({ flags: "--max-searches 1 --max-time-ms 60000 --api-keys sesame" });

  for (const example of ["play.sh", "play.py", "play.mjs"]) {
    test(`${example} waits out a 503, plays a game and reads a stream`, async ({ baseURL }) => {
      const [other, headers] = [new AbortController(), { Authorization: "Bearer sesame" }];
      const body = JSON.stringify({ position: { moves: "h8" }, search: { time_ms: 60_000 } });
      await fetch(`${baseURL}/v1/analyze/stream`, { method: "POST", headers, body, signal: other.signal });
      const output = run(`examples/${example}`, baseURL, { WUZI_KEY: "sesame" });
      await expect.poll(async () => (await fetch(`${baseURL}/metrics`, { headers })).text()).toContain('code="busy"');
      other.abort();
      expect(await output).toMatch(/^h8( [a-o]\d+){8,}\nwinner: \w+\n(progress: .*\n)+result: depth \d+, [a-o]\d+\n$/);
    });
  }
});

test.describe(() => {
  test.use({ flags: "--max-time-ms 60000" });

  test("the generated clients make real calls", async ({ baseURL }) => {
    await expect(run("node tests/web/clients/client.js", baseURL)).resolves.toBe("");
    const python = run("python3 -B tests/web/clients/client.py", baseURL, { PYTHONPATH: "tests/web/generated" });
    await expect(python).resolves.toBe("");
  });

  // The JavaScript client's types are gone when it runs, so `tsc` tests it against the release.
  test("the client generated from the released document makes real calls", async ({ baseURL }) => {
    const released = { PYTHONPATH: "tests/web/generated/released" };
    await expect(run("python3 -B tests/web/clients/client.py", baseURL, released)).resolves.toBe("");
  });

  test("clock.py plays a game on a clock, with hints", async ({ baseURL }) => {
    const game = /^(engine: [a-o]\d+, wins \d+%, \d+ ms left\n|hint: [a-o]\d+ .*\n){2,}(winner|black|white): .*\n$/;
    expect(await run("examples/clock.py", baseURL)).toMatch(game);
  });

  test("the README's curl gives the reply that it shows", async ({ baseURL }) => {
    const shown = JSON.parse(readFileSync(inRepository("README.md"), "utf8").match(/```json\n(.*?)```/s)[1]);
    const reply = await run(curlsIn("README.md")[0].replace("localhost:8080", baseURL), baseURL);
    expect(JSON.parse(reply)).toMatchObject(shown);
  });

  test("the manual's curl commands are answered", async ({ baseURL }) => {
    for (const curl of ["docs/api.md", "docs/records.md"].flatMap(curlsIn)) {
      expect(await run(`${curl.replace("localhost:8080", baseURL)} --fail`, baseURL)).toContain('":');
    }
  });
});
