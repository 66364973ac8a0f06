// A server for each test, and ways to use the page.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { test as base, expect } from "@playwright/test";

export const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export const test = base.extend({
  flags: ["", { option: true }],
  /** The HTTP refusals that a test brings about, which the browser logs as errors. */
  refusals: [/^$/, { option: true }],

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

  page: async ({ page, refusals, baseURL }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("console", (message) => {
      if (message.type() === "error" && !refusals.test(message.text())) faults.push(message.text());
    });
    page.on("request", (request) => request.url().startsWith(baseURL) || faults.push(request.url()));
    await use(page);
    expect(faults).toEqual([]);
  },
});

/** Where a point is on the screen. */
export async function spot(page, point) {
  await page.locator("#grid .rim").waitFor();
  await page.locator("#board").scrollIntoViewIfNeeded();
  const size = Number(await page.locator("#size").inputValue());
  const rim = await page.locator("#grid .rim").evaluate((rim) => rim.getBoundingClientRect().toJSON());
  const [x, y] = [point.charCodeAt(0) - 97, size - Number(point.slice(1))];
  return [rim.x + (rim.width * x) / (size - 1), rim.y + (rim.height * y) / (size - 1)];
}

export const click = async (page, point) => page.mouse.click(...(await spot(page, point)));

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** The points of the elements on the board that match. */
export const points = (page, selector) =>
  page.locator(`#board ${selector}`).evaluateAll((all) => all.map((element) => element.dataset.point));

export const stones = (page) => points(page, "#stones .stone:not(.preview)");

/** Opens an address, and waits until its game is on the board. */
export async function visit(page, fragment = "") {
  const read = page.waitForResponse("**/v1/inspect");
  await page.goto(`/#${fragment}`);
  await read;
  await expect(page).toHaveURL(/size=\d+.*mode=/);
}

export async function drop(page, bytes) {
  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], "game"));
      return transfer;
    },
    [...bytes],
  );
  await page.dispatchEvent("#board", "drop", { dataTransfer });
}
