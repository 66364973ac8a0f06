import { expect } from "@playwright/test";
import { gameAsSgf } from "./samples.js";
import { test } from "./user.js";

const sgfInGbk = (hex) => Buffer.from(gameAsSgf(Buffer.from(hex, "hex").toString("latin1")), "latin1");

test("an SGF file opens with its tree and comments, and is saved with them", async ({ user, page }) => {
  const header = "(;FF[4]GM[4]CA[UTF-8]SZ[15]RU[Renju]PB[André]PW[<i>B</i>]AB[aa]PL[W]C[Start]";
  await user.visit();
  await user.openFile(`${header};W[hh]C[<b>a\\]b</b>](;B[ig];W[])(;B[hg]BM[1]))`);
  await user.seesMoves("h8 i9 (h9) Pass");
  await user.reads("players", "André – <i>B</i>");
  await user.move("1.h8").click();
  await expect(page.locator("#comment")).toHaveValue("<b>a]b</b>");
  expect(await user.points(".variation")).toEqual(["i9", "h9"]);
  await expect(page.locator("#game b, #game i")).toHaveCount(0);

  await user.click("o1");
  await page.locator("#comment").fill("好 \\");
  const saved = await user.save();
  expect(saved).toBe(`${header};W[hh]C[<b>a\\]b</b>]\n(;B[ig];W[])\n(;B[hg]BM[1])\n(;B[oo]C[好 \\\\]))\n`);
  await user.openFile(saved);
  await user.reads("ply", "3 / 3");
  expect(await user.save()).toBe(saved);
});

test("a file's other properties are shown and saved, and its result only while it holds", async ({ user, page }) => {
  const kept = ["RU[Soosyrv-8]", "RE[W+Time]", "DT[2024-05-01]", "BR[3d]", "LB[aa:A]", "TE[1]", "XY[a\\]b][c]"];
  const [rule, result, date, rank, label, good, unknown] = kept;
  await user.visit();
  await user.openFile(`(;${rule}${result}${date}${rank};B[hh]${good}${unknown};W[ig]${label}(;)(;B[jf]N[b]))`);
  await user.seesMoves("h8 i9 (j10)");
  await user.reads("result", "White wins on time");
  await page.getByLabel("Live").uncheck();
  await expect(page.getByTitle("Marked in the file")).toHaveText("!");
  expect(await user.points(".label")).toContain("a15");
  const saved = await user.save();
  expect([...kept, "(;)"].filter((property) => !saved.includes(property))).toEqual([]);

  await user.move("3.j10").click();
  await user.press("Promote");
  await user.choose("rule", "caro");
  expect(await user.save()).not.toMatch(/RE\[|Soos|\(;\)/);
});

test("a file's encoding can be chosen where the guess is wrong", async ({ user }) => {
  await user.visit();
  await user.press("Open…");
  await user.choose("record-encoding", "Big5");
  await user.openFile(Buffer.from("(;PB[\xa4\xa4];B[hh]C[x])", "latin1"));
  await user.reads("players", "中");
});

test("a RenLib library goes as bytes, and opens with its tree and comments", async ({ user, network }) => {
  const header = [0xff, ...Buffer.from("RenLib"), 0xff, 3, 0, ...Array(10).fill(0xff)];
  const [HAS_SIBLING, IS_LEAF, HAS_COMMENT] = [0x80, 0x40, 0x08];
  const nodes = [0x78, HAS_COMMENT, ...Buffer.from("\bHi\0"), 0x68, HAS_SIBLING | IS_LEAF, 0x69, IS_LEAF];
  await user.visit();
  await user.openFile([...header, ...nodes]);
  await user.seesMoves("h8 h9 (i9)");
  await user.reads("moves", "Hi");
  await user.reads("news", "so Renju is assumed");
  const { position } = network.bodiesOf("inspect").find((body) => body.packed_tree);
  expect(position).toEqual({ record_base64: Buffer.from([...header, ...nodes]).toString("base64") });
});

test("of a large tree only a part is listed, and only the changes are stored beside it", async ({ user, page }) => {
  const row = (y, count) => [..."abcdefghijklmno"].slice(0, count).map((x) => x + y);
  const grow = (ply) =>
    ply > 4
      ? ""
      : row("abcd"[ply - 1], 13)
          .map((at) => `(;${"WB"[ply % 2]}[${at}]${grow(ply + 1)})`)
          .join("");
  await user.visit();
  await user.openFile(`(;${grow(1)})`);
  await user.reads("ply", "4 / 4");
  await expect.poll(() => page.evaluate(async () => (await indexedDB.databases()).length)).toBe(1);
  await user.move("1.m15").click();
  await user.reload();
  await user.keys("End", "ArrowUp");
  await user.seesStones(["m15", "a14", "a13", "m12"]);
  expect(await page.locator("#moves button").count()).toBeLessThan(100);
  await page.locator("#comment").fill("Mine");
  expect((await user.save()).match(/;[BW]/g)).toHaveLength(13 + 13 ** 2 + 13 ** 3 + 13 ** 4);
  expect(await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]).length)).toBeLessThan(10_000);

  const other = await user.inAnotherTab();
  await other.press("Earlier games");
  await other.page.locator("#games").getByText("A library").click();
  await other.move("1.m15").click();
  await other.keys("End", "ArrowUp");
  await expect(other.page.locator("#comment")).toHaveValue("Mine");
  await page.bringToFront();

  await user.openFile(`(;B[hh](;W[ig])(${";W[];B[]".repeat(5000)}))`);
  await user.reads("record-error", "longer than any game");
});

