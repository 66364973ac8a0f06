// A tree as one text, which is unfolded only as far as it is looked at. A library has millions of moves.

import { merge } from "./tree.js";

/** @import { Notes, Tree } from "./tree.js" */

const [SPACE, CLOSE] = [" ", ")"].map((sign) => sign.charCodeAt(0));

/**
 * The text is depth first. A node is its move, perhaps `:` and the number of a note, a space, its children, and `)`.
 * Nodes are known by their index in that order.
 */
export class Outline {
  /** The plies of its longest line. */
  depth = 0;
  #text;
  #notesOf;
  /** Where each node's text starts. */
  #starts;
  /** The index after each node's last descendant. */
  #ends;
  /** @type {Map<number, Folded>} So that a node is always the same object. */
  #nodes = new Map();

  /**
   * @param {string} text
   * @param {(index: number, note: number) => Notes | undefined} notesOf
   */
  constructor(text, notesOf) {
    let count = 0;
    for (let at = 0; at < text.length; at++) if (text.charCodeAt(at) === SPACE) count += 1;
    if (count === 0) throw new SyntaxError("a tree has no root");
    const [starts, ends] = [new Int32Array(count), new Int32Array(count)];
    /** @type {number[]} */
    const parents = [];
    for (let at = 0, start = 0, index = 0; at < text.length; at++) {
      const sign = text.charCodeAt(at);
      if (sign === CLOSE) ends[parents.pop() ?? 0] = index;
      else if (sign !== SPACE) continue;
      else {
        starts[index] = start;
        this.depth = Math.max(this.depth, parents.push(index++) - 1);
      }
      start = at + 1;
    }
    if (parents.length > 0) throw new SyntaxError("a tree is cut off");
    this.#text = text;
    this.#notesOf = notesOf;
    this.#starts = starts;
    this.#ends = ends;
  }

  /** @param {number} index */
  node(index) {
    const node = this.#nodes.get(index) ?? this.#read(index);
    this.#nodes.set(index, node);
    return node;
  }

  /**
   * Where a file has the same move twice at a fork, the two become one.
   * @param {number} parent
   * @param {boolean} keeps Whether they will be looked at again.
   */
  childrenOf(parent, keeps) {
    /** @type {Map<string, Tree>} */
    const children = new Map();
    for (let index = parent + 1; index < this.#ends[parent]; index = this.#ends[index]) {
      const child = keeps ? this.node(index) : this.#read(index);
      const twin = children.get(child.move);
      children.set(child.move, twin ? merge(twin, child) : child);
    }
    return [...children.values()];
  }

  /** @param {number} index */
  #read(index) {
    const start = this.#starts[index];
    const [move, note] = this.#text.slice(start, this.#text.indexOf(" ", start)).split(":");
    return Object.assign(new Folded(move, index, this), this.#notesOf(index, Number(note)));
  }
}

/** A node that is as its outline has it, with all that follows. An edited copy is a plain one. */
export class Folded {
  #index;
  #outline;
  /** @type {Tree[] | undefined} */
  #children;

  /**
   * @param {string} move
   * @param {number} index
   * @param {Outline} [outline] Without it, nothing follows.
   */
  constructor(move, index, outline) {
    this.move = move;
    this.#index = index;
    this.#outline = outline;
  }

  get index() {
    return this.#index;
  }

  /** @returns {Tree[]} */
  get children() {
    return (this.#children ??= this.#outline?.childrenOf(this.#index, true) ?? []);
  }

  /** @returns {Tree} A plain copy, for a walk through the whole tree that must leave it folded. */
  glance() {
    return { ...this, children: this.#children ?? this.#outline?.childrenOf(this.#index, false) ?? [] };
  }
}
