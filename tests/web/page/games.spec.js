// Earlier games, and what a browser has when it is started again.
import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { GAME, gameAsSgf, reviewOf } from "./samples.js";
import { test, User } from "./user.js";

test("a game is kept once, whatever rules it is tried under and however often its file is opened", async ({
  user,
  page,
  network,
}) => {
  const stream = network.stream("review");
  await user.visit();
  await user.choose("you", "white");
  await user.seesStones(["h8"]);
  await user.openFile(gameAsSgf("Standard"), "final.sgf");
  (await stream)("result", reviewOf());
  await user.reads("summary", "Mean loss");
  for (const rule of ["caro", "freestyle", "standard"]) await user.choose("rule", rule);
  await user.reads("summary", "Mean loss");
  await user.choose("size", "9");
  await user.openFile(gameAsSgf("Standard"), "final.sgf");
  await user.reads("remark", "White made five");
  await user.reads("summary", "Mean loss");
  expect(network.bodiesOf("review/stream")).toHaveLength(1);

  await user.choose("size", "9");
  const row = `^final.sgf · ${GAME.slice(0, 8).join(" ")}\nWhite wins · 10 moves · Reviewed\nStandard · 15 × 15`;
  expect(await user.earlierGames()).toEqual([expect.stringMatching(new RegExp(row))]);
  await expect(page.locator("#trouble")).toBeHidden();
});

test("a setup is kept once, and games that begin alike show where they part", async ({ user, page }) => {
  await user.visit();
  await user.pick("Analyse");
  await page.getByLabel("Live").uncheck();
  await page.getByText("Set stones").click();
  await user.pick("Black");
  await user.click("a1", "b2");
  await user.earlierGames();
  await user.click("c3");
  await user.pick("Review");
  for (const last of ["m1", "n2"]) {
    await user.choose("size", "9");
    await user.choose("size", "15");
    await user.click(...GAME.slice(0, 9), last);
  }
  await page.locator("#comment").fill("Late");
  await user.press("One move back");
  await user.click("o3");
  await user.choose("size", "9");
  expect(await user.earlierGames()).toEqual([
    expect.stringContaining("… 10. n2\n10 moves · 1 variation · 1 comment\n"),
    expect.stringContaining("… 10. m1\n10 moves\n"),
    expect.stringContaining("A setup of 3 stones"),
  ]);
});

test("the games and the settings are there after the browser is started again", async ({
  playwright,
  browserName,
  channel,
  launchOptions,
  viewport,
  network,
}, testInfo) => {
  async function inOneRun(use) {
    const options = { ...launchOptions, channel, viewport, locale: "en" };
    const browser = await playwright[browserName].launchPersistentContext(testInfo.outputPath("profile"), options);
    const user = new User(await browser.newPage(), network.url, browserName);
    try {
      await user.visit();
      await use(user, user.page);
    } finally {
      await browser.close();
    }
  }

  await inOneRun(async (user) => {
    await user.choose("size", "11");
    await user.choose("rule", "caro");
    await user.playAgainst(network, "f6 a1");
    await user.resign();
    await user.pick("Review");
    await user.keys("ArrowLeft");
    await user.click("g7");
    await user.earlierGames();
  });
  await inOneRun(async (user, page) => {
    await expect(page).toHaveURL(/rule=caro&size=11&mode=play/);
    await user.choose("protocol", "taraguchi10");
    await user.press("Earlier games");
    await page.locator("#games").getByText("White wins by resignation · Against level 4").click();
    await user.seesMoves("f6 a1 (g7)");
    await user.reads("remark", "You resigned.");
  });
  await inOneRun((user) => user.reads("instruction", "Taraguchi-10 · Place stone 1"));
});

test("the games that the first release stored open whole", async ({ user, page }) => {
  // The local storage as that release's page wrote it. Never change it.
  const stored = JSON.parse(readFileSync(new URL("stored-1.json", import.meta.url), "utf8"));
  const open = (row) => user.press("Earlier games").then(() => page.locator("#games").getByText(row).click());
  await user.visit();
  await page.evaluate((stored) => void Object.assign(localStorage, stored), stored);

  await open("White wins by resignation");
  await user.seesStones(["h8", "g10", "c3", "f11"]);
  await user.reads("remark", "You resigned.");
  await user.reads("clock-engine", "5:06");

  await open("h8 h9 h10 i10");
  await user.reads("instruction", "Soosõrv-8 · Mark the fifth moves that you offer: 0 of 6.");

  await user.pick("Review");
  await open("Reviewed");
  await user.press("Turning point: 5. k7");
  await user.reads("verdict", "5. Black k7: Blunder (14%). Best was j9 (95%).");

  await open("Ann – Bo");
  await user.press("Restore deleted moves");
  expect(await user.save()).toContain(
    "PB[Ann]PW[Bo]AB[aa]PL[W];W[hh]C[One]\n(;B[ig];W[jf]BM[1])\n(;B[hg]C[Two];W[gg]))",
  );
});
