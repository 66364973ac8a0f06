// A study as the browser stores it. What is stored must open in every later release: a change to
// its shape, other than a field that may be missing, takes a new VERSION and a reader for the old one.

import { randomNumber } from "./study.js";
import { fromRows } from "./tree.js";

/** @import { Opening } from "./protocol.js" */
/** @import { Study } from "./study.js" */
/** @import { Notes, Row, Tree } from "./tree.js" */

export const VERSION = 1;

/**
 * A tree, depth first. The moves are one text, since a library has many: each is followed by a space,
 * and by a `)` for each step back towards the root. The notes are listed by the index of their move.
 * @typedef {{moves: string, notes: Record<number, Notes>}} PackedTree
 *
 * @typedef {Omit<Study, "id" | "isUnsaved" | "tree" | "deletions"> & Partial<Pick<Study, "id" | "isUnsaved">>
 *   & {tree: PackedTree, deletions: {path: string[], index: number, branch: PackedTree}[]}} PackedStudy
 */

/** @type {WeakMap<Tree, PackedTree>} */
const packedTrees = new WeakMap();

/** @param {Tree} tree */
export function packTree(tree) {
  const known = packedTrees.get(tree);
  if (known) return known;
  /** @type {PackedTree} */
  const packed = { moves: "", notes: {} };
  let index = 0;
  /** @param {Tree} node */
  function visit({ move, children, ...notes }) {
    if (Object.values(notes).some(Boolean)) packed.notes[index] = notes;
    index += 1;
    packed.moves += `${move} `;
    children.forEach(visit);
    packed.moves += ")";
  }
  visit(tree);
  packedTrees.set(tree, packed);
  return packed;
}

/** @param {PackedTree} packed */
function unpackTree({ moves, notes }) {
  /** @type {Row[]} */
  const rows = [];
  /** @type {number[]} */
  const parents = [];
  for (const [, move] of moves.matchAll(/(\w*) |\)/g)) {
    if (move === undefined) parents.pop();
    else parents.push(rows.push({ parent: parents.at(-1) ?? null, move, ...notes[rows.length] }) - 1);
  }
  if (rows.length === 0) throw new SyntaxError("a stored tree has no root");
  return fromRows(rows);
}

/** @type {(study: Study) => PackedStudy} */
export const pack = (study) => ({
  ...study,
  tree: packTree(study.tree),
  deletions: study.deletions.map((deletion) => ({ ...deletion, branch: packTree(deletion.branch) })),
});

/**
 * The first release counted Taraguchi-10's offers as declared, and kept a swap that came before any offers.
 * @param {Opening} opening
 * @returns {Opening}
 */
function upToDate(opening) {
  const { protocol, offerCount, offers = [], swapped, isOffered } = opening;
  const chosen = protocol === "taraguchi10" && offerCount ? { offerCount: undefined, offers } : {};
  return { ...opening, ...chosen, swapped: swapped && !isOffered };
}

/** @type {(packed: PackedStudy) => Study} */
export const unpack = (packed) => ({
  id: randomNumber(),
  isUnsaved: !packed.key,
  ...packed,
  match: packed.match && { ...packed.match, opening: packed.match.opening && upToDate(packed.match.opening) },
  tree: unpackTree(packed.tree),
  deletions: packed.deletions.map((deletion) => ({ ...deletion, branch: unpackTree(deletion.branch) })),
});
