import { expect } from "@playwright/test";
import { analysisOf, GAME, lineAt, PUZZLE, reviewOf } from "./samples.js";
import { test } from "./user.js";

test.use({ hasTouch: true, isMobile: ({ browserName }, use) => use(browserName === "chromium") });

/** Each of these, and the board, is whole on the screen with nothing over it. */
async function seesWithBoard(page, ...selectors) {
  const hidden = (selectors) =>
    selectors.filter((selector) => {
      const element = document.querySelector(selector);
      const { left, right, top, bottom } = element.getBoundingClientRect();
      const edges = [top + 2, bottom - 2].map((y) => document.elementFromPoint((left + right) / 2, y));
      return left < 0 || right > innerWidth || !edges.every((found) => element.contains(found));
    });
  await expect.poll(() => page.evaluate(hidden, ["#board", "#modes", "#strip", ...selectors])).toEqual([]);
}

for (const [width, height] of [
  [390, 664],
  [375, 553],
  [667, 375],
]) {
  test.describe(`at ${width}×${height}`, () => {
    test.use({ viewport: { width, height } });

    test("the board and the controls in use are in view together", async ({ user, page, network }) => {
      // Two taps that fell on one place in quick succession would be a double tap.
      const reach = (locator) => user.rest().then(() => locator.click());
      await user.visit(`${PUZZLE}&mode=play`);
      expect((await page.locator("#board").boundingBox()).width).toBeGreaterThan(300);
      await user.tap(user.button("Hint"));
      await user.reads("advice", "Try");
      await seesWithBoard(page, "#new-game", "#take-back", "#hint", "#advice");

      await user.pick("Analyse");
      await user.reads("wdl", "Black");
      await seesWithBoard(page, "#wdl", "#lines");
      expect((await page.locator("#lines button").first().boundingBox()).height).toBeGreaterThanOrEqual(44);
      await reach(page.locator("#vcf"));
      await user.reads("solution", "try any defence");
      await seesWithBoard(page, "#solution");
      await reach(page.getByText("Set stones"));
      await seesWithBoard(page, "#tools", "#clear");

      await user.visit(`moves=${GAME.join("")}&mode=review`);
      const stream = network.stream("review");
      await reach(user.button("Review the game"));
      (await stream)("result", reviewOf());
      await seesWithBoard(page, "#judgement");
      await expect(page.locator("#chart .turning")).toBeInViewport({ ratio: 0.5 });
      await user.press("To the end");
      await user.reads("summary", "Mean loss");
      await reach(user.move("7.a1"));
      await user.reads("verdict", "7. Black a1");
      await seesWithBoard(page, "#judgement");
      await reach(page.locator("#errors button").last());
      await seesWithBoard(page, "#verdict", "#better-line", "#try-again");
      const cutOff = (cells) => cells.filter((it) => it.scrollWidth > it.clientWidth).map((it) => it.textContent);
      expect(await page.locator("#errors span").evaluateAll(cutOff)).toEqual([]);
      await reach(user.button("Delete"));
      await seesWithBoard(page, "#news");
      await user.pick("Play");
      await user.press("New game");
      await page.locator("#protocol").scrollIntoViewIfNeeded();
      await user.choose("protocol", "soosorv8");
      await seesWithBoard(page, "#opening-step");
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    });
  });
}