test("a file is read in UTF-8, UTF-16, GBK and Latin-1, and what is assumed is shown", async ({ user, page }) => {
  const text = `\ufeff${gameAsSgf("连珠")}`;
  const files = [
    Buffer.from(text),
    Buffer.from(text, "utf16le"),
    Buffer.from(text, "utf16le").swap16(),
    sgfInGbk("c1acd6e95d50425bd6d0b9facee5d7d3c6e5b4fab1edb6d3"), // 连珠]PB[中国五子棋代表队
    Buffer.from("(;PB[André]RU[Renju];B[hh])", "latin1"),
  ];
  await user.visit();
  for (const file of files) {
    await user.choose("rule", "freestyle");
    await user.openFile(file);
    await expect(page.locator("#rule")).toHaveValue("renju");
  }
  // The first name is too short to show its encoding.
  for (const file of [sgfInGbk("c1acd6e9"), "(;RU[House rules];B[hh];W[ig])"]) {
    await user.choose("rule", "renju");
    await user.openFile(file);
    await user.reads("news", "so Freestyle is assumed");
  }
});

test("opening a game clears the box, and its rule and size do not carry over", async ({ user, page }) => {
  await user.visit();
  await user.press("Open…");
  await page.locator("#record").fill("1. E5 F6\n2. G7");
  await user.choose("record-rule", "caro");
  await user.choose("record-size", "9");
  await user.press("Open");
  await expect(page).toHaveURL(/rule=caro&size=9&moves=e5f6g7/);
  await user.give("drop", gameAsSgf("Renju"));
  await expect(page).toHaveURL(/rule=renju&size=15/);

  await user.press("Open…");
  await expect(page.locator("#record")).toHaveValue("");
  await page.locator("#record").fill(`${user.url}/#rule=omok&size=15&moves=h8i9&mode=review\n`);
  await user.press("Open");
  await user.seesStones(["h8", "i9"]);
  await expect(page.locator("#rule")).toHaveValue("omok");
});

test.describe(() => {
  test.use({ refusals: /status of 422/ });

  test("stray text changes no tab, and a refused record can be mended", async ({ user, page }) => {
    await user.visit("moves=h8i9&mode=play");
    await user.give("paste", "see you at eight");
    await user.reads("news", "That game cannot be read. It is no saved game, link or list of moves.");
    await expect(page.getByRole("radio", { name: "Play" })).toBeChecked();
    await user.reads("status", "Your move");

    await user.give("paste", "h8 i9 <b>9</b>");
    await user.reads("news", "<b>");
    await user.press("Edit…");
    await expect(page.locator("#record")).toHaveValue("h8 i9 <b>9</b>");
    await user.press("Cancel");

    await user.give("drop", "(;B[aa])(;B[bb];W[cc])");
    await user.reads("record-error", "It holds 2 games.");
    await page.getByLabel("Game no.").fill("2");
    await user.press("Open");
    await user.seesMoves("b14 c13");
  });

  test("a file with an illegal move is refused by that move, and the game stays", async ({ user }) => {
    await user.visit();
    await user.pick("Review");
    await user.click("c3", "d4");
    await user.openFile("(;B[hh];W[ig];B[hh];W[aa])");
    await user.reads("record-error", "Move 3, h8, is on an occupied point.");
    await user.press("Cancel");
    await user.seesMoves("c3 d4");
  });

  test("a library with too many comments is refused in the user's language", async ({ user, network }) => {
    const problem = { code: "invalid_record", detail: "", reason: "tree_too_large", params: { max: 250_000 } };
    await user.visit();
    await user.choose("language", "ja");
    network.handle("inspect", ({ body, response, pass }) =>
      body.packed_tree ? response.writeHead(422).end(JSON.stringify(problem)) : pass(),
    );
    await user.openFile("(;B[hh])");
    await user.reads("record-error", "250000 種類を超えています。");
  });

  test("refusals and warnings are in the user's language, which is marked as a machine translation", async ({
    user,
    page,
  }) => {
    await user.visit();
    await user.choose("language", "ja");
    for (const [record, words] of [
      ["h8 h8", "2 手目の h8 には、すでに石があります。"],
      ["h8 t19", "t19 は 15 × 15 の盤の外です。"],
      ["a1 b1 a2 b2 a3 b3 a4 b4 a5 b5", "10 手目の b5 は終局後の手です。"],
      ['<game rule="1"><move>f8 a1 g8 a3 h9 a5 h10 a7 h8 c1</move></game>', "h8 が三三の禁手なのに 10 手目"],
      ["(;B[hh];W[", "途中で切れています。"],
      ["https://example.com/game/1", "リンクに読める手順がありません。"],
      ["(;AB[aa:ae]AW[ba:be])", "黒にも白にも五連があります。"],
      ["(;B[hh];B[aa])", "2 手目は黒の番ではありません。"],
      ["(;RU[House rules];B[hh]C[x])", "ルール「House rules」は不明なため、「自由（禁手なし）」とみなします。"],
      ["(;B[hh](;W[aa])(;W[hh]))", "1 個の変化を打ち切りました。"],
    ]) {
      await user.give("paste", record);
      await user.reads("news", words);
    }
    for (const [language, mark, refusal] of [
      ["ko", "기계 번역", "이미 돌이 있습니다"],
      ["vi", "dịch máy", "đã có quân"],
      ["zh-Hans", "机器翻译", "已有棋子"],
      ["ja", "機械翻訳", "すでに石があります"],
    ]) {
      await user.choose("language", language);
      await user.give("paste", "h8 h8");
      await user.reads("news", refusal);
      await expect(page.locator("footer")).toContainText(mark);
      await expect(page.locator("body")).not.toContainText("undefined");
    }
  });
});
