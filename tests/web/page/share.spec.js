import { expect } from "@playwright/test";
import { chooser } from "../support.js";
import { test } from "./user.js";

/** Presses Share, and gives the link's fragment. */
async function share(user, note) {
  await user.press("Share…");
  await user.reads("link-note", note);
  const link = await user.page.locator("#link").inputValue();
  const shown = (box) => [box === document.activeElement, box.scrollLeft, box.selectionEnd - box.selectionStart];
  expect(await user.page.locator("#link").evaluate(shown)).toEqual([true, 0, link.length]);
  await user.press("Close", "#share-dialog");
  return link.split("#")[1];
}

test("a shared link has the tree, its comments and the result, and one that is cut off says so", async ({
  user,
  page,
  network,
  friend,
}) => {
  await user.visit();
  await user.playAgainst(network, "h8 a1 i9 a3");
  await user.resign();
  await user.pick("Review");
  await user.keys("ArrowLeft");
  await user.click("j10");
  await page.locator("#comment").fill("好 <b>]");
  await user.press("Main line");
  const link = await share(user, "It holds every variation and comment.");

  await friend.visit(link.slice(0, -20));
  await friend.reads("news", "cut off or damaged");
  await friend.seesMoves("h8 a1 i9 a3");
  await friend.visit(link);
  await friend.seesMoves("h8 a1 i9 a3 (j10)");
  await friend.seesStones(["h8", "a1", "i9"]);
  await friend.reads("result", "White wins by resignation");
  await friend.move("4.j10").click();
  await expect(friend.page.locator("#comment")).toHaveValue("好 <b>]");

  await page.bringToFront();
  const other = await user.inAnotherTab(link);
  await other.seesMoves("h8 a1 i9 a3 (j10)");
  expect(await other.earlierGames()).toEqual([]);
});

test("a link has the opening under way, and says when the tree is too long", async ({
  user,
  page,
  network,
  friend,
}) => {
  network.reply("opening", { action: "place", stones: ["h7"], offer_count: 2, offers: [] });
  await user.visit();
  await user.choose("protocol", "soosorv8");
  await user.click("h8", "h9", "h10");
  await user.reads("instruction", "0 of 2");
  const pick = chooser(1);
  await page.locator("#comment").fill(Array.from({ length: 20_000 }, () => pick("abcdefghijklmnop")).join(""));
  const link = await share(user, "too long for a link");
  expect(link).not.toContain("tree=");

  await friend.visit(link);
  await friend.reads("instruction", "Soosõrv-8 · Mark the fifth moves that you offer: 0 of 2.");
});

test("a link names the opening of a game that is past it, and is copied", async ({ user, page, network, friend }) => {
  network.reply("swap2", { action: "place", stones: ["h8", "h9", "c3"] });
  await user.visit();
  await user.choose("protocol", "swap2");
  await user.choose("you", "white");
  await user.press("Take White");
  await user.playAgainst(network, "i9 a1");
  // A test of a stock Firefox cannot be given the clipboard.
  await page.evaluate(() => void (navigator.clipboard.writeText = async (text) => (window.copied = text)));
  await user.press("Share…");
  await user.press("Copy the link");
  await user.reads("copy-link", "Copied");

  await friend.visit((await page.evaluate(() => window.copied)).split("#")[1]);
  await friend.seesMoves("h8 h9 c3 i9 a1");
  await friend.reads("players", "Swap2");
  await expect(friend.page).toHaveURL(/opening_plies=3/);
});
