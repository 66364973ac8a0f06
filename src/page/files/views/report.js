// A review's turning point, its list of errors and its totals.

import { percent, words } from "../languages/words.js";
import { SIDES } from "../state/points.js";
import { isError } from "../state/reviews.js";
import { html, part, patch, show, write } from "./dom.js";

/** @import { Grade, Review } from "../state/reviews.js" */

const VERDICTS = /** @type {const} */ (["best", "good", "inaccuracy", "mistake", "blunder", "missed_win"]);

/**
 * @param {Review} review
 * @param {number} shown
 */
export function drawReport(review, shown) {
  const turning = review.isComplete ? review.grades.find(({ ply }) => ply === review.turningPoint) : undefined;
  show({ "turning-point": turning });
  write("turning-point", turning ? words().turningPointAt(`${turning.ply}. ${review.line[turning.ply - 1]}`) : "");
  patch(part("summary"), review.isComplete ? summaryRows(review.grades) : []);
  const rows = review.grades
    .filter(isError)
    .map(({ ply, side, verdict, loss }) =>
      html(
        "button",
        { value: ply, "aria-current": ply === shown },
        html("span", { class: `dot ${side}` }, `${ply}. ${review.line[ply - 1]}`),
        html("span", { class: `dot ${verdict}` }, words().verdicts[verdict]),
        html("span", {}, `−${percent(loss)}${ply === turning?.ply ? " ◆" : ""}`),
      ),
    );
  patch(
    part("errors"),
    rows.map((row) => html("li", {}, row)),
  );
}

/** @param {Grade[]} grades */
function summaryRows(grades) {
  const bySide = SIDES.map((side) => grades.filter((grade) => grade.side === side && !grade.inOpening));
  /** @type {(heading: Element, figure: (grades: Grade[]) => string) => Element} */
  const row = (heading, figure) => html("tr", {}, heading, ...bySide.map((own) => html("td", {}, figure(own))));
  /** @param {Grade[]} own */
  const meanLoss = (own) => own.reduce((sum, { loss }) => sum + loss, 0) / Math.max(own.length, 1);
  return [
    html("tr", {}, html("td", {}), ...SIDES.map((side) => html("th", { class: `dot ${side}` }, words()[side]))),
    ...VERDICTS.map((kind) =>
      row(html("th", { class: `dot ${kind}` }, words().verdicts[kind]), (own) =>
        String(own.filter(({ verdict }) => verdict === kind).length),
      ),
    ),
    row(html("th", {}, words().meanLoss), (own) => `${(100 * meanLoss(own)).toFixed(1)}%`),
  ];
}
