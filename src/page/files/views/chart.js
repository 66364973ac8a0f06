// Black's win rate over a reviewed line.

import { blackWinRate, isError } from "../state/reviews.js";
import { byId, patch, range, svg, within } from "./dom.js";

/** @import { Grade, Review } from "../state/reviews.js" */

const MARGIN = 8;

export class Chart {
  #element = byId("chart", SVGSVGElement);
  #plies = 1;

  /** @param {(ply: number) => void} onPick */
  constructor(onPick) {
    this.#element.addEventListener("click", (event) => {
      const share =
        (within(this.#element, event).x - MARGIN) / (this.#element.getBoundingClientRect().width - 2 * MARGIN);
      onPick(Math.max(0, Math.round(share * this.#plies)));
    });
  }

  /**
   * @param {Review} review
   * @param {number} shown
   */
  draw({ line, grades, isComplete, turningPoint }, shown) {
    this.#plies = line.length;
    const { width, height } = this.#element.getBoundingClientRect();
    /** @param {number} ply */
    const x = (ply) => MARGIN + ((width - 2 * MARGIN) * ply) / line.length;
    /** @param {number} winRate */
    const y = (winRate) => height - MARGIN - (height - 2 * MARGIN) * winRate;
    /** @param {Grade} grade */
    const placeOf = ({ ply, played, side }) => ({ cx: x(ply), cy: y(blackWinRate(played, side)) });
    /** @param {number} ply Where its part of the chart ends. The first and the last take in the margins. */
    const edge = (ply) => (ply === 0 ? 0 : ply === line.length ? width : x(ply));

    const byPly = new Map(grades.map((grade) => [grade.ply, grade]));
    const areas = grades.map((grade) => {
      const [{ ply, best, side }, before, { cx, cy }] = [grade, byPly.get(grade.ply - 1), placeOf(grade)];
      const from = before ? placeOf(before).cy : y(blackWinRate(best, side));
      return `M${edge(ply - 1)} ${height}V${from}H${x(ply - 1)}L${cx} ${cy}H${edge(ply)}V${height}z`;
    });
    // A pass has no grade, and a review that was stopped lacks others.
    const gaps = range(1, line.length)
      .filter((ply) => !byPly.has(ply))
      .map((ply) => `M${edge(ply - 1)} 0H${edge(ply)}V${height}H${edge(ply - 1)}z`);
    const turning = isComplete && turningPoint ? byPly.get(turningPoint) : undefined;
    patch(this.#element, [
      svg("path", { class: "share", d: areas.join("") }),
      ...(gaps.length > 0 ? [svg("path", { class: "gap", d: gaps.join("") })] : []),
      svg("path", { class: "level", d: `M0 ${y(0.5)}H${width}` }),
      svg("path", { class: "now", d: `M${x(shown)} 0V${height}` }),
      ...(turning ? [svg("path", { class: "turning", d: diamond(placeOf(turning)) })] : []),
      ...grades.filter(isError).map((grade) => svg("circle", { class: grade.verdict, r: 4, ...placeOf(grade) })),
    ]);
  }
}

/** @param {{cx: number, cy: number}} centre */
const diamond = ({ cx, cy }) => `M${cx} ${cy - 10}l10 10-10 10-10-10z`;
