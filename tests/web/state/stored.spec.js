// What a release has stored in browsers must open in every later one. Add to these, and never change them.
import { expect, test } from "@playwright/test";
import { lastStepOf } from "../../../src/page/files/state/protocol.js";
import { reviewOf } from "../../../src/page/files/state/reviews.js";
import { toSgf } from "../../../src/page/files/state/sgf.js";
import { restoreBranch } from "../../../src/page/files/state/study.js";
import { recallGames, recallSettings, recallTab, rememberGame } from "../../../src/page/files/storage.js";

const STUDY_1 = `"start":{"rule":"renju","size":9,"black":["a1"],"white":[],"first":"white"},
  "tree":{"moves":" e5 f6 )pass )))","notes":{"1":{"comment":"One"},"3":{"mark":"bad"}}},"path":["e5"],
  "deletions":[{"path":["e5","f6"],"index":0,"branch":{"moves":"g7 )","notes":{}}}],
  "reviews":[{"line":["e5","f6"],"isComplete":true,"turningPoint":2,"grades":[{"ply":2,"side":"black",
    "verdict":"blunder","loss":0.5,"played":{"win_rate":0,"mate":-4},"best":{"win_rate":0.5,"mate":null},
    "bestLine":["d4"],"inOpening":false}]}],
  "openingPlies":0,"players":{"black":"A","white":null},
  "match":{"you":"black","level":7,"line":["e5","f6"],"from":0,"isMainLine":true,
    "clock":{"you":0,"engine":5000,"increment":1000},"result":{"reason":"time","winner":"white"}}`;
const SGF_1 = "(;FF[4]GM[4]CA[UTF-8]SZ[9]RU[Renju]PB[A]RE[W+T]AB[ai]PL[W];W[ee]C[One]\n(;B[fd]BM[2])\n(;B[]BM[1]))\n";

const storageWith = (items) =>
  Object.setPrototypeOf(items, {
    getItem: (name) => items[name] ?? null,
    setItem: (name, text) => (items[name] = text),
    removeItem: (name) => delete items[name],
  });

test("version 1 of a game, of a tab and of the settings opens whole", () => {
  globalThis.localStorage = storageWith({
    "wuzi.game.1700000000000.42": `{"version":1,${STUDY_1}}`,
    "wuzi.settings": '{"version":1,"you":"white","level":7,"protocol":"swap2","timeControl":"3+2"}',
  });
  globalThis.sessionStorage = storageWith({
    "wuzi.tab": `{"version":1,"study":{${STUDY_1}},"past":[{${STUDY_1}}],"future":[],"mode":"review","address":"#a"}`,
  });
  const [[game], { history, mode }] = [recallGames(), recallTab()];
  for (const study of [game.study, history.study, history.past[0]]) {
    expect(toSgf(study)).toBe(SGF_1);
    expect(reviewOf(study)).toMatchObject({ turningPoint: 2, grades: [{ bestLine: ["d4"] }] });
    expect(restoreBranch(study).path).toEqual(["e5", "f6", "g7"]);
  }
  expect([game.time, mode]).toEqual([1_700_000_000_000, "review"]);
  expect(recallSettings()).toEqual({ you: "white", level: 7, protocol: "swap2", timeControl: "3+2" });
});

test("a game of a later version, or a damaged one, is left as it is", () => {
  const others = { "wuzi.game.1.1": '{"version":999999}', "wuzi.game.2.2": '{"version":1,"tree":' };
  globalThis.localStorage = storageWith({ ...others, "wuzi.game.3.3": `{"version":1,${STUDY_1}}` });
  const games = recallGames();
  expect(games.map(({ time }) => time)).toEqual([3]);
  const { key } = rememberGame(restoreBranch(games[0].study));
  expect({ ...globalThis.localStorage }).toEqual({ ...others, [`wuzi.${key}`]: expect.stringContaining("f6 g7") });
});

test("version 1 of an opening under way goes on from the same step", () => {
  const game = (opening) => `{"version":1,"start":{"rule":"renju","size":15,"black":[],"white":[],"first":"black"},
    "tree":{"moves":" h8 h9 h10 g7 )))))","notes":{}},"path":[],"deletions":[],"reviews":[],"openingPlies":0,
    "match":{"you":"black","level":4,"line":["h8","h9","h10","g7"],"from":0,"isMainLine":true,"opening":${opening}}}`;
  globalThis.localStorage = storageWith({
    "wuzi.game.2.2": game('{"protocol":"taraguchi10","swapped":false,"offerCount":10}'),
    "wuzi.game.1.1": game('{"protocol":"soosorv8","swapped":true,"offerCount":1,"offers":["g8"],"isOffered":true}'),
  });
  const [picking, offered] = recallGames().map(({ study }) => study.match.opening);
  expect([picking.offers, lastStepOf(picking)]).toEqual([[], { swapped: false }]);
  expect(lastStepOf(offered)).toEqual({ swapped: false, offer_count: 1, offers: ["g8"] });
});
