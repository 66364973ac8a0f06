// A review's turning point, its list of errors and its totals.

import { percent, scoreInBrief, words } from "../languages/words.js";
import { SIDES } from "../state/points.js";
import { isError, kindOf } from "../state/reviews.js";
import { html, part, patch, show, write } from "./dom.js";

/** @import { Grade, Review } from "../state/reviews.js" */

const VERDICTS = /** @type {const} */ (["best", "good", "forced", "inaccuracy", "mistake", "blunder", "missed_win"]);

/**
 * @param {Review} review
 * @param {number} shown
 */
export function drawReport(review, shown) {
  const turning = review.isComplete ? review.grades.find(({ ply }) => ply === review.turningPoint) : undefined;
  show({ "turning-point": turning, "no-turning-point": review.isComplete && !turning });
  write("turning-point", turning ? words().turningPointAt(`${turning.ply}. ${review.line[turning.ply - 1]}`) : "");
  patch(part("summary"), review.isComplete ? summaryRows(review) : []);
  const rows = review.grades
    .filter(isError)
    .map(({ ply, side, verdict, ...scores }) =>
      html(
        "button",
        { value: ply, "aria-current": ply === shown },
        html("span", { class: `dot ${side}` }, `${ply}. ${review.line[ply - 1]}`),
        html("span", { class: `dot ${verdict}` }, words().verdicts[verdict]),
        html("span", {}, `${costInBrief(scores)}${ply === turning?.ply ? " ◆" : ""}`),
      ),
    );
  patch(
    part("errors"),
    rows.map((row) => html("li", {}, row)),
  );
}

/** @param {Pick<Grade, "loss" | "played" | "best">} grade A slower win or a quicker loss costs no win rate. */
function costInBrief({ loss, played, best }) {
  if (percent(loss) !== percent(0)) return `−${percent(loss)}`;
  const [before, after] = [best, played].map((score) => scoreInBrief(score) + (score.mate === null ? "%" : ""));
  return before === after ? "" : `${before} → ${after}`;
}

/** @param {Review} review */
function summaryRows({ grades, accuracy }) {
  const bySide = SIDES.map((side) => grades.filter((grade) => grade.side === side && !grade.inOpening));
  /** @type {(heading: Element, figure: (grades: Grade[]) => string) => Element} */
  const row = (heading, figure) => html("tr", {}, heading, ...bySide.map((own) => html("td", {}, figure(own))));
  /** @param {Grade[]} own */
  const meanLoss = (own) => own.reduce((sum, { loss }) => sum + loss, 0) / Math.max(own.length, 1);
  const accuracies = SIDES.map((side) => html("td", {}, accuracy?.[side]?.toFixed(0) ?? "–"));
  return [
    html("tr", {}, html("td", {}), ...SIDES.map((side) => html("th", { class: `dot ${side}` }, words()[side]))),
    ...(accuracy ? [html("tr", { id: "accuracy" }, html("th", {}, words().accuracy), ...accuracies)] : []),
    ...VERDICTS.map((kind) =>
      row(html("th", { class: `dot ${kind}` }, words().verdicts[kind]), (own) =>
        String(own.filter((grade) => kindOf(grade) === kind).length),
      ),
    ),
    row(html("th", {}, words().meanLoss), (own) => `${(100 * meanLoss(own)).toFixed(1)}%`),
  ];
}
