import { expect } from "@playwright/test";
import { analysisOf, lineAt, PUZZLE } from "./samples.js";
import { test } from "./user.js";

test("the best moves are shown with their chances, kept on a pause, previewed and played", async ({ user, page }) => {
  await user.visit("moves=h8h9i9");
  await user.reads("opening-name", "Kagetsu (D4)");
  await user.reads("wdl", /^White: win \d+% · draw \d+% · loss \d+%$/);
  await user.reads("balance-black", /^\d+%$/);
  await expect(page.locator("#lines button").last()).toBeEnabled();
  await page.getByLabel("Live").uncheck();
  const best = await page.locator("#lines button").evaluateAll((rows) => rows.map((row) => row.value));
  expect(new Set(best).size).toBe(4);
  expect(await user.points(".mark.best")).toEqual([best[0]]);

  await page.locator("#lines button").nth(1).hover();
  await expect(page.locator(".preview").first()).toHaveAttribute("data-point", best[1]);
  await page.mouse.move(...(await user.spot(best[0])));
  await expect(page.locator(".preview").first()).toHaveAttribute("data-point", best[0]);
  await page.locator("#lines button").nth(2).click();
  await user.seesStones(["h8", "h9", "i9", best[2]]);
});

test("the defence map and the policy cover the board", async ({ user }) => {
  // Black has a four, so only l8 stops a five.
  await user.visit("size=13&moves=h8g8i8a1j8a3k8");
  await user.pick("Defences");
  await user.reads("legend", /Against a win of Black's.*loses 16[12]/);
  const losing = await user.points(".mark.loses");
  expect(losing.filter((point) => point !== "l8")).toHaveLength(13 * 13 - 8);
  await user.pick("Policy");
  await expect.poll(() => user.points(".mark.policy")).toEqual(["l8"]);
  await user.reads("marks", "100");
});

test("a pass is a move of the tree and of a link, and two draw", async ({ user, page }) => {
  await user.visit("moves=h8passi8");
  await user.seesMoves("h8 Pass i8");
  expect(await user.points(".stone.black")).toEqual(["h8", "i8"]);
  await user.press("Pass");
  await user.reads("status", "White passed. Black to move");
  await user.press("Pass");
  await user.reads("remark", "Both sides passed.");
  await expect(page).toHaveURL(/moves=h8passi8passpass&/);
});

test("stones are set freely, and a proof is a variation that answers any defence", async ({ user, page }) => {
  await user.visit("mode=analyse");
  await page.getByLabel("Live").uncheck();
  await page.getByText("Set stones").click();
  const tools = { Black: ["e8", "f8", "g8", "h9", "h10", "a1"], White: ["d8"], Erase: ["a1"] };
  for (const [name, points] of Object.entries(tools)) await user.pick(name).then(() => user.click(...points));
  await expect(page).toHaveURL(new RegExp(PUZZLE));

  await user.press("Win by fours (VCF)");
  await user.reads("solution", "Black wins by fours in 3 moves. Step through it, or try any defence for White.");
  expect(await user.points(".mark.defence")).toEqual(["i8"]);
  await user.keys("ArrowRight", "ArrowRight", "ArrowRight", "ArrowRight");
  await user.reads("status", "Black wins");

  await user.move("1.h8").click();
  await user.click("a1");
  await user.reads("status", "Black wins");
  await user.seesMoves(expect.stringMatching(/^\(h8 i8 \(a1 i8\) h\d+ h\d+ h\d+\)$/));
});

test("the arrows follow a proof that begins as the game did", async ({ user }) => {
  await user.visit(`${PUZZLE}&moves=h8i8a1a2&ply=0`);
  await user.press("Win by fours (VCF)");
  await user.reads("solution", "Black wins by fours");
  await user.keys("End");
  await user.reads("status", "Black wins");
  await user.press("Main line");
  await user.keys("End");
  expect((await user.stones()).slice(-4)).toEqual(["h8", "i8", "a1", "a2"]);
});

test("a win by threats is played out against the user's defences", async ({ user, page }) => {
  await user.visit("black=f8g8h9h10&white=a1a15o1o15&to_move=black");
  await page.getByLabel("Live").uncheck();
  await user.press("Win by threats (VCT)");
  await user.reads("solution", "Black wins by threes and fours in 3 moves");
  // After a move that stops nothing, an open four and a five are left.
  await user.click("c15");
  await expect.poll(() => user.stones()).toHaveLength(11);
  await user.click("e15");
  await user.reads("status", "Black wins");
  expect(await user.stones()).toHaveLength(13);
});

test("no win by threats does not deny a win that the search shows", async ({ user, network }) => {
  const stream = network.stream("analyze");
  await user.visit("moves=h8");
  const send = await stream;
  await user.press("Win by threats (VCT)");
  await user.reads("solution", "White cannot win by threes and fours alone. A win with other moves is not ruled out.");
  send("progress", analysisOf([lineAt("i9", 1, 13)]));
  await user.reads("solution", "alone. The search does show a win in 7, and it stands.");
});

test("a proof at the end of a game is a marked variation, and each of its lines is there once, up to the five", async ({
  user,
  page,
}) => {
  const game = "f8 a1 g8 a15 h9 o1 h10 o15";
  const lastMoves = page.locator("#moves .line > button:last-of-type");
  await user.visit();
  await user.pick("Analyse");
  await page.getByLabel("Live").uncheck();
  await user.click(...game.split(" "));
  await user.press("Win by threats (VCT)");
  await user.reads("moves", "Proof");
  await user.seesMoves(expect.stringMatching(new RegExp(`^${game} \\(h8( \\w+){4}\\)$`)));

  const [own, listed] = [await page.locator("#moves .line button").nth(1).innerText(), await user.points(".defence")];
  const defences = [...new Set([own.split(".")[1], ...listed.slice(0, 2), "c15"])];
  for (const defence of defences) {
    await user.move("9.h8").click();
    await user.click(defence);
    await user.reads("ply", "11 / 13");
    await user.keys("End");
    await user.reads("remark", "Black made five");
  }
  await expect(lastMoves).toHaveCount(defences.length);

  await user.reload();
  await user.keys("Home", "End");
  await user.seesStones(game.split(" "));
  await expect(page).toHaveURL(/o1h10o15&mode/);
  await user.keys("ArrowRight");
  await user.press("Promote");
  await user.seesMoves(expect.stringMatching(new RegExp(`^${game} h8 `)));
});
