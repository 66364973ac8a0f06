// A study as an SGF file. It is written here, so that a game can be saved while the server is down.

import { opponent, PASS, placeOf, SIDES } from "./points.js";
import { resultAt } from "./results.js";
import { gradesByNode } from "./reviews.js";
import { hasSetup } from "./study.js";
import { lineThrough, nextOf } from "./tree.js";

/** @import { Study } from "./study.js" */
/** @import { Tree } from "./tree.js" */
/** @import { Side } from "../schemas.js" */

const LETTERS = { black: "B", white: "W" };
/** @type {Record<string, string | undefined>} */
const HOW_WON = { resignation: "R", time: "T" };
/** @type {Record<string, string | undefined>} For a file's marks, and then for a review's verdicts. */
const MARKS = {
  hotspot: "HO[1]",
  doubtful: "DO[]",
  bad: "BM[1]",
  very_bad: "BM[2]",
  inaccuracy: "DO[]",
  mistake: "BM[1]",
  missed_win: "BM[1]",
  blunder: "BM[2]",
};

/** @type {(name: string, text: string | null | undefined) => string} */
const property = (name, text) => (text ? `${name}[${text.replace(/[[\]\\]/g, "\\$&")}]` : "");

/** @param {Study} study */
export function toSgf(study) {
  const { start, tree, players, openingPlies } = study;
  const grades = gradesByNode(study);

  /** @param {string} move */
  function value(move) {
    const { x, y } = placeOf(move, start.size);
    return move === PASS ? "[]" : `[${String.fromCharCode(97 + x, 97 + y)}]`;
  }

  /** @type {(node: Tree, next: Side) => string} Its notes, and all that follows it. */
  function rest(node, next) {
    const notes = (MARKS[node.mark ?? grades.get(node)?.verdict ?? ""] ?? "") + property("C", node.comment);
    // A first branch with no move keeps a proof off the main line.
    const main = nextOf(node);
    const lines = [main, ...node.children.filter((child) => child !== main)].map((child) =>
      child ? `;${LETTERS[next]}${value(child.move)}${rest(child, opponent(next))}` : ";",
    );
    if (node.children.length === 0) return notes;
    return notes + (lines.length > 1 ? lines.map((line) => `\n(${line})`) : lines).join("");
  }

  const rule = start.rule[0].toUpperCase() + start.rule.slice(1).replace("_", " ");
  const header = [
    `FF[4]GM[4]CA[UTF-8]SZ[${start.size}]`,
    property("RU", openingPlies > 0 ? `${rule}, swap opening` : rule),
    ...SIDES.map((side) => property(`P${LETTERS[side]}`, players?.[side])),
    property("RE", resultOf(study)),
    ...SIDES.map((side) => (start[side].length > 0 ? `A${LETTERS[side]}${start[side].map(value).join("")}` : "")),
    hasSetup(start) ? property("PL", LETTERS[start.first]) : "",
  ];
  return `(;${header.join("")}${rest(tree, start.first)})\n`;
}

/** @param {Study} study */
function resultOf(study) {
  const result = resultAt(study, lineThrough(study.tree, []));
  return result && (result.winner ? `${LETTERS[result.winner]}+${HOW_WON[result.reason ?? ""] ?? ""}` : "0");
}
