// A server that is slow, down, silent, full or locked.
import { expect } from "@playwright/test";
import { test } from "./user.js";

const ANY = expect.any(String);

test("on a slow server every quick click is played, in its own colour", async ({ user, network }) => {
  await user.visit("mode=analyse");
  const release = network.hold();
  await user.click("h8", "i9", "j8", "i8", "i7");
  expect(await user.points("#stones .black")).toEqual(["h8", "j8", "i7"]);
  release();
  await user.reads("wdl", "White");
  expect(await user.points("#stones .white:not(.preview)")).toEqual(["i9", "i8"]);
});

test("a click while the engine thinks is not played, and nor is a reply about an earlier position", async ({
  user,
  page,
  network,
}) => {
  // As if every reply were already on its way when the page gave up on it.
  await page.addInitScript(() => {
    const send = window.fetch;
    window.fetch = (url, request) => send(url, { ...request, signal: undefined });
  });
  const release = network.hold("analyze");
  await user.visit();
  await user.click("h8", "a1");
  await expect.poll(() => network.bodiesOf("analyze")).toHaveLength(1);
  await user.press("Take back");
  release();
  await user.click("c3");
  await user.seesStones(["c3", ANY]);
  await user.seesMoves(expect.stringMatching(/^c3 \(h8\) \w+$/));
});

test("Cancel gives up a record that a slow server is still reading", async ({ user, page, network }) => {
  await user.visit("moves=h8i9&mode=review");
  const release = network.hold("inspect");
  await user.press("Open…");
  await page.locator("#record").fill("a1 b2");
  await user.press("Open");
  await expect.poll(() => network.bodiesOf("inspect").filter((body) => body.packed_tree)).toHaveLength(1);
  await user.press("Cancel");
  await expect(page.locator("body")).toHaveAttribute("aria-busy", "false");
  await expect(page.locator("#trouble")).toBeHidden();
  release();
  await user.click("j8");
  await user.seesStones(["h8", "i9", "j8"]);
});

test("the engine's reply does not cancel a link that is being opened", async ({ user, network }) => {
  const releaseSearch = network.hold("analyze");
  await user.visit();
  await user.click("h8");
  await expect.poll(() => network.bodiesOf("analyze")).toHaveLength(1);
  const releaseLink = network.hold("inspect");
  await user.follow("moves=A1,B2,C3&mode=review");
  await user.reads("status", "The link is not open yet");
  releaseSearch();
  releaseLink();
  await user.seesStones(["a1", "b2", "c3"]);
});

