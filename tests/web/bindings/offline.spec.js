import { expect, test } from "@playwright/test";
import { User } from "../page/user.js";
import { installed, staticHost } from "./support.js";

test("with its host gone, the static page reloads, plays a game, reviews it and proves a win", async ({
  page,
  browserName,
}) => {
  const [host, faults] = [await staticHost(installed()), []];
  const user = new User(page, `${host.url}/offline`, browserName);
  page.on("pageerror", (error) => faults.push(error.message));
  await user.visit("mode=play&level=6");
  await expect.poll(() => page.evaluate(() => Boolean(navigator.serviceWorker.controller))).toBe(true);
  await host.stop();
  if (browserName === "chromium") await page.context().setOffline(true);
  await user.reload();

  // Black plays along the edge, and loses.
  const points = "a1 c1 e1 g1 i1 k1 m1 o1 a15 c15 e15 g15 i15 k15 m15 o15 a4 a7 a10 o4 o7 o10".split(" ");
  while (!(await page.locator(".five").count())) {
    const stones = await user.stones();
    await user.click(points.find((point) => !stones.includes(point)));
    await expect.poll(async () => (await user.stones()).length).toBe(stones.length + 2);
  }
  await user.reads("status", "wuzi wins");

  await user.pick("Review");
  await user.press("Review the game");
  await user.reads("verdict", "This was the turning point.");

  await user.visit("black=e8f8g8h9h10&white=d8&to_move=black");
  await user.press("Win by fours (VCF)");
  await user.reads("solution", "Black wins by fours in 3 moves.");
  expect(faults).toEqual([]);
});
