// Random actions on the page's state. No move that was entered may get out of reach of Undo and Redo.
import assert from "node:assert/strict";
import { test } from "@playwright/test";
import {
  canUndo,
  newHistory,
  redo,
  replace,
  undo,
  undoReplacement,
} from "../../../src/page/files/state/history.js";
import { linkTo, readLink, studyOfLink } from "../../../src/page/files/state/link.js";
import * as matches from "../../../src/page/files/state/match.js";
import { pack, unpack } from "../../../src/page/files/state/stored.js";
import * as studies from "../../../src/page/files/state/study.js";
import { find } from "../../../src/page/files/state/tree.js";

const [SEEDS, ACTIONS] = [40, 250];
/** Few, so that lines often meet. */
const MOVES = ["a1", "b1", "c1", "a2", "b2", "c2", "a3", "b3", "pass"];

function chooser(seed) {
  return (choices) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return choices[Math.floor((seed / 2 ** 32) * choices.length)];
  };
}

const changing = (change) => (history, pick) => ({ ...history, study: change(history.study, pick) });
const replacing = (change) => (history, pick) => replace(history, change(history.study, pick));
const inMatch = (change) =>
  changing((study, pick) => (matches.matchOf(study) ? change(study, study.match, pick) : study));
const reloaded = (study) => unpack(JSON.parse(JSON.stringify(pack(study))));

const enter = changing((study, pick) => studies.play(study, pick(MOVES)));
const advance = inMatch((study, { line }, pick) => matches.advance(studies.goTo(study, line), pick(MOVES)));
const ENTRIES = [enter, enter, enter, enter, enter, enter, advance, advance];
const HARMLESS = [
  ...ENTRIES,
  changing((study, pick) => studies.step(study, pick([-Infinity, -4, -1, 1, Infinity]))),
  changing((study, pick) => studies.step(study, pick([-2, -1]))),
  changing((study, pick) => studies.switchVariation(study, pick([-1, 1]))),
  changing(studies.toMainLine),
  changing((study) => studies.enterVariation(study, [], studies.lineOf(study).toReversed())),
  changing(studies.promoted),
  changing((study, pick) => studies.withComment(study, pick(["", "a ) b"]))),
  changing((study, pick) => matches.startMatch(study, { you: pick(["black", "white"]), level: 1 })),
  inMatch((study, match) => matches.rewind(study, match.line.slice(0, matches.takebackPly(study, match)))),
  inMatch((study) => matches.finish(study, "agreement")),
  ({ study, past, future }) => ({ study: reloaded(study), past: past.map(reloaded), future: future.map(reloaded) }),
];
const DISCARDS = [
  changing(studies.deleteBranch),
  changing(studies.deleteBranch),
  replacing(studies.emptied),
  replacing((study, pick) => studies.newStudy({ size: pick([5, 9]) })),
  replacing((study, pick) => studies.underRule(study, pick(studies.RULES))),
  replacing((study, pick) =>
    studies.setUp(study, studies.stonesOf(study).slice(pick([0, 1])), pick(["black", "white"])),
  ),
  replacing((study) => studyOfLink(readLink(linkTo(study, "analyse", 1)).position)),
];
const reopen = (history, pick) => (history.past.length > 0 ? replace(history, pick(history.past)) : history);
const ALL = [...HARMLESS, ...HARMLESS, ...DISCARDS, undo, undo, undoReplacement, redo, reopen];

const missing = (moves, kept) => moves.filter((move) => !kept.has(move));
const nameOf = (start, path) => [JSON.stringify(start), ...path].join(" ");

/** Each move of a study's tree, named by its start and the way to it. */
function movesOf({ start, tree }) {
  const below = (node, name) =>
    node.children.flatMap((it) => [`${name} ${it.move}`, ...below(it, `${name} ${it.move}`)]);
  return below(tree, nameOf(start, []));
}

/** The moves that are seen on pressing Redo to its end, and then Undo to its end. */
function reachable(history) {
  const seen = new Set(movesOf(history.study));
  const look = (next) => movesOf((history = next).study).forEach((move) => seen.add(move));
  while (history.future.length > 0) look(redo(history));
  while (canUndo(history)) look(undo(history));
  return seen;
}

test(`no entered move is out of reach in ${SEEDS * ACTIONS} random actions`, () => {
  const counts = { entered: 0, discarded: 0 };
  for (let seed = 1; seed <= SEEDS; seed++) {
    const [pick, entered] = [chooser(seed), new Set()];
    let history = newHistory(studies.newStudy());
    for (let count = 0; count < ACTIONS; count++) {
      const [action, before, where] = [pick(ALL), movesOf(history.study), `seed ${seed}, action ${count}`];
      history = action(history, pick);
      const { start, tree, path } = history.study;
      assert.ok(find(tree, path), `${where}: the position shown is not in the tree`);
      if (ENTRIES.includes(action) && path.length > 0) entered.add(nameOf(start, path));

      const lostIn = (study) => missing(before, new Set(movesOf(study)));
      const lost = lostIn(history.study);
      if (HARMLESS.includes(action)) assert.deepEqual(lost, [], `${where}: moves left the tree`);
      if (DISCARDS.includes(action) && lost.length > 0) {
        assert.deepEqual(lostIn(undo(history).study), [], `${where}: one Undo does not restore them`);
        counts.discarded += 1;
      }
      assert.deepEqual(missing([...entered], reachable(history)), [], `${where}: moves are out of reach`);
    }
    counts.entered += entered.size;
  }
  assert.ok(counts.entered > 1000 && counts.discarded > 500, JSON.stringify(counts));
});
