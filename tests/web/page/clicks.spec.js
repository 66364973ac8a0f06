// A click does nothing that its user did not mean.
import { expect } from "@playwright/test";
import { chooser } from "../support.js";
import { analysisOf, lineAt } from "./samples.js";
import { test } from "./user.js";

/** Where each of Play's lasting controls is. */
const placesIn = (page) =>
  page
    .locator("#play > .row button, #play .fields select, #edits button")
    .evaluateAll((controls) => controls.map((control) => JSON.stringify(control.getBoundingClientRect())));

test("no control of Play moves, and a double click on a colour or a swap does that alone", async ({
  user,
  page,
  network,
}) => {
  network.hold("analyze");
  network.reply("swap2", { action: "place", stones: ["h8", "h9", "c3"] });
  network.reply("opening", { action: "place", stones: ["h8"] });
  await user.visit();
  const places = await placesIn(page);
  await user.choose("protocol", "swap2");
  await user.choose("you", "white");
  await user.reads("instruction", "Take a colour");
  expect(await placesIn(page)).toEqual(places);
  await user.doubleClick(user.button("Take White"));
  await user.reads("sides", "You have White");
  await user.reads("status", "Your move");
  expect(await placesIn(page)).toEqual(places);

  await user.choose("protocol", "taraguchi10");
  await user.press("New game");
  await user.reads("instruction", "Place stone 2");
  await user.doubleClick(user.button("Swap colours"));
  await user.reads("sides", "You have Black");
  await user.resign();
  await user.reads("remark", "You resigned.");
  expect(await placesIn(page)).toEqual(places);
});

test("a double click goes back to the game, deletes one move, passes once, and steps twice", async ({
  user,
  page,
  network,
}) => {
  await user.visit();
  await user.playAgainst(network, "h8 a1 i9 a3");
  await user.doubleClick(user.button("One move back"));
  await user.seesStones(["h8", "a1"]);
  await user.doubleClick(user.button("Back to the game"));
  await user.reads("status", "Your move");
  await user.seesStones(["h8", "a1", "i9", "a3"]);

  await user.pick("Analyse");
  await user.doubleClick(user.button("Delete"));
  await user.seesMoves("h8 a1 i9");
  await user.reads("news", "Deleted from 4. a3 on.");
  await user.doubleClick(page.locator("#pass"));
  await user.seesMoves("h8 a1 i9 Pass");
});

test("resigning is asked about, even after a double click, and can be undone", async ({ user, network }) => {
  await user.visit();
  await user.playAgainst(network, "h8 a1");
  await user.doubleClick(user.button("Resign"));
  await user.reads("resigning", "Resign this game?");
  await user.press("Cancel");
  await user.reads("status", "Your move");
  await user.resign();
  await user.reads("status", "wuzi wins");
  await user.press("Undo");
  await user.reads("status", "Your move");
  await user.press("Undo");
  await user.seesStones([]);
});

test("the tool for setting stones is put down when a proof is shown", async ({ user, page }) => {
  await user.visit();
  await user.pick("Analyse");
  await page.getByLabel("Live").uncheck();
  await page.getByText("Set stones").click();
  await user.pick("Black").then(() => user.click("e8", "f8", "g8", "h9", "h10"));
  await user.pick("White").then(() => user.click("d8"));
  await user.press("Win by fours (VCF)");
  await user.reads("solution", "try any defence");
  await user.click("a1");
  await user.seesMoves(expect.stringContaining("h8 i8 (a1 i8)"));
});

test("the arrows step through the moves after a menu was used, and choose in one that Tab led to", async ({
  user,
  page,
}) => {
  await user.visit();
  await user.pick("Review");
  await user.click("h8", "i9", "j8");
  for (const id of ["rule", "size"]) {
    for (const key of ["ArrowLeft", "Home", "ArrowUp"]) {
      // A click itself would open the browser's own list, which a test cannot close.
      await page.locator(`#${id}`).dispatchEvent("pointerdown");
      await page.locator(`#${id}`).focus();
      await user.keys(key);
    }
    await expect(page).toHaveURL(/rule=freestyle&size=15&moves=h8i9j8&ply=0/);
    await user.keys("End");
  }
  await user.button("Restore deleted moves").focus();
  await user.keys("Tab", "ArrowDown", "ArrowLeft");
  await expect(page).toHaveURL(/rule=standard&size=15&moves=h8i9j8&ply=2/);
});

