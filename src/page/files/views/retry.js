// Trying an error again: a move that is played in its place is compared with the best.

import { keyOf } from "../facts.js";
import { scoreInWords, words } from "../languages/words.js";
import { Query } from "../query.js";
import { PASS } from "../state/points.js";
import { isError } from "../state/reviews.js";
import { positionOf } from "../state/study.js";

/** @import { App } from "../app.js" */
/** @import { Grade } from "../state/reviews.js" */
/** @import { Path } from "../state/tree.js" */
/** @import { Schemas } from "../schemas.js" */

const JUDGING_MS = 1000;
/** The loss in win rate from which a review calls a move an error. */
const LEAST_ERROR = 0.05;

export class Retry {
  #app;
  /** @type {Query<{tried: Schemas["Score"], best: Schemas["Score"]}>} */
  #query;
  /** @type {string | undefined} The position before the error that is being tried again. */
  #askedIn;
  /** @type {{move: string, grade: Grade} | undefined} */
  #attempt;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#query = new Query(app);
  }

  get isAskedHere() {
    return this.#askedIn === this.#app.key;
  }

  /** @param {Path | undefined} before */
  ask(before) {
    this.#askedIn = before && keyOf(this.#app.study.start, before);
  }

  /** @param {Grade | undefined} grade Of the move that the one shown replaces. */
  follow(grade) {
    const { study, key, facts } = this.#app;
    const [before, move] = [study.path.slice(0, -1), study.path.at(-1) ?? PASS];
    const isAsked = this.#askedIn === keyOf(study.start, before);
    if (!this.isAskedHere && !(isAsked && grade)) this.#askedIn = undefined;
    const isBetterLine = !isAsked && move === grade?.bestLine[0];
    this.#attempt = grade && isError(grade) && move !== PASS && !isBetterLine ? { move, grade } : undefined;
    this.#query.about(this.#attempt && key);
    const best = grade?.bestLine[0];
    if (this.#attempt && best && move !== best && facts && !facts.foul) {
      this.#query.run((signal) => this.#compare(before, move, best, signal));
    }
  }

  /** What is to be said of the move shown, if it is such a try. */
  inWords() {
    const { value, status } = this.#query;
    if (!this.#attempt) return undefined;
    const { move, grade } = this.#attempt;
    if (move === grade.bestLine[0]) return words().tryIsBest(move, scoreInWords(grade.best));
    if (!value) return status === "running" ? words().thinking : undefined;
    const { tried, best } = value;
    const missesWin = (best.mate ?? 0) > 0 && (tried.mate ?? 0) <= 0;
    const isGood = best.win_rate - tried.win_rate < LEAST_ERROR && !missesWin;
    return (isGood ? words().tryIsGood : words().tryIsWorse)(move, scoreInWords(tried), scoreInWords(best));
  }

  /**
   * @param {Path} before
   * @param {string} move
   * @param {string} bestMove
   * @param {AbortSignal} signal
   */
  async #compare(before, move, bestMove, signal) {
    const { client, study } = this.#app;
    const search = { only: [move, bestMove], lines: 2, time_ms: JUDGING_MS };
    const { lines } = await client.post("analyze", { position: positionOf(study.start, before), search }, signal);
    const [tried, best] = [move, bestMove].map((point) => lines.find((line) => line.move.point === point) ?? lines[0]);
    return { tried: tried.score, best: best.score };
  }
}
