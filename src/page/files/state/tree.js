// A tree of moves. No function changes one: each gives another, which shares all that is the same.

/**
 * @typedef {object} Tree A move and what follows it. The root's move is "".
 * @property {string} move
 * @property {Tree[]} children The first is the main line, as a rule: see `nextOf`.
 * @property {string} [comment]
 * @property {string} [mark] As the API names it.
 * @property {Record<string, string[] | undefined>} [properties] A file's, as SGF has them, but for the comment.
 * @property {boolean} [endsLine] Whether its file has only variations after it.
 * @property {boolean} [isProof] Whether the prover added it. A proof is a variation, also after the last move.
 *
 * @typedef {Omit<Tree, "move" | "children">} Notes
 *
 * @typedef {string[]} Path The moves from the root to a node.
 *
 * @typedef {object} Branch One that has been taken off a tree.
 * @property {Path} path Of the node that it came from.
 * @property {number} index
 * @property {Tree} branch
 */

/** @type {Tree} */
export const EMPTY = { move: "", children: [] };

/**
 * @param {Tree} tree
 * @param {string} move
 */
const childOf = (tree, move) => tree.children.find((child) => child.move === move);

/** @param {Tree} node The move with which its line goes on. */
export const nextOf = ({ children, isProof, endsLine }) =>
  endsLine ? undefined : children.find((child) => isProof || !child.isProof);

/**
 * How many moves two paths share.
 * @param {Path} one
 * @param {Path} other
 */
export function shared(one, other) {
  const fork = one.findIndex((move, ply) => move !== other[ply]);
  return fork < 0 ? one.length : fork;
}

/** @type {(path: Path, start: Path) => boolean} */
export const startsWith = (path, start) => shared(start, path) === start.length;

/** @type {(one: Path, other: Path) => boolean} */
export const isSame = (one, other) => one.length === other.length && startsWith(one, other);

/**
 * The root and the nodes of a path, as far as the tree has it.
 * @param {Tree} tree
 * @param {Path} path
 */
export function nodesOn(tree, path) {
  const nodes = [tree];
  for (const move of path) {
    const child = childOf(nodes[nodes.length - 1], move);
    if (!child) break;
    nodes.push(child);
  }
  return nodes;
}

/** @type {(tree: Tree, path: Path) => Tree | undefined} */
export const find = (tree, path) => nodesOn(tree, path)[path.length];

/** @type {(tree: Tree, path: Path) => Path} As much of a path as the tree has. */
export const clip = (tree, path) => path.slice(0, nodesOn(tree, path).length - 1);

/**
 * A path, and the main line from there on.
 * @param {Tree} tree
 * @param {Path} path
 */
export function lineThrough(tree, path) {
  const line = [...path];
  for (let node = find(tree, path); node && (node = nextOf(node));) line.push(node.move);
  return line;
}

/**
 * Changes the node at a path, which is added if need be.
 * @param {Tree} tree
 * @param {Path} path
 * @param {(node: Tree) => Tree} change
 * @param {number} ply
 * @returns {Tree}
 */
export function edit(tree, path, change, ply = 0) {
  if (ply === path.length) return change(tree);
  const old = childOf(tree, path[ply]);
  const child = edit(old ?? { move: path[ply], children: [] }, path, change, ply + 1);
  if (child === old) return tree;
  const children = old ? tree.children.with(tree.children.indexOf(old), child) : [...tree.children, child];
  return { ...tree, children };
}

/**
 * New moves go behind those that are there.
 * @param {Tree} tree
 * @param {Path} path
 * @param {Notes} notes For each of the new moves.
 */
export function add(tree, path, notes = {}) {
  const known = clip(tree, path);
  if (known.length === path.length) return tree;
  /** @type {Tree[]} */
  let added = [];
  for (const move of path.slice(known.length).reverse()) added = [{ move, ...notes, children: added }];
  return edit(tree, known, (node) => ({ ...node, children: [...node.children, ...added] }));
}

/**
 * Makes a path the main line.
 * @param {Tree} tree
 * @param {Path} path
 * @returns {Tree}
 */
export function promote(tree, path, ply = 0) {
  const child = childOf(tree, path[ply]);
  const others = tree.children.filter((other) => other !== child);
  if (!child) return { ...tree, isProof: undefined, children: others };
  return { ...tree, isProof: undefined, endsLine: undefined, children: [promote(child, path, ply + 1), ...others] };
}

/**
 * Takes off a path's last move, and all that follows it.
 * @param {Tree} tree
 * @param {Path} path
 */
export const remove = (tree, path) =>
  edit(tree, path.slice(0, -1), (node) => ({
    ...node,
    children: node.children.filter(({ move }) => move !== path.at(-1)),
  }));

/**
 * Puts a branch among the children at a path. Moves that are there already are kept.
 * @param {Tree} tree
 * @param {Path} path
 * @param {Tree} branch
 * @param {number} index
 */
export const insert = (tree, path, branch, index) =>
  edit(tree, path, (node) => {
    const twin = childOf(node, branch.move);
    const others = node.children.filter((child) => child !== twin);
    return { ...node, children: others.toSpliced(index, 0, twin ? merge(branch, twin) : branch) };
  });

/**
 * The branches of a tree that another lacks.
 * @param {Tree} tree
 * @param {Tree} other
 * @param {Path} path
 * @returns {Branch[]}
 */
export function branchesNotIn(tree, other, path = []) {
  if (tree === other) return [];
  return tree.children.flatMap((branch, index) => {
    const twin = childOf(other, branch.move);
    return twin ? branchesNotIn(branch, twin, [...path, branch.move]) : [{ path, index, branch }];
  });
}

/** @type {(one: Tree, other: Tree) => Tree} Two nodes for the same move, as one. */
export function merge(one, other) {
  if (one === other) return one;
  const children = one.children.map((child) => {
    const twin = childOf(other, child.move);
    return twin ? merge(child, twin) : child;
  });
  const more = other.children.filter(({ move }) => !childOf(one, move));
  const comment = [...new Set([one.comment, other.comment])].filter(Boolean).join("\n") || undefined;
  const properties = (one.properties ?? other.properties) && { ...other.properties, ...one.properties };
  const isProof = one.isProof && other.isProof;
  return { ...other, ...one, comment, properties, isProof, children: [...children, ...more] };
}
