// Random actions on the page's state. Undo takes back the last edit, and no move gets out of reach.
import assert from "node:assert/strict";
import { test } from "@playwright/test";
import { edit, newHistory, redo, undo } from "../../../src/page/files/state/history.js";
import { linkTo, readLink, studyOfLink } from "../../../src/page/files/state/link.js";
import * as matches from "../../../src/page/files/state/match.js";
import { enterProof } from "../../../src/page/files/state/proof.js";
import { pack, unpack } from "../../../src/page/files/state/stored.js";
import * as studies from "../../../src/page/files/state/study.js";
import { find } from "../../../src/page/files/state/tree.js";
import { chooser } from "../support.js";

const [SEEDS, ACTIONS] = [40, 250];
/** Few, so that lines often meet. */
const MOVES = ["a1", "b1", "c1", "a2", "b2", "c2", "a3", "b3", "pass"];

const changing = (change) => (history, pick) => edit(history, change(history.study, pick));
const inMatch = (change) =>
  changing((study, pick) => (matches.matchOf(study) && change(study, study.match, pick)) || study);
const reloaded = (study) => unpack(JSON.parse(JSON.stringify(pack(study))));

const enter = changing((study, pick) => studies.play(study, pick(MOVES)));
const advance = inMatch((study, { line }, pick) => matches.advance(studies.goTo(study, line), pick(MOVES)));
const HARMLESS = [
  ...[enter, enter, enter, enter, enter, enter, advance, advance],
  changing((study, pick) => studies.step(study, pick([-Infinity, -4, -1, 1, Infinity]))),
  changing((study, pick) => studies.step(study, pick([-2, -1]))),
  changing((study, pick) => studies.switchVariation(study, pick([-1, 1]))),
  changing(studies.toMainLine),
  changing((study) => studies.enterVariation(study, [], studies.lineOf(study).toReversed())),
  changing((study) => (studies.stoneAt(study, "d4") ? study : enterProof(study, ["d4", "pass"]))),
  changing(studies.promoted),
  changing((study) => (study.deletions.length > 0 ? studies.restoreBranch(study) : study)),
  changing((study, pick) => studies.withComment(study, pick(["", "a ) b"]))),
  changing((study, pick) => studies.underRule(study, pick(studies.RULES))),
  changing((study, pick) => matches.startMatch(study, { you: pick(["black", "white"]), level: 1 })),
  inMatch(matches.takenBack),
  inMatch((study) => matches.finish(study, "agreement")),
  ({ study, past, future }) => ({ study: reloaded(study), past: past.map(reloaded), future: future.map(reloaded) }),
];
const DISCARDS = [
  changing((study) => matches.afterDeletion(studies.deleteBranch(study))),
  changing((study) => matches.afterDeletion(studies.deleteBranch(study))),
  changing(studies.emptied),
  changing((study, pick) =>
    studies.setUp(study, studies.stonesOf(study).slice(pick([0, 1])), pick(["black", "white"])),
  ),
  changing((study) => studyOfLink(readLink(linkTo(study, "analyse", 1)).position) ?? study),
];
const ALL = [...HARMLESS, ...HARMLESS, ...DISCARDS, undo, undo, undo, undo, undo, redo, redo];

/** Each move of a tree, named by the way to it. */
const movesOf = (node, name = "") =>
  node.children.flatMap((it) => [`${name} ${it.move}`, ...movesOf(it, `${name} ${it.move}`)]);

/** The moves that are there after pressing Restore to its end. */
const restorable = (study) =>
  study.deletions.length > 0 ? restorable(studies.restoreBranch(study)) : movesOf(study.tree);

const lost = (before, after) => before.filter((move) => !after.includes(move));
const edited = ({ start, tree, match }) => JSON.stringify([start, movesOf(tree), match]);

test(`Undo takes back each of ${SEEDS * ACTIONS} random actions, and Restore finds each move of a study`, () => {
  const counts = { edits: 0, discards: 0 };
  for (let seed = 1; seed <= SEEDS; seed++) {
    const pick = chooser(seed);
    let history = newHistory(studies.newStudy());
    for (let count = 0; count < ACTIONS; count++) {
      const [action, before, where] = [pick(ALL), history.study, `seed ${seed}, action ${count}`];
      history = action(history, pick);
      const { study } = history;
      assert.ok(find(study.tree, study.path), `${where}: the position shown is not in the tree`);

      const left = lost(movesOf(before.tree), movesOf(study.tree));
      if (HARMLESS.includes(action)) assert.deepEqual(left, [], `${where}: moves left the tree`);
      if (study.id === before.id && study.start.black === before.start.black) {
        assert.deepEqual(lost(restorable(before), restorable(study)), [], `${where}: moves are out of reach`);
      }
      if (edited(study) === edited(before) || studies.isBlank(before)) continue;
      const back = (action === undo ? redo : undo)(history).study;
      assert.equal(edited(back), edited(before), `${where}: one step does not lead back`);
      counts.edits += 1;
      counts.discards += left.length > 0;
    }
  }
  assert.ok(counts.edits > 4000 && counts.discards > 500, JSON.stringify(counts));
});
