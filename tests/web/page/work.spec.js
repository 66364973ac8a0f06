// No work is lost: variations, Undo, reloads, and the browser's storage.
import { expect } from "@playwright/test";
import { BEFORE_FOUL } from "./samples.js";
import { test } from "./user.js";

const TEN = ["h8", "i9", "j8", "i8", "i7", "g9", "k9", "h6", "l10", "m11"];

test("another move after four steps back is a variation, which Play leaves alone", async ({ user, network }) => {
  const withVariation = "h8 i9 j8 i8 i7 g9 k9 (c3) h6 l10 m11";
  await user.visit("mode=analyse");
  await user.click(...TEN);
  await user.keys("ArrowLeft", "ArrowLeft", "ArrowLeft", "ArrowLeft");
  await user.click("c3");
  await user.seesMoves(withVariation);

  await user.pick("Play");
  await user.reads("status", "White to move");
  await user.reload();
  await user.seesStones([...TEN.slice(0, 6), "c3"]);
  await user.press("Main line");
  await user.press("To the end");
  await user.seesStones(TEN);
  await user.seesMoves(withVariation);
  expect(network.bodiesOf("analyze")).toEqual([]);

  await user.move("7.c3").click();
  await user.keys("ArrowDown");
  await user.seesStones(TEN.slice(0, 7));
  await user.keys("ArrowUp");
  await user.press("Promote");
  await user.seesMoves("h8 i9 j8 i8 i7 g9 c3 (k9 h6 l10 m11)");
});

test("a deleted branch comes back, after more moves and a reload too", async ({ user, page }) => {
  await user.visit("moves=h8i9j8i8&ply=3&mode=review");
  await user.press("Delete");
  await user.reads("news", "Deleted from 3. j8 on.");
  await user.seesMoves("h8 i9");
  await user.press("Undo", "#news");
  await user.seesMoves("h8 i9 j8 i8");

  await user.keys("Delete");
  await user.click("a1");
  // As if the address had been written between the reload's start and the page's end.
  await page.evaluate(() => {
    addEventListener("pagehide", () => {
      const tab = { ...JSON.parse(sessionStorage["wuzi.tab"]), address: "#moves=h8i9a1" };
      sessionStorage["wuzi.tab"] = JSON.stringify(tab);
    });
    const write = history.replaceState.bind(history);
    history.replaceState = () => {};
    write(null, "", "#moves=h8i9&mode=review");
  });
  await user.reload();
  await user.seesMoves("h8 i9 a1");
  await user.press("Restore deleted moves");
  await user.seesMoves("h8 i9 j8 (a1) i8");
});

test("Undo takes back one edit at a time, the last first, and Redo makes it again", async ({ user, page }) => {
  await user.visit();
  await user.pick("Review");
  await user.click("h8", "i9", "j8");
  await user.keys("ArrowLeft");
  const edits = [
    [() => user.click("g7"), "h8 i9 j8 (g7)"],
    [() => user.press("Promote"), "h8 i9 g7 (j8)"],
    [() => user.keys("ArrowLeft", "Delete"), "h8"],
    [() => user.click("a1"), "h8 a1"],
    [() => user.click("a2"), "h8 a1 a2"],
  ];
  for (const [edit, moves] of edits) await edit().then(() => user.seesMoves(moves));
  await page.locator("#comment").pressSequentially("Why?");
  await user.choose("rule", "caro");
  await user.press("Undo", "#edits");
  await expect(page.locator("#rule")).toHaveValue("freestyle");
  await expect(page.locator("#comment")).toHaveValue("Why?");
  await user.reload();
  for (const [, moves] of edits.toReversed()) await user.press("Undo").then(() => user.seesMoves(moves));
  await user.press("Redo");
  await user.seesMoves("h8 i9 g7 (j8)");

  await user.keys("Control+z", "Control+z");
  await user.click("c3");
  await user.seesMoves("h8 i9 j8 (c3)");
  await user.press("Restore deleted moves");
  await expect(page.locator("#moves")).toContainText(/a1|g7/);
});

test("whatever takes the game's place says so, and can be undone", async ({ user, page }) => {
  await user.visit("moves=h8i9j8&ply=2");
  await user.click("g7");
  await page.getByText("Set stones").click();
  const discards = [
    () => user.choose("size", "9"),
    () => user.press("Switch turn"),
    () => user.press("Clear board"),
    () => user.pick("White").then(() => user.click("a1")),
    () => user.give("paste", "(;B[aa]C[x])"),
    () => user.pick("Play").then(() => user.choose("rule", "renju")),
    () => user.press("New game"),
  ];
  for (const discard of discards) {
    await discard();
    await user.reads("news", "kept in Earlier games");
    await expect(user.move("3.g7")).toHaveCount(0);
    await user.press("Undo", "#news");
    await user.seesMoves("h8 i9 j8 (g7)");
    await user.seesStones(["h8", "i9", "g7"]);
  }
});

test("Undo, Redo, the Back button and Earlier games all bring back a whole tree", async ({ user, page }) => {
  await user.visit("moves=h8i9&ply=1&mode=review");
  await user.click("g7");
  await user.choose("size", "9");
  await user.click("e5");
  await user.reload();
  await user.press("Undo");
  await user.press("Undo");
  await user.seesMoves("h8 i9 (g7)");
  await user.press("Redo", "#edits");
  await user.press("Redo", "#edits");
  await user.seesMoves("e5");
  await user.keys("Control+z", "Control+z");
  await user.reads("news", "This is the game from before.");
  await user.press("Redo", "#news");
  await user.keys("Control+Shift+z");
  await user.seesMoves("e5");
  await page.goBack();
  await user.seesMoves("h8 i9 (g7)");

  const other = await user.inAnotherTab();
  await other.press("Earlier games");
  await expect(other.page.locator("#games li")).toHaveCount(2);
  const row = other.page.locator("#games li", { hasText: "h8 i9" });
  await row.getByRole("button", { name: "Remove" }).click();
  await other.press("Undo", "#games");
  await other.press("Close", "#games-dialog");
  await other.press("Earlier games");
  await row.getByText("h8 i9").click();
  await other.seesMoves("h8 i9 (g7)");
});

