// A library that stays folded, against the same tree unfolded.
import assert from "node:assert/strict";
import { test } from "@playwright/test";
import { edit, newHistory, undo } from "../../../src/page/files/state/history.js";
import { libraries, outlineOf } from "../../../src/page/files/state/library.js";
import { toSgf } from "../../../src/page/files/state/sgf.js";
import { pack, unpack } from "../../../src/page/files/state/stored.js";
import * as studies from "../../../src/page/files/state/study.js";
import { chooser } from "../support.js";

const NOTES = [{ properties: { N: ["a"] } }, { mark: "bad", properties: { BM: ["1"], C: ["x]"] } }];
const changing = (change) => (history, choice) => edit(history, change(history.study, choice));
const ACTIONS = [
  changing((study, choice) => studies.step(study, [-2, -1, 1][choice])),
  changing((study, choice) => studies.switchVariation(study, choice ? 1 : -1)),
  changing((study, choice) => studies.play(study, `${"abz"[choice]}${study.path.length + 1}`)),
  changing((study, choice) => studies.withComment(study, `${choice}`)),
  changing(studies.promoted),
  changing(studies.deleteBranch),
  changing((study) => (study.deletions.length > 0 ? studies.restoreBranch(study) : study)),
  undo,
  (history) => ({ ...history, study: unpack(JSON.parse(JSON.stringify(pack(history.study)))) }),
];

test("a folded tree is edited, stored and saved as an unfolded one is, and less of it is stored", () => {
  for (let seed = 1; seed <= 10; seed++) {
    const pick = chooser(seed);
    // A fork may have the same move twice.
    const child = (ply) => `${pick("abcde")}${ply}${pick(["", "", ":0", ":1"])} ${grow(ply + 1)})`;
    const grow = (ply) => (ply > 5 ? "" : Array.from({ length: pick([2, 3, 4]) }, () => child(ply)).join(""));
    const outline = outlineOf({ moves: ` ${grow(1)})`, notes: NOTES });
    libraries.set("test", outline);
    const unfolded = (node) => ({ ...node, children: node.children.map(unfolded) });
    const folded = { ...studies.newStudy({}, outline.node(0)), library: "test" };
    assert.equal(pack(folded).tree.moves, " )");

    let histories = [folded, studies.newStudy({}, unfolded(folded.tree))].map(newHistory);
    for (let count = 0; count < 60; count++) {
      const [action, choice] = [pick(ACTIONS), pick([0, 1, 2])];
      histories = histories.map((history) => action(history, choice));
      assert.equal(...histories.map(({ study }) => toSgf(study)), `seed ${seed}, action ${count}`);
    }
  }
});
