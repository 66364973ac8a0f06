import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { build, createServer } from "vite";
import { SCENES } from "./scenes.js";
import { example, installed, staticHost } from "./support.js";

let host;
test.beforeAll(async () => (host = await staticHost(installed())));
test.afterAll(() => host.stop());

/** A folder with a page that runs this script, and shows what it logs. */
function site(name, script) {
  const log = 'console.log = (text) => document.body.append(text + "\\n");';
  mkdirSync(installed(name), { recursive: true });
  writeFileSync(installed(`${name}/index.html`), `<!doctype html><script type="module" src="main.js"></script><body>`);
  writeFileSync(installed(`${name}/main.js`), log + script);
  return installed(name);
}

async function shows(page, url, text) {
  await page.goto(url);
  await expect(page.locator("body")).toHaveText(text);
}

const PLAIN = '"/node_modules/wuzi/lib/index.js"';

for (const [name, scene] of Object.entries(SCENES)) {
  test(`in a plain script it ${name}`, async ({ page }) => {
    site("scene", `console.log(JSON.stringify(await (${scene.run})(await import(${PLAIN}))))`);
    await shows(page, `${host.url}/scene/`, JSON.stringify(scene.result));
  });
}

test("a deterministic search has the lines and the nodes that it has in C", async ({ page }) => {
  const body = JSON.stringify({
    position: { moves: "h8 i7 j10" },
    search: { depth: 12, lines: 2, deterministic: true },
  });
  const output = execFileSync(installed("caller"), { input: `1 analyze ${body}\n`, encoding: "utf8" });
  const { lines, stats } = JSON.parse(output.slice(output.indexOf(" ")));
  const script = `const { lines, stats } = await (await (await import(${PLAIN})).Engine.create()).analyze(${body});`;
  site("same", `${script} console.log(JSON.stringify([lines, stats.nodes]))`);
  await shows(page, `${host.url}/same/`, JSON.stringify([lines, stats.nodes]));
});

test("the README's example under Vite, in development and built", async ({ page }) => {
  const root = site("vite", example("js"));
  await build({ root, base: "./", logLevel: "error" });
  await shows(page, `${host.url}/vite/dist/`, example("text"));

  const server = await createServer({ root, logLevel: "error", server: { host: "127.0.0.1", port: 0 } });
  await server.listen();
  await shows(page, server.resolvedUrls.local[0], example("text"));
  await server.close();
});
