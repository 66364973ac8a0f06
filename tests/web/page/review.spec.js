import { expect } from "@playwright/test";
import { GAME, gameAsSgf, judged, lineAt, MOVES, reviewOf } from "./samples.js";
import { test } from "./user.js";

test("a dropped file is reviewed, and the chart goes to the move clicked", async ({ user, page }) => {
  await user.visit();
  await user.give("drop", gameAsSgf("Standard"));
  await user.reads("summary", "Blunder");
  await expect(page.locator("#progress")).toBeHidden();
  await user.press("To the end");
  await user.seesStones(GAME);

  const chart = await page.locator("#chart").boundingBox();
  await page.locator("#chart").click({ position: { x: Math.round((chart.width * 7) / GAME.length), y: 10 } });
  await user.reads("verdict", /^7\. Black a1: /);
  expect(await user.points(".ring")).toEqual(["a1"]);
  await user.reads("accuracy", /^Accuracy\d+$/);
  await user.keys("ArrowRight", "ArrowRight");
  await user.reads("verdict", /^9\. Black e9: Forced/);
});

test("a review shows its turning point, teaches from an error, and stays with its moves", async ({
  user,
  page,
  network,
}) => {
  const stream = network.stream("review");
  await user.visit(`moves=${GAME.join("")}&mode=review`);
  await user.press("Review the game");
  (await stream)("result", reviewOf());
  await user.reads("verdict", "7. Black a1: Blunder (0%). Best was f9 (50%). This was the turning point.");
  await expect(page.locator("#chart .turning")).toBeInViewport();
  await expect(user.button("Turning point: 7. a1")).toBeInViewport({ ratio: 1 });

  await user.press("Better line");
  await user.seesStones([...GAME.slice(0, 6), "f9"]);
  await user.reads("verdict", "The better line (50%), in place of 7. a1.");

  network.reply("review", { moves: [judged(7, "mistake")] }, { moves: [judged(7, "good")] });
  for (const [point, answer] of [
    ["b2", "No, b2 falls short (0%, against the best move's 50%)."],
    ["j9", "Yes, j9 is good"],
    ["f9", "Yes! f9 is the best move"],
  ]) {
    await user.press("Try again");
    await user.reads("verdict", "Find a better move for Black than a1.");
    expect(await user.points(".mark.best")).toEqual([]);
    await user.click(point);
    await user.reads("verdict", answer);
  }
  expect(network.bodiesOf("review")[0].position).toMatchObject({ black: ["h8", "j10", "k7"], moves: ["b2"] });

  await user.pick("Play");
  await user.reload();
  await user.pick("Review");
  await user.seesMoves("h8 h9 j10 i9 k7 g9 a1 (f9 j9) (b2) (j9) f9 e9 j9");
  await expect(user.move("7.a1")).toHaveText("7.a1??");
  await user.press("Back to the game");
  await user.reads("verdict", "7. Black a1: Blunder");
  await user.reads("summary", "Blunder10");
  expect(network.bodiesOf("review/stream")).toHaveLength(1);
});

test("a review that ends while a comment is typed leaves it on its move", async ({ user, page, network }) => {
  const stream = network.stream("review");
  await user.visit(`moves=${GAME.join("")}&mode=review`);
  await user.press("Review the game");
  const send = await stream;
  await page.locator("#comment").fill("Too ");
  send("result", reviewOf());
  await user.reads("summary", "Mean loss");
  await page.keyboard.type("late");
  await expect(page.locator("#comment")).toHaveValue("Too late");
  await user.seesStones(GAME);
});

test("a review that was stopped looks unfinished, and can be finished", async ({ user, page, network }) => {
  const stream = network.stream("review");
  await user.visit(`moves=${GAME.join("")}&mode=review`);
  await user.press("Review the game");
  const send = await stream;
  for (const move of MOVES.slice(6)) send("progress", move);
  await expect(page.locator("#progress")).toHaveJSProperty("value", 4);
  await user.press("Stop");
  await user.reload();
  await user.reads("unfinished", "Unfinished: 4 of 10 moves are graded.");
  await expect(page.locator("#chart .gap")).toBeVisible();
  await expect(page.locator("#summary tr")).toHaveCount(0);

  await user.press("Finish the review");
  await user.reads("summary", "Mean loss");
  await expect(page.locator("#unfinished, #chart .gap").filter({ visible: true })).toHaveCount(0);
});