test.describe(() => {
  test.use({ refusals: /net::ERR_|status of 422/ });

  test("a reload while the server is down shows the game, and a click is seen at once", async ({
    user,
    page,
    network,
  }) => {
    await user.visit("moves=h8i9&mode=play");
    const mend = network.fail();
    await user.reload();
    await user.reads("trouble", "The server cannot be reached.");
    await user.click("j8");
    expect(await user.stones()).toEqual(["h8", "i9", "j8"]);
    await user.reads("status", "No reply");
    await expect(page).toHaveURL(/moves=h8i9j8&/);

    // This click only asks again.
    await user.press("Close", "#trouble");
    mend();
    await user.click("a1");
    await user.seesStones(["h8", "i9", "j8", expect.not.stringMatching(/^a1$/)]);
    await user.reads("status", "Your move");
  });

  test("a link that only the server can read waits for it, and no click overwrites it", async ({
    user,
    page,
    network,
  }) => {
    const mend = network.fail();
    await user.follow("moves=H8,I9");
    await user.reads("trouble", "The server cannot be reached.");
    await user.click("a1");
    await user.reload();
    await user.reads("status", "The link is not open yet");
    await user.reads("trouble", "The server cannot be reached.");
    mend();
    await user.press("Ask again");
    await user.seesMoves("h8 i9");
    await expect(page.locator("#trouble")).toBeHidden();
  });

  test("a file or a review that failed is asked for again only by its own notice", async ({ user, network }) => {
    await user.visit("moves=h8i9&mode=play");
    await user.pick("Review");
    const mendReview = network.fail("review/stream");
    await user.press("Review the game");
    await user.reads("trouble", "The server cannot be reached.");
    await user.press("Close", "#trouble");
    mendReview();
    const failFile = async () => {
      const mend = network.handle("inspect", ({ body, response, pass }) =>
        body.packed_tree ? response.destroy() : pass(),
      );
      await user.give("drop", "(;B[aa]C[x])");
      await user.reads("trouble", "The server cannot be reached.");
      mend();
    };
    await failFile();
    await user.press("Close", "#trouble");

    const release = network.hold("analyze");
    await user.pick("Play");
    await user.click("j8");
    await user.reads("status", "Thinking…");
    const calls = network.bodiesOf("review/stream").length;
    await user.click("a1");
    release();
    await user.seesStones(["h8", "i9", "j8", ANY]);
    expect(network.bodiesOf("review/stream")).toHaveLength(calls);

    await failFile();
    await user.press("Ask again");
    await user.seesStones(["a15"]);
  });

  test("a refused address is explained, and the board can be played on", async ({ user, page }) => {
    await user.follow("moves=h8h8");
    await user.reads("trouble", "Move 2, h8, is on an occupied point");
    await user.click("g7");
    await user.seesStones(["g7", ANY]);
    await page.goBack();
    await expect(page).toHaveURL(/#moves=h8h8$/);
  });

  test("a link whose moves break its opening rule says so, and the engine is not said to think", async ({ user }) => {
    await user.visit("rule=renju&moves=a1b2c3&mode=play&you=white&opening=soosorv8");
    await user.reads("trouble", "The moves do not follow the opening rule.");
    await user.reads("status", "White to move");
    await user.press("New game");
    await user.reads("status", "Your move");
  });

  test("a server that hangs is reported, before a reply and in the middle of a stream", async ({
    user,
    page,
    network,
  }) => {
    await page.clock.install();
    const release = network.hold("analyze");
    await user.visit("moves=h8&mode=play");
    await expect.poll(() => network.bodiesOf("analyze")).toHaveLength(1);
    await page.clock.fastForward(12_000);
    await user.reads("trouble", "The server does not answer.");
    release();
    await user.press("Ask again");
    await user.seesStones(["h8", ANY]);

    network.handle("analyze/stream", ({ response }) => {
      response.write(`event: progress\ndata: {"stats": {"depth": 3, "nodes": 1, "time_ms": 1}}\n\n`);
    });
    await user.pick("Analyse");
    await user.reads("effort", "Depth 3");
    await page.clock.fastForward(12_000);
    await user.reads("trouble", "The server does not answer.");
  });
});

test.describe(() => {
  test.use({ flags: "--max-searches 1 --max-time-ms 60000", refusals: /status of 503/ });

  test("a full server is named, and waited for", async ({ user, page, baseURL }) => {
    await user.visit();
    // A lower level's move would wait its turn on the server.
    await user.choose("level", "10");
    const other = new AbortController();
    const body = JSON.stringify({ position: { moves: "h8" }, search: { time_ms: 60_000 } });
    await fetch(`${baseURL}/v1/analyze/stream`, { method: "POST", body, signal: other.signal });
    await user.click("h8");
    await user.reads("trouble", "The server is busy");
    other.abort();
    await user.seesStones(["h8", ANY]);
    await expect(page.locator("#trouble")).toBeHidden();
  });
});

test.describe(() => {
  test.use({ flags: "--api-keys sesame", refusals: /status of 401/ });

  test("a key can be declined and entered later, and is asked for until it is right", async ({ user, page }) => {
    const enter = (key) =>
      page
        .locator("#key")
        .fill(key)
        .then(() => user.keys("Enter"));
    await user.visit("moves=h8");
    await user.press("Cancel");
    await user.click("i9");
    await user.reads("trouble", "This server needs an API key.");
    await user.press("Enter the key");
    await user.keys("Escape");
    await user.press("Close", "#trouble");
    await user.press("API key");
    await enter("barley");
    await user.reads("key-prompt", "does not know that key");
    await enter(" sesame ");
    await user.reads("wdl", "Black");
    expect(page.url()).not.toContain("sesame");

    await user.reload();
    await user.reads("wdl", "Black");
  });
});
