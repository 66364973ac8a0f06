// Trying an error again: a move that is played in its place is judged as a review would.

import { keyOf } from "../facts.js";
import { scoreInWords, words } from "../languages/words.js";
import { Query } from "../query.js";
import { PASS } from "../state/points.js";
import { isError } from "../state/reviews.js";
import { positionOf, setUp, stonesOf } from "../state/study.js";

/** @import { App } from "../app.js" */
/** @import { Grade } from "../state/reviews.js" */
/** @import { Path } from "../state/tree.js" */
/** @import { Schemas } from "../schemas.js" */

const JUDGING_MS = 1000;

export class Retry {
  #app;
  /** @type {Query<Schemas["ReviewedMove"]>} */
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
    if (grade && this.#attempt && move !== grade.bestLine[0] && facts) {
      this.#query.run((signal) => this.#judge(before, move, grade, signal));
    }
  }

  /** What is to be said of the move shown, if it is such a try. */
  inWords() {
    const { value, status } = this.#query;
    if (!this.#attempt) return undefined;
    const { move, grade } = this.#attempt;
    if (move === grade.bestLine[0]) return words().tryIsBest(move, scoreInWords(grade.best));
    if (!value) return status === "running" ? words().thinking : undefined;
    const [tried, best] = [value.played, value.best].map(({ score }) => scoreInWords(score));
    return (isError(value) ? words().tryIsWorse : words().tryIsGood)(move, tried, best);
  }

  /**
   * The stones before it go as a setup, so that all the time is this move's.
   * @param {Path} before
   * @param {string} move
   * @param {Grade} grade
   * @param {AbortSignal} signal
   */
  async #judge(before, move, { side }, signal) {
    const { client, study } = this.#app;
    const { start } = setUp(study, stonesOf({ start: study.start, path: before }), side);
    const request = { position: positionOf(start, [move]), search: { time_ms: JUDGING_MS } };
    return (await client.post("review", request, signal)).moves[0];
  }
}