/** Every move in the list, named by the way to it, and whether a game has been given up. */
function look() {
  const movesIn = (parent, line) =>
    [...parent.children].flatMap((child) => {
      if (!child.matches("button")) return movesIn(child, [...line]);
      const [number, move] = [...child.childNodes].map(({ textContent }) => textContent.replace(/[?!]+$/, ""));
      line.splice(Number.parseInt(number) - 1, Infinity, move);
      return line.join(" ");
    });
  const isEnded = /resigned|agreed/.test(document.querySelector("#remark").textContent);
  return { moves: movesIn(document.querySelector("#moves"), []), isEnded };
}

/** The middle of each control that can be clicked, with its name. Menus and the costly searches are left out. */
function controls() {
  const found = document.querySelectorAll(":is(#pane, #strip, #modes, #notices) :is(button, label:has([type=radio]))");
  return [...found].flatMap((control) => {
    const { x, y, width, height } = control.getBoundingClientRect();
    const place = [x + width / 2, y + height / 2].map(Math.round);
    const isIdle = control.matches("#maps *, #vcf, #vct, #start-review, #open-here, [aria-disabled=true]");
    const isOnTop = width > 0 && control.contains(document.elementFromPoint(...place));
    const name = control.closest("#moves") ? "move" : control.textContent.trim() || control.id;
    return isOnTop && !isIdle ? [{ name, place }] : [];
  });
}

test("random clicks and double clicks end no game and lose no move without a way back", async ({
  user,
  page,
  network,
}) => {
  const [pick, counts] = [chooser(1), { lost: 0, ended: 0 }];
  const points = [..."acegikmo"].flatMap((column) => [3, 6, 9, 12].map((row) => column + row));
  network.hold("analyze/stream");
  network.handle("analyze", ({ body: { position }, response }) => {
    const point = points.find((point) => !position.moves.includes(point));
    response.end(JSON.stringify(analysisOf([lineAt(point)], "offer_draw")));
  });
  await user.visit();
  const spots = await Promise.all(points.map(async (name) => ({ name, place: await user.spot(name) })));

  for (let count = 0; count < 80; count++) {
    // Only a game that is under way can be ended.
    const ending = count % 20 === 0 && ["Accept", "Resign", "Offer a draw", "Resign"][count / 20];
    if (ending) {
      await user.pick("Play");
      await user.press("New game");
      await user.click(pick(points));
    }
    // The engine's move would come between two looks.
    await expect(page.locator("#prompt, #status").filter({ hasText: "Thinking…" })).toHaveCount(0);
    const [before, all] = [await page.evaluate(look), await page.evaluate(controls)];
    const name = ending || pick([...new Set(all.map((control) => control.name))]);
    const target = pick(!ending && pick([true, false, false]) ? spots : all.filter((control) => control.name === name));
    const clickCount = pick([1, 2]);
    if (clickCount === 2) await user.doubleClick(target.place);
    else await user.rest().then(() => page.mouse.click(...target.place));
    if (target.name === "Offer a draw") await user.reads("remark", "A draw was agreed.");

    const after = await page.evaluate(look);
    const hasEnded = after.isEnded && !before.isEnded && /resign|draw|Accept/.test(target.name);
    const hasLost = before.moves.some((move) => !after.moves.includes(move));
    const what = `click ${count}, ${clickCount} on ${target.name}`;
    expect(hasEnded && target.name === "Resign", what).toBe(false);
    if (!hasLost && !hasEnded) continue;
    counts[hasEnded ? "ended" : "lost"] += 1;
    const steps = /^(Un|Re)do$/.test(target.name) ? clickCount : 1;
    let isBack = false;
    for (let step = 0; step < steps && !isBack; step++) {
      await user.keys(target.name === "Undo" ? "Control+Shift+z" : "Control+z");
      const { moves, isEnded } = await page.evaluate(look);
      isBack = before.moves.every((move) => moves.includes(move)) && !(hasEnded && isEnded);
    }
    expect(isBack, what).toBe(true);
  }
  expect(Math.min(counts.lost, counts.ended), JSON.stringify(counts)).toBeGreaterThan(0);
});
