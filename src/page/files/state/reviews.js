// Reviews, which belong to the lines that they judged.

import { lineOf } from "./study.js";
import { clip, nodesOn, shared, startsWith } from "./tree.js";

/** @import { Study } from "./study.js" */
/** @import { Path, Tree } from "./tree.js" */
/** @import { Schemas, Side } from "../schemas.js" */

/**
 * @typedef {Pick<Schemas["Score"], "win_rate" | "mate">} Worth
 *
 * @typedef {object} Grade Of one move. The scores are the mover's.
 * @property {number} ply
 * @property {Side} side
 * @property {Schemas["Verdict"]} verdict
 * @property {number} loss
 * @property {Worth} played
 * @property {Worth} best
 * @property {Path} bestLine From before the move.
 * @property {boolean} inOpening
 * @property {boolean} [isForced]
 *
 * @typedef {object} Review
 * @property {Path} line
 * @property {Grade[]} grades In the order of play.
 * @property {boolean} isComplete
 * @property {number} [turningPoint]
 * @property {Record<Side, number | null>} [accuracy]
 */

/** @param {Pick<Grade, "verdict">} grade */
export const isError = ({ verdict }) => verdict !== "best" && verdict !== "good";

/** @param {Grade} grade A block that had to be played earns no praise. */
export const kindOf = (grade) => (grade.isForced && !isError(grade) ? "forced" : grade.verdict);

/** @param {Grade} grade Whether it can be a turning point. */
const isGrave = (grade) => isError(grade) && grade.verdict !== "inaccuracy";

/** @type {(score: Worth, side: Side) => number} */
export const blackWinRate = ({ win_rate }, side) => (side === "black" ? win_rate : 1 - win_rate);

/** @type {(move: Schemas["ReviewedMove"]) => Grade} */
function gradeOf({ ply, side, verdict, loss, played, best, in_opening, forced }) {
  /** @param {Schemas["Line"]} line */
  const worth = ({ score: { win_rate, mate } }) => ({ win_rate, mate });
  return {
    ply,
    side,
    verdict,
    loss,
    played: worth(played),
    best: worth(best),
    bestLine: best.pv,
    inOpening: in_opening,
    isForced: forced,
  };
}

/**
 * The review that goes furthest along the line shown, without its moves that have been deleted.
 * @param {Study} study
 * @returns {Review | undefined}
 */
export function reviewOf(study) {
  const shown = lineOf(study);
  const review = study.reviews.toSorted((a, b) => shared(a.line, shown) - shared(b.line, shown)).at(-1);
  const line = clip(study.tree, review?.line ?? []);
  if (!review || line.length === 0) return undefined;
  // A later review of another line may have judged the turning point otherwise.
  const grades = gradesOn(study, line);
  const grave = grades.filter(isGrave).sort((a, b) => b.loss - a.loss);
  const turning = grave.find(({ ply }) => ply === review.turningPoint) ?? grave.at(0);
  const accuracy = line.length === review.line.length ? review.accuracy : undefined;
  return { ...review, line, grades, turningPoint: turning?.ply, accuracy };
}

/**
 * A move has one grade: that of the last review of any line through it.
 * @param {Study} study
 * @param {Path} line
 */
function gradesOn({ reviews }, line) {
  return latestOf(reviews.flatMap((review) => review.grades.filter(({ ply }) => ply <= shared(review.line, line))));
}

/**
 * Begins a line's review with the grades that its moves have already.
 * @param {Study} study
 * @param {Path} line
 * @returns {Study}
 */
export function beginReview(study, line) {
  const others = study.reviews.filter((review) => !startsWith(line, review.line));
  return { ...study, reviews: [...others, { line, grades: gradesOn(study, line), isComplete: false }] };
}

/**
 * Adds to the review that was last begun.
 * @param {Study} study
 * @param {Schemas["ReviewedMove"][]} moves
 * @param {Partial<Review>} changes
 * @returns {Study}
 */
export function withGrades(study, moves, changes = {}) {
  const review = study.reviews[study.reviews.length - 1];
  const grades = latestOf([...review.grades, ...moves.map(gradeOf)]);
  return { ...study, reviews: study.reviews.with(-1, { ...review, ...changes, grades }) };
}

/** @param {Grade[]} grades */
const latestOf = (grades) => [...new Map(grades.map((it) => [it.ply, it])).values()].sort((a, b) => a.ply - b.ply);

/**
 * @param {Study} study
 * @returns {Map<Tree, Grade>}
 */
export function gradesByNode({ tree, reviews }) {
  return new Map(
    reviews.flatMap(({ line, grades }) => {
      const nodes = nodesOn(tree, line);
      return grades.filter(({ ply }) => nodes[ply]).map((grade) => /** @type {const} */ ([nodes[grade.ply], grade]));
    }),
  );
}
