// The Review tab: the grades of a line's moves, and learning from its errors.

import { moveInWords, scoreInWords, words } from "../languages/words.js";
import { Query } from "../query.js";
import { beginReview, blackWinRate, isError, kindOf, reviewOf, withGrades } from "../state/reviews.js";
import { enterVariation, goTo, isSameStart, lineOf, positionOf, stoneAt, toMove } from "../state/study.js";
import { isSame, shared, startsWith } from "../state/tree.js";
import { Chart } from "./chart.js";
import { byId, enable, onPress, part, reveal, show, valueAt, write } from "./dom.js";
import { Puzzles } from "./puzzles.js";
import { drawReport } from "./report.js";
import { Retry } from "./retry.js";

/** @import { App } from "../app.js" */
/** @import { Grade, Review } from "../state/reviews.js" */
/** @import { Start } from "../state/study.js" */
/** @import { Path } from "../state/tree.js" */
/** @import { Mark } from "./board.js" */
/** @import { Panel, Showing } from "./stage.js" */

const MOVE_MS = 300;
const LONGEST_REVIEW_MS = 20_000;

/** @implements {Panel} */
export class ReviewPanel {
  #app;
  #chart;
  #retry;
  #puzzles;
  #query;
  /** @type {{id: number, start: Start, line: Path} | undefined} What is being reviewed. */
  #job;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#query = new Query(app, { isOneOff: true });
    this.#retry = new Retry(app);
    this.#puzzles = new Puzzles(app);
    this.#chart = new Chart((ply) => this.#goTo(ply));
    onPress("start-review", () => (this.#isRunning ? this.#stop() : this.start()));
    onPress("turning-point", () => this.#goTo(reviewOf(app.study)?.turningPoint));
    onPress("better-line", () => this.#fromBeforeError(true));
    onPress("try-again", () => this.#fromBeforeError(false));
    onPress("to-game", () => this.#goTo(this.#place().ply));
    part("errors").addEventListener("click", (event) => valueAt(event) && this.#goTo(Number(valueAt(event))));
  }

  get #isRunning() {
    return this.#query.status === "running";
  }

  start() {
    const { study } = this.#app;
    this.#job = { id: study.id, start: study.start, line: lineOf(study) };
    this.#app.draw();
  }

  /** A review goes on in any tab, and stops when its study is put away. */
  follow() {
    const { id, start } = this.#app.study;
    if (this.#job?.id !== id || !isSameStart(this.#job.start, start)) this.#job = undefined;
    const job = this.#job;
    this.#query.about(job);
    if (job) this.#query.run((signal) => this.#review(job, signal));
    const { review, grade, depth } = this.#place();
    this.#puzzles.follow(review?.line ?? []);
    this.#retry.follow(this.#app.mode === "review" && depth === 1 && !this.#puzzles.isBeingSolved ? grade : undefined);
  }

  /** @param {string} point */
  pick(point) {
    if (this.#puzzles.isBeingSolved) return this.#puzzles.pick(point);
    const [app, stone] = [this.#app, stoneAt(this.#app.study, point)];
    if (stone?.number) app.update(goTo(app.study, app.study.path.slice(0, stone.number)));
    else app.play(point);
    reveal("judgement");
  }

  /** @returns {Showing} */
  draw() {
    const { study, mayMove } = this.#app;
    const { review, grade, ply, depth } = this.#place();
    const hand = mayMove ? toMove(study) : undefined;
    this.#drawProgress(review);
    show({ report: review });
    if (!review) return { hand };

    this.#chart.draw(review, ply);
    drawReport(review, ply);
    const puzzle = this.#puzzles.draw();
    if (puzzle) return puzzle;
    const isRetried = depth === 0 && this.#retry.isAskedHere;
    const hasError = grade !== undefined && isError(grade);
    enable({ "better-line": hasError, "try-again": hasError, "to-game": depth > 0 || isRetried });
    if (isRetried && grade) {
      write("verdict", words().findBetter(words()[grade.side], review.line[ply - 1]));
      return { hand, marks: [{ point: review.line[ply - 1], tone: grade.verdict, label: "?" }] };
    }
    if (depth > 0) {
      write("verdict", this.#retry.inWords() ?? this.#variationInWords(review, ply, grade));
      return { hand };
    }
    write("verdict", grade ? gradeInWords(grade, review) : ply > 0 ? words().notJudged : words().chartHelp);
    if (!grade) return { hand };
    /** @type {Mark[]} */
    const marks = [{ point: review.line[ply - 1], tone: grade.verdict }];
    if (hasError) marks.push({ point: grade.bestLine[0], tone: "best" });
    return { hand, marks, blackWinRate: blackWinRate(grade.played, grade.side) };
  }

  /**
   * The reviewed move that the position shown is about: itself, the one that is being tried again, or
   * the one that a variation replaces. `depth` is how far into that variation it is.
   */
  #place() {
    const { study } = this.#app;
    const review = reviewOf(study);
    const fork = shared(study.path, review?.line ?? []);
    const depth = study.path.length - fork;
    const ply = Math.min(depth > 0 || this.#retry.isAskedHere ? fork + 1 : fork, review?.line.length ?? 0);
    const isPastEnd = depth > 0 && ply === fork;
    return { review, ply, depth, grade: isPastEnd ? undefined : review?.grades.find((grade) => grade.ply === ply) };
  }

  /** @param {number | undefined} ply */
  #goTo(ply) {
    const { study } = this.#app;
    this.#retry.ask(undefined);
    this.#app.update(goTo(study, reviewOf(study)?.line.slice(0, ply) ?? study.path));
    reveal("judgement");
  }

  /** @param {boolean} showsBetterLine */
  #fromBeforeError(showsBetterLine) {
    const [{ study }, { review, grade }] = [this.#app, this.#place()];
    if (!review || !grade) return;
    const before = review.line.slice(0, grade.ply - 1);
    this.#retry.ask(showsBetterLine ? undefined : before);

    this.#app.update(showsBetterLine ? enterVariation(study, before, grade.bestLine) : goTo(study, before));
  }

  #stop() {
    this.#job = undefined;
    this.#app.draw();
  }

  /**
   * @param {{start: Start, line: Path}} job
   * @param {AbortSignal} signal
   */
  async #review({ start, line: whole }, signal) {
    const app = this.#app;
    const { tree, path, openingPlies } = app.study;
    // The line may go on past the game's end.
    const { moves: line } = await app.inspector.inspect(start, whole, signal);
    signal.throwIfAborted();
    app.amend(beginReview(app.study, line));
    const search = { time_ms: Math.max(MOVE_MS, Math.min(MOVE_MS * line.length, LONGEST_REVIEW_MS)) };
    const request = { position: positionOf(start, line), search, opening_plies: Math.min(openingPlies, line.length) };
    const result = await app.client.stream("review", request, signal, (move) =>
      app.amend(withGrades(app.study, [move])),
    );

    const turningPoint = result.turning_point ?? undefined;
    // A server that is stopping ends a review early.
    const isComplete = result.stats.stopped_by !== "shutdown";
    const accuracy = { black: result.summary.black.accuracy, white: result.summary.white.accuracy };
    app.amend(withGrades(app.study, result.moves, { isComplete, turningPoint, accuracy }));
    // The rest of a comment that is being typed would go to another move.
    const isUntouched = app.study.path === path && app.study.tree === tree;
    if (turningPoint && app.mode === "review" && isUntouched) this.#goTo(turningPoint);
  }

  /** @param {Review | undefined} review */
  #drawProgress(review) {
    const [line, isRunning] = [lineOf(this.#app.study), this.#isRunning];
    const { inspector, study } = this.#app;
    const isCovered = review && startsWith(review.line, inspector.known(study.start, line)?.moves ?? line);
    const [done, all] = [review?.grades.length ?? 0, review?.line.length ?? line.length];
    const progress = byId("progress", HTMLProgressElement);
    [progress.max, progress.value] = [Math.max(all, 1), done];
    const isUnfinished = review && !review.isComplete && !isRunning;
    const label = isUnfinished && isCovered ? words().finishReview : review ? words().reviewLine : words().startReview;
    write("start-review", isRunning ? words().stop : label);
    write("unfinished", isUnfinished ? words().unfinished(done, all) : "");
    enable({ "start-review": line.length > 0 || isRunning });
    show({ progress: isRunning, reviewing: isRunning || !review?.isComplete || !isCovered, "review-help": !review });
    // Under a finished report it is an afterthought, and must not push the report about.
    part("reviewing").classList.toggle("last", Boolean(review?.isComplete) && !isRunning);
  }

  /**
   * @param {Review} review
   * @param {number} ply
   * @param {Grade | undefined} grade
   */
  #variationInWords({ line }, ply, grade) {
    const tried = this.#app.study.path.slice(ply - 1);
    const move = `${ply}. ${moveInWords(line[ply - 1])}`;
    const isBetterLine = grade && isError(grade) && isSame(grade.bestLine.slice(0, tried.length), tried);
    return isBetterLine ? words().inBetterLine(move, scoreInWords(grade.best)) : words().inVariation;
  }
}

/**
 * @param {Grade} grade
 * @param {Review} review
 */
function gradeInWords(grade, { line, turningPoint }) {
  const { ply, side, played, best, bestLine, inOpening } = grade;
  const name = inOpening ? words().inOpening : words().verdicts[kindOf(grade)];
  const sentences = [words().judged(ply, words()[side], line[ply - 1], name, scoreInWords(played))];
  if (bestLine[0] !== line[ply - 1]) sentences.push(words().better(bestLine[0], scoreInWords(best)));
  if (ply === turningPoint) sentences.push(words().turningPoint);
  return sentences.join(words().sentenceGap);
}
