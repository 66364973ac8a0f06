// A study: a start, a tree of moves from it, the place that is shown, and what is known of the moves.
// No function changes one: each gives another. The rules are the server's to know.

import { after, PASS, SIDES } from "./points.js";
import {
  add,
  branchesNotIn,
  clip,
  edit,
  EMPTY,
  find,
  insert,
  lineThrough,
  nodesOn,
  promote,
  remove,
  shared,
  startsWith,
} from "./tree.js";

/** @import { Match } from "./match.js" */
/** @import { Protocol } from "./protocol.js" */
/** @import { Result } from "./results.js" */
/** @import { Review } from "./reviews.js" */
/** @import { Branch, Notes, Path, Tree } from "./tree.js" */
/** @import { Schemas, Side } from "../schemas.js" */

/**
 * @typedef {object} Start The position before the first move.
 * @property {Schemas["Rule"]} rule
 * @property {number} size
 * @property {string[]} black
 * @property {string[]} white
 * @property {Side} first
 *
 * @typedef {object} Study
 * @property {number} id The same for as long as a tab has it, whatever is edited.
 * @property {Start} start
 * @property {Tree} tree
 * @property {Path} path
 * @property {{from: number, line: Path}} [variation] One that is being stepped through, from that ply on.
 * @property {Branch[]} deletions The moves that were deleted or undone, the latest last.
 * @property {Review[]} reviews
 * @property {number} openingPlies How many moves were placed under an opening rule.
 * @property {Protocol} [protocol] That rule, if it is known.
 * @property {Schemas["Players"]} [players]
 * @property {Match} [match]
 * @property {Result[]} [results] Besides the match's.
 * @property {Partial<Record<Schemas["Rule"], Pick<Study, "reviews" | "match" | "results">>>} [underOtherRules]
 * @property {string} [name] Of the file that it came from.
 * @property {{rule: Schemas["Rule"], line: Path}} [asOpened] What that file's header speaks of.
 * @property {string} [library] The name of the one that the tree's folded nodes are of.
 * @property {string} [key] Where the browser last stored it.
 * @property {boolean} isUnsaved Whether this tab has changed it since.
 *
 * @typedef {object} Stone
 * @property {string} point
 * @property {Side} side
 * @property {number} [number] Setup stones have none.
 */

/** @type {Schemas["Rule"][]} */
export const RULES = ["freestyle", "standard", "renju", "caro", "omok", "caro_overline"];
export const SIZES = { min: 5, max: 22, usual: 15 };
/** No game is longer, since two passes in a row end it. This bounds how deep the tree's functions recurse. */
export const MOST_PLIES = 2 * SIZES.max ** 2 + 2;

export const randomNumber = () => crypto.getRandomValues(new Uint32Array(1))[0];

/**
 * @param {Partial<Start>} start
 * @param {Tree} tree
 * @returns {Study} At the end of its main line.
 */
export const newStudy = (start = {}, tree = EMPTY) => ({
  id: randomNumber(),
  start: { rule: "freestyle", size: SIZES.usual, black: [], white: [], first: "black", ...start },
  tree,
  path: lineThrough(tree, []),
  deletions: [],
  reviews: [],
  openingPlies: 0,
  isUnsaved: true,
});

/** @param {Study} study */
export const emptied = ({ start: { rule, size } }) => newStudy({ rule, size });

/** @param {Study} study Whether it holds more than a position. */
export const hasWork = ({ tree, deletions }) => tree.children.length + deletions.length > 0 || Boolean(tree.comment);

/** @param {Start} start */
export const hasSetup = ({ black, white }) => black.length + white.length > 0;

/** @type {(one: Start, other: Start) => boolean} */
export const isSameStart = (one, other) =>
  JSON.stringify(positionOf(one, [])) === JSON.stringify(positionOf(other, []));

/** @param {Study} study */
export const isBlank = (study) => !hasWork(study) && !hasSetup(study.start);

/** @param {Study} study */
export const toMove = ({ start, path }) => after(start.first, path.length);

/** @param {Study} study The moves shown, and those that stepping on leads through. */
export const lineOf = ({ tree, path, variation }) =>
  lineThrough(tree, variation && startsWith(variation.line, path) ? clip(tree, variation.line) : path);

/** @param {Study} study */
export const nodeOf = ({ tree, path }) => find(tree, path) ?? tree;

/**
 * @param {Pick<Study, "start" | "path">} study
 * @returns {Stone[]}
 */
export function stonesOf({ start, path }) {
  const setup = SIDES.flatMap((side) => start[side].map((point) => ({ point, side })));
  const played = path.map((point, ply) => ({ point, side: after(start.first, ply), number: ply + 1 }));
  return [...setup, ...played.filter(({ point }) => point !== PASS)];
}

/** @type {(study: Pick<Study, "start" | "path">, point: string) => Stone | undefined} */
export const stoneAt = (study, point) => stonesOf(study).find((stone) => stone.point === point);

/**
 * As a request takes it.
 * @param {Start} start
 * @param {Path} moves
 */
export function positionOf({ rule, size, black, white, first }, moves) {
  return { rule, size, black, white, moves, to_move: after(first, moves.length) };
}