test("moves under a record's opening rule are not judged, by its link either", async ({ user, page }) => {
  await user.visit();
  await user.openFile(gameAsSgf("Soosyrv-8"));
  await user.reads("summary", "Mean loss");
  await user.move("5.k7").click();
  await user.reads("verdict", "5. Black k7: Opening rule, not judged");
  await expect(page).toHaveURL(/opening_plies=5/);
  expect(await user.save()).toMatch(/RU\[Soosyrv-8].*OPLIES\[5]/);
});

test("a move has one grade after two reviews, a file's mark is none, and no turning point is said", async ({
  user,
  page,
  network,
}) => {
  const review = async (button, moves, turning_point) => {
    const stream = network.stream("review");
    await user.press(button);
    (await stream)("result", reviewOf(moves, turning_point));
    await expect(page.locator("#progress")).toBeHidden();
  };
  await user.visit();
  await user.openFile("(;C[Mine];B[hh];W[hg]BM[1];B[jf])");
  await user.pick("Review");
  await review("Review the game", [judged(1, "blunder"), judged(2), judged(3)], 1);
  await expect(page.locator("#moves .blunder")).toHaveText(["1.h8??"]);
  await expect(page.locator("#moves").getByTitle("Marked in the file")).toHaveText(["?"]);
  await expect(user.move("2.h9")).toHaveClass("");

  await user.click("a1");
  await review("Review this line", [judged(1, "good"), judged(2)], null);
  await user.move("3.j10").click();
  await user.keys("ArrowLeft", "ArrowLeft");
  await user.reads("verdict", "1. Black h8: Good");
  await expect(user.move("1.h8")).toHaveText("1.h8");
  await user.reads("no-turning-point", "No turning point");
});

test("a five that was missed is shown as that, and another move that misses it is not praised", async ({
  user,
  page,
  network,
}) => {
  const [played, best] = [lineAt("h10", 1, 3), lineAt("l8", 1, 1)];
  const stream = network.stream("review");
  await user.visit();
  await user.give("paste", "h8 g8 i8 a3 j8 a5 k8 a7 h10");
  (await stream)("result", reviewOf([{ ...judged(9, "missed_win", best), played, loss: 0 }], 9));
  const missed = page.locator("#errors button", { hasText: "9. h10" });
  await expect(missed).toContainText("Missed winW1 → W2");
  await user.press("Try again");
  await user.click("h9");
  await user.reads("verdict", "No, h9 falls short");
});

test("a reviewed game's puzzle is solved on the board, by any move that wins as soon", async ({ user, page }) => {
  // From move 11 on, Black could have won by h8 and then either end of the h file.
  const game = "e8 d8 f8 a1 g8 a15 h9 o1 h10 o15 c3";
  await user.visit();
  await user.give("paste", game);
  await user.reads("summary", "Mean loss");
  await user.press("Solve this game's puzzles");
  await page.locator("#puzzles button", { hasText: "11." }).click();
  await user.reads("task", /^Black to play, and win by fours in 3 moves/);
  await user.click("c3");
  await user.reads("task", "No, c3 does not win so soon.");
  await user.click("h8");
  await user.reads("task", "in 2 moves");
  await user.press("Solution");
  const solution = await user.stones();

  await page.locator("#puzzles button", { hasText: "11." }).click();
  await user.click("h8");
  const other = solution.at(-1) === "h7" ? "h11" : "h7";
  await user.click(other);
  await user.reads("task", "in 1 move");
  const stones = await user.stones();
  await user.click((other === "h7" ? ["h6", "h11"] : ["h7", "h12"]).find((point) => !stones.includes(point)));
  await user.reads("task", "Solved!");
  await user.reads("puzzles", "win in 3 ✓");
  await user.press("Back to the game");
  await user.seesStones(game.split(" "));
});