test("a link is not written over by the address that was still due", async ({ user, page }) => {
  await user.visit("moves=h8i9&mode=review");
  await page.evaluate(() => {
    const [later, due] = [window.setTimeout, []];
    window.setTimeout = (run) => due.push(run);
    document.querySelector("#back").click();
    window.setTimeout = later;
    location.hash = "moves=a1b2&mode=review";
    due.forEach((run) => run());
  });
  await user.seesStones(["a1", "b2"]);
  await expect(page).toHaveURL(/size=15&moves=a1b2&/);
});

test("a link's level and opening plies hold for a game that the browser has", async ({ user, page }) => {
  await user.visit("moves=h8i9&mode=play&level=2&you=black");
  await user.visit("moves=h8i9&opening_plies=1&mode=play&level=7&you=black");
  await expect(page.locator("#level")).toHaveValue("7");
  await expect(page).toHaveURL(/size=15&moves=h8i9&opening_plies=1&mode=play&level=7&/);
});

test("a game that is removed, brought back and opened is kept once", async ({ user, page }) => {
  await user.visit("moves=h8i9&mode=review");
  await user.choose("size", "9");
  await user.press("Earlier games");
  await user.press("Remove");
  await user.press("Undo", "#games");
  await page.locator("#games").getByText("h8 i9").click();
  await user.seesMoves("h8 i9");
  await user.press("Earlier games");
  await user.reads("no-games", "kept here");
});

test("two tabs that change one game each keep their own", async ({ user, page }) => {
  await user.visit("moves=h8i9&mode=review");
  await page.locator("#comment").fill("Mine");
  await user.reload();
  const other = await user.inAnotherTab("moves=h8i9&mode=review");
  await expect(other.page.locator("#comment")).toHaveValue("Mine");
  await other.click("b2");
  await other.reload();
  await page.bringToFront();
  await user.click("a1");
  await user.reload();
  await user.seesMoves("h8 i9 a1");
  await other.seesMoves("h8 i9 b2");
  await user.press("Earlier games");
  await expect(page.locator("#games li span")).toHaveText(["h8 i9 b2"]);
});

test("full storage is reported while it lasts, and the tab's work still survives a reload", async ({ user, page }) => {
  await user.visit("mode=review");
  await page.evaluate(() => {
    localStorage.setItem("wuzi.game.1.1", "{damaged");
    for (let [size, name] = [2 ** 22, 0]; size >= 1; name++) {
      try {
        localStorage.setItem(name, "x".repeat(size));
      } catch {
        size /= 2;
      }
    }
  });
  await user.click("h8", "i9");
  await user.keys("ArrowLeft");
  await user.click("g7");
  await user.reads("trouble", "storage is full");
  await user.reload();
  await user.seesMoves("h8 i9 (g7)");
  await user.press("Earlier games");
  await user.reads("no-games", "kept here");
  await user.press("Close", "#games-dialog");

  await user.reads("trouble", "storage is full");
  await page.evaluate(() => localStorage.clear());
  await user.click("a1");
  await expect(page.locator("#trouble")).toBeHidden();
});

test.describe(() => {
  test.use({ refusals: /status of 422/ });

  test("a game that is illegal under another rule names the foul, and its link opens", async ({
    user,
    page,
    friend,
  }) => {
    const foul =
      "Black's move 9, h8, is a foul: it makes a double three. Under this rule the moves after 9 do not count.";
    await user.visit(`moves=${BEFORE_FOUL}h8c1c3`);
    await user.choose("rule", "renju");
    await user.reads("remark", foul);
    await expect(page).toHaveURL(/rule=renju.*h8c1c3/);

    await friend.visit(page.url().split("#")[1]);
    await friend.reads("remark", foul);
    await friend.reads("status", "White wins");
    expect(await friend.stones()).toHaveLength(11);

    const sgf = await user.save();
    await user.press("Undo", "#edits");
    await expect(page.locator("#rule")).toHaveValue("freestyle");
    await user.openFile(sgf);
    await user.reads("summary", "Mean loss");
    await user.press("To the end");
    await user.reads("remark", foul);
  });
});

test("released links open, and so do the choices that the released page stored", async ({ user, page }) => {
  await user.visit("rule=renju&moves=h8i9h10&ply=2&mode=analyse");
  await user.seesStones(["h8", "i9"]);
  await user.reads("ply", "2 / 3");
  await user.follow("moves=1.+H8,+I9+2.+J10&size=19");
  await user.seesStones(["h8", "i9", "j10"]);
  await expect(page).toHaveURL(/#rule=freestyle&size=19&moves=h8i9j10&mode=analyse$/);
  await user.follow("black=a1b2&white=c3&moves=d4");
  await user.seesStones(["a1", "b2", "c3", "d4"]);
  await user.reads("status", "Black to move");
  await user.follow("rule=caro&size=9&moves=e5d4&mode=play&level=2&you=white");
  await user.seesStones(["e5", "d4", expect.any(String)]);
  await expect(page.locator("#level")).toHaveValue("2");

  await page.evaluate(() => Object.assign(localStorage, { "wuzi.language": "zh-Hans", "wuzi.theme": "dark" }));
  await user.reload();
  await user.reads("status", "轮到你了");
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
});
