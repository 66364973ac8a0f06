// How the games in a study's tree ended.

import { isSame, startsWith } from "./tree.js";

/** @import { Study } from "./study.js" */
/** @import { Path } from "./tree.js" */
/** @import { Side } from "../schemas.js" */

/** The ends that the stones do not show. */
export const REASONS = /** @type {const} */ (["resignation", "time", "agreement"]);

/**
 * @typedef {object} Result
 * @property {Path} line
 * @property {Side} [winner]
 * @property {typeof REASONS[number]} [reason]
 * @property {string} [text] As a file has it.
 */

/** @type {(study: Study) => Result[]} The one that its file states. */
function statedResultOf({ asOpened, start, tree }) {
  const [text = ""] = tree.properties?.RE ?? [];
  const [, side, how] = /^([BW])\+\s*([RT]?)/.exec(text.toUpperCase()) ?? [];
  if (asOpened?.rule !== start.rule || !(side || /^(0|draw)$/i.test(text))) return [];
  const winner = side ? (side === "B" ? "black" : "white") : undefined;
  return [{ line: asOpened.line, winner, reason: how === "R" ? "resignation" : how ? "time" : undefined, text }];
}

/** @type {(study: Study) => Result[]} Those that were reached on the page. */
export const ownResultsOf = ({ results = [], match }) =>
  match?.result ? [...results, { ...match.result, line: match.line }] : results;

/** @param {Study} study */
const resultsOf = (study) => [...statedResultOf(study), ...ownResultsOf(study)];

/** @type {(study: Study, line: Path) => Result | undefined} Of the game that ended with this line. */
export const resultAt = (study, line) => resultsOf(study).findLast((result) => isSame(line, result.line));

/** @type {(study: Study, line: Path) => Result | undefined} Moves may have been added after the end. */
export const resultOn = (study, line) =>
  resultAt(study, line) ?? resultsOf(study).findLast((result) => startsWith(line, result.line));

/** @type {(study: Study, result: Result) => Study} */
export const withResult = (study, result) =>
  resultAt(study, result.line) ? study : { ...study, results: [...(study.results ?? []), result] };
