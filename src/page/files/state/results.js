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
 */

/** @type {(study: Study) => Result[]} */
export const resultsOf = ({ results = [], match }) =>
  match?.result ? [...results, { ...match.result, line: match.line }] : results;

/** @type {(study: Study, line: Path) => Result | undefined} Of the game that ended with this line. */
export const resultAt = (study, line) => resultsOf(study).findLast((result) => isSame(line, result.line));

/** @type {(study: Study, line: Path) => Result | undefined} Moves may have been added after the end. */
export const resultOn = (study, line) =>
  resultAt(study, line) ?? resultsOf(study).findLast((result) => startsWith(line, result.line));

/** @type {(study: Study, result: Result) => Study} */
export const withResult = (study, result) =>
  resultAt(study, result.line) ? study : { ...study, results: [...(study.results ?? []), result] };
