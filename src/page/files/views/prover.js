// Asking for a forced win. Its proof becomes a variation, and answers any defence that is tried.

import { forbiddenNow } from "../facts.js";
import { movesTo, words } from "../languages/words.js";
import { Query } from "../query.js";
import { opponent, PASS } from "../state/points.js";
import { attackAt, continuation, defencesTo, enterProof, mainLineOf } from "../state/proof.js";
import { isSameStart, nodeOf, positionOf, stoneAt, stonesOf } from "../state/study.js";
import { find, startsWith } from "../state/tree.js";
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
    return proof && isSameStart(proof.start, start) && startsWith(path, proof.path)
      ? path.slice(proof.path.length)
      : undefined;
  }

  get #attacks() {
    return this.#proof?.solution.tree ?? [];
  }

  get #taken() {
    return stonesOf(this.#app.study).map(({ point }) => point);
  }

  /** The attack that the position shown has to meet, if it is in the proof. */
  get #attack() {
    const moves = this.#moves;
    return moves && moves.length % 2 === 1 && this.#app.mayMove ? attackAt(this.#attacks, moves) : undefined;
  }

  get invitesDefence() {
    return this.#attack !== undefined;
  }

  /** @param {string} move It is played, and then answered. */
  defend(move) {
    const app = this.#app;
    if (stoneAt(app.study, move) || !app.allows(move)) return;
    app.update(enterProof(app.study, [move]));
    this.#defended = app.key;
    app.draw();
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
    if (isWanted && this.#defended) this.#answering.run((signal) => this.#answer(signal));
  }

  /**
   * @param {Schemas["Score"] | undefined} score The search's, of the position shown.
   * @returns {Mark[]} The defences that the proof lists.
   */
  draw(score) {
    const { mayMove } = this.#app;
    const [moves, attack] = [this.#moves, this.#attack];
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
    if (solution.result !== "win") return solution;
    this.#proof = { start, path, solution };
    const line = await this.#playedOut(mainLineOf(solution, this.#taken), signal);
    this.#app.update(enterProof(this.#app.study, line));
    reveal("solution");
    return solution;
  }

  /** @param {AbortSignal} signal */
  async #answer(signal) {
    const line = await this.#playedOut([], signal);
    if (line.length > 0) this.#app.amend(enterProof(this.#app.study, line));
    reveal("solution");
  }

  /**
   * Takes moves from the position shown, where the attacker is to move, on to the five. A proof lists no five, and no
   * defence where none helps, so those come from the threats on the board.
   * @param {Path} line
   * @param {AbortSignal} signal
   * @returns {Promise<Path>}
   */
  async #playedOut(line, signal) {
    const { study, inspector } = this.#app;
    const facts = await inspector.inspect(study.start, [...study.path, ...line], signal);
    signal.throwIfAborted();
    if (facts.status !== "ongoing") return line;
    const isDefence = line.length % 2 === 1;
    const fives = facts.threats[isDefence ? opponent(facts.to_move) : facts.to_move].five;
    const five = fives.find((point) => !forbiddenNow(facts).some((foul) => foul.point === point));
    const [moves, taken] = [
      [...(this.#moves ?? []), ...line],
      [...this.#taken, ...line],
    ];
    const attacks = () => continuation(this.#attacks, moves, taken, find(nodeOf(study), line));
    const more = five ? [five] : isDefence ? [PASS] : attacks();
    return more.length > 0 ? this.#playedOut([...line, ...more], signal) : line;
  }
}