/** @type {(study: Study, path: Path) => Study} */
export function goTo(study, path) {
  const { tree, variation } = study;
  const staysInIt = variation && path.length >= variation.from && startsWith(variation.line, path);
  return { ...study, path: clip(tree, path), variation: staysInIt ? variation : undefined };
}

/**
 * From the end of a line, a step on leads into its proof.
 * @param {Study} study
 * @param {number} plies
 */
export function step(study, plies) {
  const [{ tree, path }, line, [proof]] = [study, lineOf(study), nodeOf(study).children];
  const ahead = proof && line.length === path.length ? lineThrough(tree, [...path, proof.move]) : line;
  return goTo(study, ahead.slice(0, Math.max(0, path.length + plies)));
}

/**
 * Adds moves after a position, and shows the first. Stepping on follows them, also where they begin as another line does.
 * @param {Study} study
 * @param {Path} before
 * @param {Path} moves
 * @param {Notes} [notes] For those that are new.
 * @returns {Study}
 */
export function enterVariation(study, before, moves, notes) {
  const [from, line] = [before.length + 1, [...before, ...moves]];
  return { ...study, tree: add(study.tree, line, notes), path: line.slice(0, from), variation: { from, line } };
}

/**
 * Plays a move, unless its point is taken or two passes have ended the game.
 * @param {Study} study
 * @param {string} move
 */
export function play(study, move) {
  const isPassedOut = study.path.at(-1) === PASS && study.path.at(-2) === PASS;
  if (isPassedOut || stoneAt(study, move)) return study;
  const path = [...study.path, move];
  return goTo({ ...study, tree: add(study.tree, path) }, path);
}

/** @param {Study} study The part of the moves shown that is on the main line. */
export const mainPart = ({ tree, path }) => path.slice(0, shared(path, lineThrough(tree, [])));

/** @type {(study: Study) => Study} */
export const toMainLine = (study) => ({ ...study, path: mainPart(study), variation: undefined });

/**
 * Goes to the next or the previous alternative at the last fork.
 * @param {Study} study
 * @param {1 | -1} direction
 */
export function switchVariation(study, direction) {
  const nodes = nodesOn(study.tree, study.path);
  const ply = nodes.slice(0, -1).findLastIndex(({ children }) => children.length > 1);
  if (ply < 0) return study;
  const { children } = nodes[ply];
  const index = (children.indexOf(nodes[ply + 1]) + direction + children.length) % children.length;
  return goTo(study, [...study.path.slice(0, ply), children[index].move]);
}

/** @type {(study: Study) => Study} */
export const promoted = (study) => ({ ...study, tree: promote(study.tree, lineOf(study)) });

/** @type {(study: Study, comment: string) => Study} */
export const withComment = (study, comment) => ({
  ...study,
  tree: edit(study.tree, study.path, (node) => ({ ...node, comment, children: node.children })),
});

/**
 * Deletes the move shown, and all that follows it.
 * @param {Study} study
 * @returns {Study}
 */
export function deleteBranch(study) {
  const [parent, branch] = nodesOn(study.tree, study.path).slice(-2);
  if (!branch) return study;
  const path = study.path.slice(0, -1);
  const deletions = [...study.deletions, { path, index: parent.children.indexOf(branch), branch }];
  return { ...study, tree: remove(study.tree, study.path), path, deletions };
}

/**
 * Brings back the branch that was last deleted, and keeps what has been added since.
 * @param {Study} study
 * @returns {Study}
 */
export function restoreBranch(study) {
  const { path, index, branch } = study.deletions[study.deletions.length - 1];
  const tree = insert(study.tree, path, branch, index);
  return { ...study, tree, path: [...path, branch.move], deletions: study.deletions.slice(0, -1) };
}

/** @param {Study} study Its tree with all that was deleted. */
export const wholeTreeOf = ({ tree, deletions }) =>
  deletions.reduceRight((whole, { path, branch, index }) => insert(whole, path, branch, index), tree);

/**
 * Counts the moves that only another version of a study has among its deleted ones.
 * @param {Study} study
 * @param {Study} other
 * @returns {Study}
 */
export function withMovesOf(study, other) {
  return { ...study, deletions: [...study.deletions, ...branchesNotIn(wholeTreeOf(other), wholeTreeOf(study))] };
}

/**
 * The same moves. What was judged or played under the old rule waits until that is chosen again.
 * @param {Study} study
 * @param {Schemas["Rule"]} rule
 * @returns {Study}
 */
export function underRule({ reviews, match, results, ...study }, rule) {
  const { [rule]: known, ...others } = { ...study.underOtherRules, [study.start.rule]: { reviews, match, results } };
  return { ...study, start: { ...study.start, rule }, reviews: [], ...known, underOtherRules: others };
}

/**
 * A study with no moves, that starts from these stones. If the old one had none either, it is the same one.
 * @param {Study} study
 * @param {Stone[]} stones
 * @param {Side} first
 * @returns {Study}
 */
export function setUp(study, stones, first) {
  const [black, white] = SIDES.map((side) => stones.filter((stone) => stone.side === side).map(({ point }) => point));
  const next = newStudy({ ...study.start, black, white, first: stones.length > 0 ? first : "black" });
  return hasWork(study) ? next : { ...next, id: study.id };
}
