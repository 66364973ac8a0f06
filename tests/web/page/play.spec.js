import { expect } from "@playwright/test";
import { analysisOf, BEFORE_FOUL, GAME, lineAt } from "./samples.js";
import { test } from "./user.js";

const ANY = expect.any(String);

test("a lost game says why, stays lost, and a move can be taken back", async ({ user, page }) => {
  await user.visit(`moves=${GAME.slice(0, 8).join("")}&mode=play`);
  await user.click("e9");
  await user.reads("status", "wuzi wins");
  await user.reads("remark", "White made five in a row.");
  await expect(page.locator(".five")).toHaveCount(1);
  await expect(user.button("Hint")).toBeDisabled();
  await user.choose("you", "white");
  await user.reads("status", "wuzi wins");

  await user.press("One move back");
  await user.reads("status", "Looking back at move 9 of 10");
  await user.press("Back to the game");
  await user.press("Take back");
  await user.reads("status", "Your move");
  await user.click("j9");
  await user.seesMoves("h8 h9 j10 i9 k7 g9 a1 f9 e9 (j9 e9) j9");
});

test("side and level survive a reload outside Play", async ({ user, page, network }) => {
  await user.visit();
  await user.choose("size", "9");
  await user.choose("rule", "caro");
  await user.choose("level", "2");
  await user.choose("you", "white");
  await user.seesStones(["e5"]);
  await expect(user.button("Take back")).toBeDisabled();
  await expect(page).toHaveURL(/#rule=caro&size=9&moves=e5&mode=play&level=2&you=white$/);

  await user.pick("Review");
  await user.reload();
  await user.pick("Play");
  await user.reads("status", "Your move");
  await expect(page.locator("#you")).toHaveValue("white");
  await user.click("d4");
  await user.seesStones(["e5", "d4", ANY]);
  expect(network.bodiesOf("analyze").map(({ search }) => search.level)).toEqual([2, 2]);
});

test("a study is played on from only when the user asks, and a hint says why", async ({ user }) => {
  await user.visit("moves=h8h9i8i9j8g8k8&mode=review");
  await user.pick("Play");
  await user.press("Play on as White");
  await user.press("Hint");
  await user.reads("advice", /^Try l8 \(.*\)\. It blocks a four\./);
  expect(await user.points(".mark")).toEqual(["l8"]);
  await user.press("One move back");
  await user.press("To the end");
  await user.resign();
  await user.reads("remark", "You resigned.");
  await user.reload();
  await user.reads("status", "wuzi wins");
  expect(await user.save()).toContain("RE[B+R]");
});

test("a game that is played on from the middle of another is a variation, which the arrows follow", async ({
  user,
}) => {
  await user.visit("moves=h8h9i8i9&ply=2&mode=review");
  await user.pick("Play");
  await user.click("a1");
  await user.seesMoves(expect.stringMatching(/^h8 h9 i8 \(a1 \w+\) i9$/));
  await user.keys("Home", "End");
  await user.reads("status", "Your move");
  await user.seesStones(["h8", "h9", "a1", ANY]);
});

test("forbidden points are shown and refused in words, under Renju and Omok", async ({ user }) => {
  for (const [link, side] of [
    [`rule=renju&moves=${BEFORE_FOUL}&mode=play`, "Black"],
    ["rule=omok&moves=a1f8a3g8a5h9a7h10c1&mode=play&you=white", "White"],
  ]) {
    await user.visit(link);
    await expect.poll(() => user.points(".forbidden")).toEqual(["h8"]);
    await user.click("h8");
    await user.reads("news", `${side} may not play h8: it makes a double three`);
    expect(await user.stones()).not.toContain("h8");
  }
});

test("draws and the engine's resignation are offered, declined and accepted", async ({ user, network }) => {
  const says = (point, advice) => analysisOf([lineAt(point)], advice);
  network.reply(
    "analyze",
    says("a1", "play"),
    says("a1", "offer_draw"),
    says("a1", "offer_draw"),
    says("a2", "resign"),
  );
  await user.visit("moves=h8i9&mode=play");
  await user.press("Offer a draw");
  await user.reads("news", "wuzi declines the draw.");
  await user.press("Offer a draw");
  await user.reads("remark", "A draw was agreed.");

  await user.press("New game");
  await user.click("h8");
  await user.reads("offer", "wuzi offers a draw.");
  await user.click("h9");
  await user.reads("offer", "wuzi offers to resign.");
  await user.press("Accept");
  await user.reads("status", "You win!");
  await user.reads("remark", "wuzi resigned.");
});

test("the clock runs in Play alone, goes to the engine, and ends the game", async ({ user, page, network }) => {
  await page.clock.install();
  await user.visit();
  await user.choose("time-control", "20+10");
  await user.reads("clock-you", "20:00");
  await user.click("h8");
  await user.seesStones(["h8", ANY]);
  expect(network.bodiesOf("analyze")[0].search.clock).toEqual({ remaining_ms: 1_200_000, increment_ms: 10_000 });
  await page.clock.fastForward("10:00");
  await user.reads("clock-you", /^(10|[7-9]):\d\d$/);
  await user.pick("Review");
  await page.clock.fastForward("30:00");
  await user.reload();
  await user.pick("Play");
  await user.reads("clock-you", /^(10|[7-9]):\d\d$/);
  await expect(page.locator("#clock-you")).toHaveClass("running");
  await page.clock.fastForward("11:00");
  await user.reads("remark", "Your time ran out.");
  await user.reads("status", "wuzi wins");
});

test("Swap2: the user opens, the engine adds two stones, and the user takes a colour", async ({ user, network }) => {
  network.reply("swap2", { action: "place", stones: ["a1", "o15"] });
  await user.visit();
  await user.choose("protocol", "swap2");
  // Clicks that come before the server has said what the step is are not lost.
  const release = network.hold("protocol");
  await user.click("h8", "h9", "c3");
  release();
  await user.reads("instruction", "Take a colour. White moves next.");
  await user.reload();
  await user.press("Take Black");
  await user.seesStones(["h8", "h9", "c3", "a1", "o15", ANY]);
  await user.reads("status", "Your move");
  await user.pick("Review");
  await user.press("Review the game");
  await expect.poll(() => network.bodiesOf("review/stream")[0]?.opening_plies).toBe(5);
});

test("Soosõrv-8: stones keep to their squares, and offers must differ", async ({ user, page, network }) => {
  const scripted = network.reply("opening", { action: "place", stones: ["h7"], offer_count: 2, offers: [] });
  await user.visit();
  await user.choose("protocol", "soosorv8");
  await expect(page.locator("#rule")).toHaveValue("renju");
  await user.click("h8", "h10");
  await user.reads("news", "must be in the marked square");
  await user.click("h9", "h10");
  await user.reads("instruction", "0 of 2");
  scripted();
  await user.click("g9", "i9");
  await user.reads("news", "i9 is symmetrical to g9");
  await expect(user.button("Offer these")).toBeDisabled();
  await user.click("i8");
  await user.press("Offer these");
  await user.seesStones(["h8", "h9", "h10", "h7", expect.stringMatching(/g9|i8/), ANY]);
  await user.reads("status", "Your move");
});

test("Taraguchi-10: swaps change the colours, and the user chooses among ten offers", async ({
  user,
  page,
  network,
}) => {
  const offers = [..."abcdefgijk"].map((column) => `${column}1`);
  network.reply("opening", { action: "swap" }, { action: "place", stones: ["i9"] }, { action: "offer", offers });
  await user.visit();
  await user.choose("protocol", "taraguchi10");
  await user.click("h8");
  await user.reads("news", "You now have White.");
  await expect(user.button("Swap colours")).toBeHidden();
  await user.click("h9");
  await user.reads("instruction", "Place stone 4, for White");
  await user.click("g7");
  await user.reads("instruction", "Choose one");
  expect(await user.points(".mark")).toEqual(offers);
  await user.click("o15", "c1", "j10");
  await user.seesStones(["h8", "h9", "i9", "g7", "c1", "j10", ANY]);
  await expect(page).toHaveURL(/opening_plies=5.*you=white&opening=taraguchi10/);
  await user.reads("players", "Taraguchi-10");
  await user.openFile(await user.save());
  await expect(page).toHaveURL(/rule=renju.*opening_plies=5&mode=review/);
});

test("Taraguchi-10: the user may offer ten moves in place of the fifth", async ({ user, network }) => {
  const step = (action, ...stones) => ({ action, stones });
  network.reply("opening", step("place", "h9"), step("place", "h7"), step("choose", "a1", "g8"));
  const offers = [..."abcdefg"].map((column) => `${column}1`).concat("a2", "a3", "a4");
  await user.visit();
  await user.choose("protocol", "taraguchi10");
  for (const [point, stone] of [
    ["h8", 3],
    ["h10", 5],
  ]) {
    await user.click(point);
    await user.reads("instruction", `Place stone ${stone}`);
  }
  await user.press("Offer ten moves");
  await user.click(...offers);
  await user.press("Offer these");
  await user.seesStones(["h8", "h9", "h10", "h7", "a1", "g8"]);
  await user.reads("sides", "You have Black");
  await user.press("Take back");
  await user.reads("instruction", "10 of 10");
  expect(network.bodiesOf("opening").at(-1).offers).toEqual(offers);
});

for (const protocol of ["swap2", "soosorv8", "taraguchi10"]) {
  test(`${protocol} is played out with whatever steps the engine takes`, async ({ user, page }) => {
    await user.visit();
    await user.choose("you", "white");
    await user.seesStones([ANY]);
    await user.choose("protocol", protocol);
    // No two are symmetrical, whatever the stones are. There is one to spare, since the fourth stone may be anywhere.
    const offers = ["a1", "b1", "c1", "d1", "e1", "f1", "g1", "h1", "b2"];
    for (let steps = 0; ; steps++) {
      await user.reads("status", "Your move");
      if (await page.locator("#opening-step").isHidden()) break;
      expect(steps).toBeLessThan(8);
      const [instruction, stones] = [await page.locator("#instruction").textContent(), await user.stones()];
      const [, due] = / of (\d)/.exec(instruction) ?? [];
      const free = (points) => points.filter((point) => !stones.includes(point));
      if (instruction.includes("Take a colour")) await user.press("Take White");
      else if (await user.button("Swap colours").isVisible()) await user.press("Swap colours");
      else if (due) await user.click(...free(offers).slice(0, due)).then(() => user.press("Offer these"));
      else if (instruction.includes("Choose")) await user.click((await user.points(".mark"))[0]);
      else await user.click(free(["h9", "g8", "i8", "h7", "g7", "i9"])[0]);
    }
    await expect(page).toHaveURL(/opening_plies=[35]/);
    await expect(page.locator("#trouble")).toBeHidden();
  });
}

test("the keyboard plays and steps, and the focus survives a button that disables itself", async ({ user, page }) => {
  await user.visit();
  await page.locator("#board").focus();
  await user.keys("ArrowRight", "ArrowUp", "ArrowUp", "Enter");
  await user.seesStones(["i10", ANY]);
  await user.keys("Tab", "Enter");
  await expect(user.button("To the start")).toBeDisabled();
  await expect(user.button("To the start")).toBeFocused();
  await user.keys("ArrowRight");
  await user.reads("ply", "1 / 2");
  await user.button("Back to the game").focus();
  await user.keys("Enter");
  await expect(page.locator("#panels")).toBeFocused();

  await user.pick("Analyse");
  await user.keys("ArrowLeft");
  await user.reads("ply", "1 / 2");
  await page.getByRole("radio", { name: "Analyse" }).focus();
  await user.keys("ArrowRight");
  await expect(page.getByRole("radio", { name: "Review" })).toBeChecked();
});

test("the menus have the server's rules and sizes", async ({ user, page, baseURL }) => {
  const { rule_names, sizes } = await (await fetch(`${baseURL}/v1/info`)).json();
  const values = (id) => page.locator(`#${id} option`).evaluateAll((options) => options.map(({ value }) => value));
  await user.visit();
  expect((await values("rule")).sort()).toEqual(rule_names.sort());
  const sides = (await values("size")).map(Number);
  expect({ min: sides[0], max: sides.at(-1) }).toEqual(sizes);
});

test("a side whose only points are fouls passes", async ({ user }) => {
  // Black's d6 would make six, and White's makes five.
  const rows = ["xxx.xx", "ooxooo", "oxoooo", "xoooxo", "xxooxx", "oxoxxo"];
  const stones = (sign) =>
    rows.flatMap((row, y) => [...row].flatMap((it, x) => (it === sign ? "abcdef"[x] + (6 - y) : []))).join("");
  await user.visit(`rule=renju&size=6&black=${stones("x")}&white=${stones("o")}&to_move=black&mode=play`);
  await user.seesMoves("Pass d6");
  await user.reads("status", "wuzi wins");
});
