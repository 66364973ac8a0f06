// A game against the engine is one thing, wherever it is looked at from.
import { expect } from "@playwright/test";
import { test } from "./user.js";

/** Starts a game whose time passes only when the test says. */
async function startOnTheClock(user, network) {
  await user.page.clock.install();
  await user.visit();
  await user.choose("time-control", "20+10");
  await user.playAgainst(network, "h8 a1");
  await expect(user.page.locator("#clock-you")).toHaveClass("running");
}

async function secondsLeft({ page }) {
  const [minutes, seconds] = (await page.locator("#clock-you").textContent()).split(":").map(Number);
  return 60 * minutes + seconds;
}

test("a loss on time is shown while looking back, and no click or Undo erases it", async ({ user, page, network }) => {
  await startOnTheClock(user, network);
  await user.playAgainst(network, "i9 a3");
  await page.clock.fastForward("21:00");
  await user.reads("remark", "Your time ran out.");
  await user.keys("ArrowLeft", "ArrowLeft");
  await user.click("c3");
  await user.reads("status", "Looking back at move 2 of 4");
  await user.reads("remark", "Your time ran out.");
  await user.press("Undo");
  await user.seesMoves("h8 a1");
  await user.reads("remark", "Your time ran out.");
  await user.press("Redo");
  await user.pick("Review");
  await user.reads("result", "White wins on time");
});

test("a resignation stays with its game when another is played on from the middle", async ({ user, network }) => {
  await user.visit();
  await user.playAgainst(network, "h8 a1 i9 a3");
  await user.resign();
  await user.keys("ArrowLeft", "ArrowLeft");
  await user.click("c3");
  await user.seesMoves("h8 a1 i9 a3");
  await user.press("Play on as Black");
  await user.playAgainst(network, "c3 a5");
  await user.press("Main line");
  await user.reads("result", "White wins by resignation");
  expect(await user.save()).toContain("RE[W+R]");
});

test("a second tab gives no time back, and makes no copy of the game", async ({ user, page, network }) => {
  await startOnTheClock(user, network);
  await expect(page).toHaveURL(/moves=h8a1/);
  await user.earlierGames();
  await page.clock.fastForward("10:00");
  await expect.poll(() => secondsLeft(user)).toBeLessThan(615);
  const other = await user.inAnotherTab(page.url().split("#")[1]);
  await expect.poll(() => secondsLeft(other)).toBeLessThan(615);

  await page.bringToFront();
  await user.playAgainst(network, "i9 a3");
  await user.earlierGames();
  await other.page.bringToFront();
  await other.reload();
  expect(await other.earlierGames()).toEqual([expect.stringContaining("h8 a1 i9 a3")]);
  await page.bringToFront();
  expect(await user.earlierGames()).toEqual([]);
});

test.describe(() => {
  test.use({ refusals: /net::ERR_/ });

  test("Take back takes the increments back, and the clock runs on after a hint fails", async ({
    user,
    page,
    network,
  }) => {
    await startOnTheClock(user, network);
    const before = await secondsLeft(user);
    await user.playAgainst(network, "i9 a3");
    await user.press("Take back");
    expect(await secondsLeft(user)).toBeLessThanOrEqual(before);
    await user.reads("clock-engine", "20:10");

    network.fail("analyze");
    await user.press("Hint");
    await user.reads("trouble", "cannot be reached");
    await page.clock.fastForward("21:00");
    await user.reads("remark", "Your time ran out.");
  });
});

test("an opening outlasts a change of clock, and a stone of it can be taken back or deleted", async ({
  user,
  network,
}) => {
  network.reply("opening", { action: "swap" }, { action: "swap" });
  await user.visit();
  await user.choose("protocol", "soosorv8");
  await user.click("h8", "h9", "h10");
  await user.reads("instruction", "place stone 4");
  await user.choose("time-control", "5+3");
  await user.reads("clock-you", "5:00");
  await user.seesStones(["h8", "h9", "h10"]);

  await user.press("Take back");
  await user.reads("instruction", "Place stone 3, for Black");
  await user.press("Delete");
  await user.reads("instruction", "Soosõrv-8 · Place stone 2, for White");
  await user.click("i9", "j10");
  await user.reads("instruction", "place stone 4");
  await user.seesMoves("h8 i9 j10");
});

test("a link sets its own side and level, and not the user's", async ({ user, page, network, friend }) => {
  await friend.visit();
  await friend.choose("level", "9");
  await friend.choose("you", "white");
  await expect(friend.page).toHaveURL(/moves=h8&mode=play&level=9&you=white/);

  await user.visit();
  await user.choose("level", "2");
  await user.visit(friend.page.url().split("#")[1]);
  await user.reads("sides", "You have White, against level 9.");
  await user.press("New game");
  await user.reads("sides", "You have Black, against level 2.");
  await user.playAgainst(network, "c3 a1");
  await expect(page.locator("#you")).toHaveValue("black");
});
