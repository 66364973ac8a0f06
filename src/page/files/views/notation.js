// A tree as a text of moves, with each variation under the move that it replaces.

import { moveInWords, words } from "../languages/words.js";
import { isError } from "../state/reviews.js";
import { nextOf } from "../state/tree.js";
import { html } from "./dom.js";

/** @import { Grade } from "../state/reviews.js" */
/** @import { Path, Tree } from "../state/tree.js" */

/** Of a larger tree, only the variations that lead to the move shown are written out. */
const MOST_WRITTEN_OUT = 300;
/** The others show so many moves, or one each at a fork of more than so many. */
const PREVIEW_MOVES = 5;
const COMMENT_LENGTH = 80;
/** @type {Record<string, string | undefined>} */
const VERDICT_SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??", missed_win: "?" };
/** @type {Record<string, string | undefined>} */
const MARK_SIGNS = {
  good: "!",
  hotspot: "★",
  doubtful: "?!",
  bad: "?",
  very_bad: "??",
  very_good: "!!",
  interesting: "!?",
};

/** @typedef {{move: string, ply: number, before?: Entry}} Entry A move that has been written. */

export class Notation {
  /** @type {Entry[]} By the values of their buttons. */
  #entries = [];
  #shown;
  #grades;
  #isSmall;

  /**
   * @param {Tree} tree
   * @param {Tree[]} shown The nodes from the root to the move shown.
   * @param {Map<Tree, Grade>} grades
   */
  constructor(tree, shown, grades) {
    this.#shown = shown;
    this.#grades = grades;
    this.#isSmall = isSmall(tree);
    this.elements = [...commentOf(tree), ...this.#mainLine(tree, undefined)];
  }

  /** @param {number} value */
  pathOf(value) {
    /** @type {Path} */
    const path = [];
    for (let /** @type {Entry | undefined} */ entry = this.#entries[value]; entry; entry = entry.before) {
      path.push(entry.move);
    }
    return path.reverse();
  }

  /**
   * All that follows a node.
   * @param {Tree} node
   * @param {Entry | undefined} entry The node's.
   * @returns {HTMLElement[]}
   */
  #mainLine(node, entry) {
    const elements = [];
    for (let /** @type {Tree | undefined} */ parent = node; parent; parent = nextOf(parent)) {
      const [before, main, { children, isProof }] = [entry, nextOf(parent), parent];
      if (main) elements.push(this.#button(main, (entry = this.#enter(main, before))), ...commentOf(main));
      const others = children.filter((child) => child !== main);
      const length = others.length > PREVIEW_MOVES ? 1 : PREVIEW_MOVES;
      const variations = others.map((other) => {
        const line = this.#variation(other, before, length);
        if (other.isProof && !isProof) line.prepend(html("em", {}, words().proof));
        return line;
      });
      if (others.length > 0) elements.push(html("div", { class: "fork" }, ...variations));
    }
    return elements;
  }

  /**
   * @param {Tree} node
   * @param {Entry | undefined} before
   * @param {number} length Of its preview.
   */
  #variation(node, before, length) {
    let entry = this.#enter(node, before);
    const elements = [this.#button(node, entry)];
    if (this.#isSmall || this.#shown[entry.ply] === node) {
      return html("div", { class: "line" }, ...elements, ...commentOf(node), ...this.#mainLine(node, entry));
    }
    while (elements.length < length && node.children.length === 1) {
      [node] = node.children;
      entry = this.#enter(node, entry);
      elements.push(this.#button(node, entry));
    }
    return html("div", { class: length > 1 ? "line" : "line brief" }, ...elements, node.children.length > 0 ? "…" : "");
  }

  /**
   * @param {Tree} node
   * @param {Entry | undefined} before
   * @returns {Entry}
   */
  #enter({ move }, before) {
    return { move, ply: (before?.ply ?? 0) + 1, before };
  }

  /**
   * @param {Tree} node
   * @param {Entry} entry
   */
  #button(node, entry) {
    const grade = this.#grades.get(node);
    const verdict = grade && isError(grade) ? grade.verdict : undefined;
    const attributes = {
      value: this.#entries.push(entry) - 1,
      class: verdict ?? "",
      // The arrow keys walk the list, so Tab need not.
      tabindex: -1,
      "aria-current": node === this.#shown.at(-1),
    };
    const text = moveInWords(node.move) + (VERDICT_SIGNS[verdict ?? ""] ?? "");
    const sign = MARK_SIGNS[node.mark ?? ""];
    const mark = sign ? [html("sup", { title: words().markedInFile }, sign)] : [];
    return html("button", attributes, html("small", {}, `${entry.ply}.`), text, ...mark);
  }
}

/** @param {Tree} tree */
function isSmall(tree) {
  const nodes = [tree];
  for (const { children } of nodes) if (nodes.push(...children) > MOST_WRITTEN_OUT) return false;
  return true;
}

/** @param {Tree} node */
function commentOf({ comment: own, properties }) {
  const comment = [properties?.N, properties?.GC, own].flat().filter(Boolean).join(" · ");
  if (!comment) return [];
  return [html("span", {}, comment.length > COMMENT_LENGTH ? `${comment.slice(0, COMMENT_LENGTH)}…` : comment)];
}
