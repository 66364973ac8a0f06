// Solving the puzzles of a reviewed game on the board.

import { keyOf } from "../facts.js";
import { movesTo, words } from "../languages/words.js";
import { Query } from "../query.js";
import { enterProof } from "../state/proof.js";
import { goTo, positionOf, step, stoneAt } from "../state/study.js";
import { enable, html, onPress, part, patch, reveal, show, valueAt, write } from "./dom.js";

/** @import { App } from "../app.js" */
/** @import { Path } from "../state/tree.js" */
/** @import { Schemas } from "../schemas.js" */
/** @import { Showing } from "./stage.js" */

const FINDING_MS = 10_000;
const CHECKING_MS = 1000;

/**
 * @typedef {object} Attempt
 * @property {number} index The puzzle's.
 * @property {string} key The position that it has reached. It ends when another is shown.
 * @property {Path} line What is left of the solution.
 * @property {string[][]} [alternatives] For each move of the solver's in that, if it is the puzzle's own line.
 * @property {string} [tried] A move that the server is asked about.
 * @property {string} [wrong]
 */

export class Puzzles {
  #app;
  /** @type {Query<Schemas["Puzzle"][]>} */
  #finding;
  #checking;
  /** @type {Path} The reviewed game. */
  #game = [];
  /** @type {Set<Schemas["Puzzle"]>} */
  #solved = new Set();
  /** @type {Attempt | undefined} */
  #attempt;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#finding = new Query(app, { isOneOff: true });
    this.#checking = new Query(app);
    onPress("find-puzzles", () => {
      this.#finding.reset();
      this.#finding.run((signal) => this.#find(signal));
      app.draw();
    });
    onPress("next-puzzle", () => this.#begin((this.#attempt?.index ?? 0) + 1));
    onPress("show-solution", () => this.#leave(this.#attempt?.line));
    onPress("leave-puzzle", () => this.#leave());
    part("puzzles").addEventListener("click", (event) => valueAt(event) && this.#begin(Number(valueAt(event))));
  }

  get #puzzles() {
    return this.#finding.value ?? [];
  }

  get isBeingSolved() {
    return this.#attempt !== undefined;
  }

  /** @param {Path} game */
  follow(game) {
    const { study, key, mode } = this.#app;
    const isKept = mode === "review" && this.#attempt?.key === key && game.length > 0;
    if (!isKept) [this.#attempt, this.#game] = [undefined, game];
    this.#finding.about(keyOf(study.start, this.#game));
    const attempt = this.#attempt;
    this.#checking.about(attempt);
    if (attempt?.tried) this.#checking.run((signal) => this.#check(attempt, signal));
    // The game's own moves would give the answer away.
    part("moves").classList.toggle("veiled", Boolean(attempt?.line.length));
  }

  /** @param {string} point */
  pick(point) {
    const [app, attempt] = [this.#app, this.#attempt];
    if (!attempt?.line.length || stoneAt(app.study, point) || !app.allows(point)) return;
    const { line, alternatives } = attempt;
    if (point === line[0]) return this.#play({ ...attempt, alternatives: alternatives?.slice(1) });
    const mayWin = alternatives?.[0].includes(point) ?? true;
    this.#attempt = { ...attempt, tried: mayWin ? point : undefined, wrong: mayWin ? undefined : point };
    app.draw();
  }

  /** @returns {Showing | undefined} What the board shows, if a puzzle is being solved. */
  draw() {
    const [{ value: puzzles, status }, attempt] = [this.#finding, this.#attempt];
    show({ "find-puzzles": !puzzles, "no-puzzles": puzzles?.length === 0, puzzle: attempt, judgement: !attempt });
    enable({ "find-puzzles": status !== "running" });
    write("find-puzzles", status === "running" ? words().solving : words().findPuzzles);
    patch(
      part("puzzles"),
      this.#puzzles.map((puzzle, index) => this.#row(puzzle, index)),
    );
    if (!attempt) return undefined;

    const { index, line, wrong } = attempt;
    const { side, kind } = this.#puzzles[index];
    enable({ "show-solution": line.length > 0, "next-puzzle": index + 1 < this.#puzzles.length });
    const task = words().puzzleTask(words()[side], words().means[kind], movesTo(line.length));
    const comment = wrong ? words().puzzleWrong(wrong) : attempt.tried ? words().thinking : "";
    write("task", line.length > 0 ? [comment, task].filter(Boolean).join(words().sentenceGap) : words().puzzleSolved);
    const marks = wrong ? [{ point: wrong, tone: /** @type {const} */ ("blunder"), label: "×" }] : [];
    return { hand: line.length > 0 ? side : undefined, marks, hidesTree: true };
  }

  /**
   * @param {Schemas["Puzzle"]} puzzle
   * @param {number} index
   */
  #row(puzzle, index) {
    const { ply, side, plies, difficulty } = puzzle;
    const cells = [
      html("span", { class: `dot ${side}` }, `${ply + 1}.`),
      html("span", {}, words().winIn(movesTo(plies)) + (this.#solved.has(puzzle) ? " ✓" : "")),
      html("span", {}, words().difficulty(difficulty)),
    ];
    return html("li", {}, html("button", { value: index, "aria-current": index === this.#attempt?.index }, ...cells));
  }

  /** @param {AbortSignal} signal */
  async #find(signal) {
    const { client, study, key } = this.#app;
    const request = { position: positionOf(study.start, this.#game), search: { time_ms: FINDING_MS } };
    const { puzzles } = await client.post("puzzles", request, signal);
    this.#finding.value = puzzles;
    if (puzzles.length > 0 && this.#app.key === key && this.#app.mode === "review") this.#begin(0);
    return puzzles;
  }

  /** @param {number} index */
  #begin(index) {
    const [app, { ply, line, alternatives }] = [this.#app, this.#puzzles[index]];
    const study = goTo(app.study, this.#game.slice(0, ply));
    this.#attempt = { index, key: keyOf(study.start, study.path), line, alternatives };
    app.update(study);
    reveal("puzzle");
  }

  /** @param {Attempt} attempt Its next move is played, and the defence to that. */
  #play({ index, line, alternatives }) {
    const [app, moves] = [this.#app, line.slice(0, 2)];
    const study = step(enterProof(app.study, moves), moves.length - 1);
    this.#attempt = { index, key: keyOf(study.start, study.path), line: line.slice(2), alternatives };
    if (line.length === 1) this.#solved.add(this.#puzzles[index]);
    app.update(study);
  }

  /**
   * Another move that wins as soon needs a line of its own.
   * @param {Attempt} attempt
   * @param {AbortSignal} signal
   */
  async #check({ tried = "", ...attempt }, signal) {
    const { client, study } = this.#app;
    const search = { only: [tried], max_plies: attempt.line.length, time_ms: CHECKING_MS };
    const request = { position: positionOf(study.start, study.path), kind: this.#puzzles[attempt.index].kind, search };
    const { result, line } = await client.post("solve", request, signal);
    if (result === "win") this.#play({ ...attempt, line, alternatives: undefined });
    else this.#attempt = { ...attempt, wrong: tried };
  }

  /** @param {Path} [solution] To step through. Without one, the game is shown again. */
  #leave(solution) {
    const [{ study }, { ply }] = [this.#app, this.#puzzles[this.#attempt?.index ?? 0]];
    this.#attempt = undefined;
    this.#app.update(solution ? enterProof(study, solution) : goTo(study, this.#game.slice(0, ply + 1)));
  }
}