test.describe(() => {
  test.use({ viewport: { width: 390, height: 664 } });

  test("a previewed move keeps its row when the others reorder, and a second tap plays it", async ({
    user,
    page,
    network,
  }) => {
    const stream = network.stream("analyze");
    await user.visit("moves=h8");
    const send = await stream;
    const rank = (...points) => send("progress", analysisOf(points.map((point) => lineAt(point))));
    const rows = page.locator("#lines button span:first-child");
    rank("a1", "b2", "c3", "d4");
    await expect(rows).toHaveText(["a1", "b2", "c3", "d4"]);
    await user.tap(rows.nth(1));
    rank("b2", "d4", "a1", "c3");
    await expect(rows).toHaveText(["d4", "b2", "a1", "c3"]);
    rank("e5", "d4", "a1", "c3");
    await expect(rows).toHaveText(["e5", "b2", "d4", "a1"]);
    expect(await user.points(".preview")).toEqual(["b2"]);
    await user.tap(rows.nth(1));
    await user.seesStones(["h8", "b2"]);
  });

  test("a game that is opened is seen from the top, and no figure is under the win bar's edge", async ({
    user,
    page,
  }) => {
    await user.visit();
    await user.pick("Review");
    await user.click("h8", "i9");
    await page.locator("#rule").scrollIntoViewIfNeeded();
    await expect(page.locator("#start-review")).not.toBeInViewport();
    await user.give("paste", GAME.slice(0, 3).join(" "));
    await expect(page.locator("#chart")).toBeInViewport({ ratio: 0.5 });

    await user.reads("summary", "Mean loss");
    await user.keys("End");
    await user.reads("balance-white", "%");
    const boxes = ["black", "bar", "white"].map((name) => page.locator(`#balance-${name}`).boundingBox());
    const edges = (await Promise.all(boxes)).flatMap(({ x, width }) => [x, x + width].map(Math.round));
    expect(edges).toEqual(edges.toSorted((a, b) => a - b));
  });

  test("a double tap deletes one move, and the button stays under the finger", async ({ user, page }) => {
    await user.visit();
    await user.pick("Review");
    await user.click(...GAME);
    await user.reads("remark", "White made five");
    await user.button("Delete").evaluate((button) => button.scrollIntoView({ block: "center" }));
    const place = await user.placeOf(user.button("Delete"));
    await user.doubleTap(user.button("Delete"));
    await user.seesStones(GAME.slice(0, -1));
    await expect(page.locator("#remark")).toBeHidden();
    expect(Math.abs((await user.placeOf(user.button("Delete")))[1] - place[1])).toBeLessThanOrEqual(1);
  });

  test("a double tap on a colour takes it, and does nothing else", async ({ user, page, network }) => {
    network.reply("swap2", { action: "place", stones: ["h8", "h9", "c3"] });
    await user.visit();
    await user.choose("protocol", "swap2");
    await user.choose("you", "white");
    await user.reads("instruction", "Take a colour");
    await user.doubleTap(user.button("Take White"));
    await user.reads("sides", "You have White");
    await user.reads("status", "Your move");
    await expect(page.locator("#resigning")).toBeHidden();
    await user.seesStones(["h8", "h9", "c3"]);
  });

  test("on a fine grid a tap aims and a second one plays, and on a coarse one a tap plays", async ({ user }) => {
    await user.visit("mode=review");
    await user.tap("g7");
    await user.tap("g8");
    await user.reads("status", "Tap g8 again");
    expect([await user.stones(), await user.points(".aim")]).toEqual([[], ["g8"]]);
    await user.tap("g8");
    await user.seesStones(["g8"]);
    await user.choose("size", "9");
    await user.tap("e5");
    await user.seesStones(["e5"]);
  });
});

test.describe(() => {
  test.use({ locale: "vi-VN", viewport: { width: 360, height: 740 } });

  test("the browser's language is taken, nothing is too wide, and choices in the menu last", async ({ user, page }) => {
    await user.visit();
    await user.reads("status", "Đến lượt bạn");
    for (const mode of ["Phân tích", "Xem lại", "Chơi"]) {
      await user.pick(mode);
      expect(await page.locator("#pane").evaluate((pane) => pane.scrollWidth - pane.clientWidth)).toBe(0);
    }
    await user.press("Trình đơn");
    await user.choose("language", "en");
    await user.press("Light or dark");
    await user.reload();
    await user.reads("status", "Your move");
    await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
  });
});
