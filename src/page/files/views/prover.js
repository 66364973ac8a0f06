// Asking for a forced win. Its proof becomes a variation, and answers any defence that is tried.

import { movesTo, words } from "../languages/words.js";
import { Query } from "../query.js";
import { opponent } from "../state/points.js";
import { attackAt, continuation, defencesTo, mainLineOf } from "../state/proof.js";
import { enterVariation, positionOf, stonesOf } from "../state/study.js";
import { startsWith } from "../state/tree.js";
import { enable, onPress, reveal, write } from "./dom.js";

/** @import { App } from "../app.js" */
/** @import { Start } from "../state/study.js" */
/** @import { Path } from "../state/tree.js" */
/** @import { Schemas } from "../schemas.js" */
/** @import { Mark } from "./board.js" */

const SOLVING_MS = 4000;
const KINDS = /** @type {const} */ (["vcf", "vct"]);

export class Prover {
  #app;
  /** @type {Query<Schemas["Solution"]>} */
  #solving;
  #answering;
  /** @type {{key: string, kind: Schemas["WinKind"]} | undefined} */
  #question;
  /** @type {{start: Start, path: Path, solution: Schemas["Solution"]} | undefined} The last win that was proved. */
  #proof;
  /** @type {string | undefined} The position after a defence that is still to be answered. */
  #defended;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#solving = new Query(app);
    this.#answering = new Query(app);
    for (const kind of KINDS) {
      onPress(kind, () => {
        this.#question = { key: app.key, kind };
        app.draw();
        reveal("solution");
      });
    }
  }

  /** The moves since the proof's start, if the position shown comes after that. */
  get #moves() {
    const [{ start, path }, proof] = [this.#app.study, this.#proof];
    return proof?.start === start && startsWith(path, proof.path) ? path.slice(proof.path.length) : undefined;
  }

  get #attacks() {
    return this.#proof?.solution.tree ?? [];
  }

  get #taken() {
    return stonesOf(this.#app.study).map(({ point }) => point);
  }

  /** Answers the move that the user has just played, if it is a defence to the proof. */
  answer() {
    const moves = this.#moves;
    if (!moves?.length || moves.length % 2 === 1 || !attackAt(this.#attacks, moves.slice(0, -1))) return;
    this.#defended = this.#app.key;
    this.#app.draw();
  }

  /** @param {boolean} isWanted */
  follow(isWanted) {
    const { key } = this.#app;
    if (this.#question?.key !== key) this.#question = undefined;
    if (this.#defended !== key) this.#defended = undefined;
    const question = isWanted ? this.#question : undefined;
    this.#solving.about(question);
    if (question) this.#solving.run((signal) => this.#solve(question.kind, signal));
    this.#answering.about(this.#defended);
    if (isWanted && this.#defended) this.#answering.run(async () => this.#attack());
  }

  /**
   * @param {Schemas["Score"] | undefined} score The search's, of the position shown.
   * @returns {Mark[]} The defences that the proof lists.
   */
  draw(score) {
    const { mayMove } = this.#app;
    const moves = this.#moves;
    const attack = moves && moves.length % 2 === 1 && mayMove ? attackAt(this.#attacks, moves) : undefined;
    enable({ vcf: mayMove, vct: mayMove });
    write("solution", this.#question ? this.#outcome(score) : moves ? this.#proofInWords(attack !== undefined) : "");
    return attack ? defencesTo(attack, this.#taken).map((point) => ({ point, tone: "defence", isSmall: true })) : [];
  }

  /** @param {Schemas["Score"] | undefined} score */
  #outcome(score) {
    const { value: solution, status } = this.#solving;
    if (!solution) return status === "failed" ? "" : words().solving;
    const { result, kind, to_move } = solution;
    const found = result === "no_win" ? words().disproved(words()[to_move], words().means[kind]) : words().unproved;
    const mate = score?.mate ?? 0;
    const search = mate > 0 ? words().searchWins(movesTo(mate)) : result === "no_win" ? words().otherWins : "";
    return found + words().sentenceGap + search;
  }

  /** @param {boolean} invitesDefence */
  #proofInWords(invitesDefence) {
    if (!this.#proof) return "";
    const [{ to_move, kind, plies, line }, moves] = [this.#proof.solution, this.#moves ?? []];
    // The five is no attack of the tree's.
    const followed = this.#app.mayMove ? moves.slice(0, moves.length - 1 + (moves.length % 2)) : moves.slice(0, -2);
    if (!startsWith(line, moves) && !attackAt(this.#attacks, followed)) return "";
    const proved = words().proved(words()[to_move], words().means[kind], movesTo(plies ?? 0));
    return invitesDefence ? proved + words().sentenceGap + words().tryDefence(words()[opponent(to_move)]) : proved;
  }

  /**
   * @param {Schemas["WinKind"]} kind
   * @param {AbortSignal} signal
   */
  async #solve(kind, signal) {
    const { start, path } = this.#app.study;
    const request = { position: positionOf(start, path), kind, tree: true, search: { time_ms: SOLVING_MS } };
    const solution = await this.#app.client.post("solve", request, signal);
    if (solution.result === "win") {
      this.#proof = { start: this.#app.study.start, path, solution };
      this.#enter(mainLineOf(solution, this.#taken));
    }
    return solution;
  }

  #attack() {
    const [{ facts }, moves] = [this.#app, this.#moves];
    const [five] = facts?.threats[facts.to_move].five ?? [];
    if (moves) this.#enter(five ? [five] : continuation(this.#attacks, moves, this.#taken));
  }

  /** @param {Path} line Is added from the position shown, and its first move played. */
  #enter(line) {
    const { study } = this.#app;
    this.#app.update(enterVariation(study, study.path, line));
    reveal("solution");
  }
}
