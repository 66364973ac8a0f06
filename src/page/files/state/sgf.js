// A study as an SGF file. It is written here, so that a game can be saved while the server is down.
// A file's properties come from the server and go back as they are.

import { PROOF } from "./library.js";
import { Folded } from "./outline.js";
import { opponent, PASS, placeOf, SIDES } from "./points.js";
import { resultAt } from "./results.js";
import { gradesByNode } from "./reviews.js";
import { hasSetup } from "./study.js";
import { isSame, lineThrough, nextOf } from "./tree.js";

/** @import { Study } from "./study.js" */
/** @import { Tree } from "./tree.js" */
/** @import { Side } from "../schemas.js" */

/** @typedef {NonNullable<Tree["properties"]>} Properties */

const LETTERS = { black: "B", white: "W" };
/** @type {Record<string, string | undefined>} */
const HOW_WON = { resignation: "R", time: "T" };
const PROTOCOL_NAMES = { swap2: "Swap2", soosorv8: "Soosyrv-8", taraguchi10: "Taraguchi-10" };
/** A move has one of these at most. */
const UNMARKED = { BM: undefined, DO: undefined, TE: undefined, IT: undefined };
/** @type {Record<string, Properties | undefined>} A review's errors, as the server's export marks them. */
const ERRORS = {
  inaccuracy: { ...UNMARKED, DO: [""] },
  mistake: { ...UNMARKED, BM: ["1"] },
  blunder: { ...UNMARKED, BM: ["2"] },
  missed_win: { ...UNMARKED, BM: ["2"] },
};

/** @param {Properties} properties */
function written(properties) {
  let text = "";
  for (const [name, values] of Object.entries(properties)) {
    if (values?.length) text += name + values.map((value) => `[${value.replace(/[[\]\\]/g, "\\$&")}]`).join("");
  }
  return text;
}

/** @param {string | null | undefined | false} value */
const just = (value) => (value ? [value] : undefined);

/** @type {(move: string, size: number) => string} */
function lettersOf(move, size) {
  const { x, y } = placeOf(move, size);
  return move === PASS ? "" : String.fromCharCode(97 + x, 97 + y);
}

/** @param {Study} study */
export function toSgf(study) {
  const { start, tree } = study;
  const grades = gradesByNode(study);

  /** @type {(node: Tree, next: Side, properties?: Properties) => string} Its notes, and all that follows it. */
  function rest(node, next, properties = node.properties) {
    const { comment, isProof, children, endsLine } = node instanceof Folded ? node.glance() : node;
    const error = ERRORS[grades.get(node)?.verdict ?? ""];
    const own = (error || isProof || comment) && { ...error, [PROOF]: isProof ? [""] : undefined, C: just(comment) };
    const notes = written(own ? { ...properties, ...own } : (properties ?? {}));
    if (children.length === 0) return notes;
    // Where all that follows is a variation, the first branch has no move.
    const main = nextOf({ move: node.move, children, isProof, endsLine });
    const lines = [main, ...children.filter((child) => child !== main)].map((child) =>
      child ? `;${LETTERS[next]}[${lettersOf(child.move, start.size)}]${rest(child, opponent(next))}` : ";",
    );
    return notes + (lines.length > 1 ? lines.map((line) => `\n(${line})`) : lines).join("");
  }

  return `(;${rest(tree, start.first, headerOf(study))})\n`;
}

/**
 * That of the study's file, as far as it still holds.
 * @param {Study} study
 * @returns {Properties}
 */
function headerOf(study) {
  const { start, tree, players, openingPlies, protocol, asOpened } = study;
  const { RU, RE, ...others } = tree.properties ?? {};
  const [line, hasItsRule] = [lineThrough(tree, []), asOpened?.rule === start.rule];
  const rule = start.rule[0].toUpperCase() + start.rule.slice(1).replace("_", " ");
  const { winner, reason = "", text } = resultAt(study, line) ?? { text: "" };
  const result = text ?? (winner ? `${LETTERS[winner]}+${HOW_WON[reason] ?? ""}` : "0");
  const [AB, AW] = SIDES.map((side) => start[side].map((point) => lettersOf(point, start.size)));
  return {
    ...{ FF: ["4"], GM: ["4"], CA: ["UTF-8"], SZ: [String(start.size)] },
    RU: (hasItsRule && RU) || [
      openingPlies > 0 ? `${rule}, ${protocol ? PROTOCOL_NAMES[protocol] : "swap opening"}` : rule,
    ],
    ...{ PB: just(players?.black), PW: just(players?.white) },
    RE: just(result) ?? (asOpened && hasItsRule && isSame(asOpened.line, line) ? RE : undefined),
    ...{ AB, AW, PL: just(hasSetup(start) && LETTERS[start.first]) },
    ...others,
    ...(openingPlies > 0 && { OPLIES: [String(openingPlies)] }),
  };
}
