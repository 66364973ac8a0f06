// A study as the browser stores it. What is stored must open in every later release: a change to
// its shape, other than a field that may be missing, takes a new VERSION and a reader for the old one.

import { libraries } from "./library.js";
import { Folded, Outline } from "./outline.js";
import { randomNumber } from "./study.js";

/** @import { Opening } from "./protocol.js" */
/** @import { Study } from "./study.js" */
/** @import { Notes, Tree } from "./tree.js" */

export const VERSION = 1;

/**
 * A tree as the text of an `Outline`, with the notes listed by the index of their move. A node that is still as its
 * library has it stands for all that follows it, and has its index there as `folded`.
 * @typedef {{moves: string, notes: Record<number, Notes & {folded?: number}>}} PackedTree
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
  function visit(node) {
    const { move, children, ...notes } =
      node instanceof Folded ? { move: node.move, children: [], folded: node.index } : node;
    if (Object.values(notes).some((note) => note !== undefined && note !== "")) packed.notes[index] = notes;
    index += 1;
    packed.moves += `${move} `;
    children.forEach(visit);
    packed.moves += ")";
  }
  visit(tree);
  packedTrees.set(tree, packed);
  return packed;
}

/** @type {Record<string, Tree["properties"]>} The first release kept a file's marks without their properties. */
const MARKS = { hotspot: { HO: ["1"] }, doubtful: { DO: [""] }, bad: { BM: ["1"] }, very_bad: { BM: ["2"] } };

/**
 * @param {PackedTree} packed
 * @param {Outline | undefined} library
 */
function unpackTree({ moves, notes }, library) {
  /** @type {(node: Tree & {folded?: number}) => Tree} */
  function revive({ folded, children, ...node }) {
    if (folded !== undefined) return library?.node(folded) ?? new Folded(node.move, folded);
    if (node.mark) node.properties ??= MARKS[node.mark];
    return { ...node, children: children.map(revive) };
  }
  return revive(new Outline(moves, (index) => notes[index]).node(0));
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

/** @type {(packed: PackedStudy) => Study} If its library is not at hand, it has only what was changed in that. */
export function unpack({ tree, deletions, match, ...rest }) {
  const library = libraries.get(rest.library ?? "");
  return {
    id: randomNumber(),
    isUnsaved: !rest.key,
    ...rest,
    tree: unpackTree(tree, library),
    deletions: deletions.map((deletion) => ({ ...deletion, branch: unpackTree(deletion.branch, library) })),
    match: match?.opening ? { ...match, opening: upToDate(match.opening) } : match,
  };
}
