// What the rules say of a position, which the server is asked for.

import { Refusal } from "./api.js";
import { positionOf } from "./state/study.js";

/** @import { Client } from "./api.js" */
/** @import { Start } from "./state/study.js" */
/** @import { Path } from "./state/tree.js" */
/** @import { Schemas } from "./schemas.js" */

const MOST_KEPT = 1000;

/**
 * For a line that goes on past the game's end, they are those of the end, and have fewer `moves`.
 * @typedef {Schemas["Inspection"] & {foul?: Schemas["ForbiddenPoint"]}} Facts
 */

/** @type {(start: Start, moves: Path) => string} */
export const keyOf = (start, moves) => JSON.stringify(positionOf(start, moves));

/**
 * The points on which the side to move may not play. Under Renju the reply has Black's at any turn.
 * @param {Facts} facts
 */
export const forbiddenNow = ({ status, rule, to_move, forbidden }) =>
  status !== "ongoing" || (rule === "renju" && to_move === "white") ? [] : forbidden;

export class Inspector {
  #client;
  /** @type {Map<string, Facts>} The oldest first. */
  #known = new Map();

  /** @param {Client} client */
  constructor(client) {
    this.#client = client;
  }

  /**
   * @param {Start} start
   * @param {Path} moves
   */
  known(start, moves) {
    return this.#known.get(keyOf(start, moves));
  }

  /**
   * @param {Start} start
   * @param {Path} moves
   * @param {AbortSignal} signal
   * @returns {Promise<Facts>}
   */
  async inspect(start, moves, signal) {
    const facts = this.known(start, moves) ?? (await this.#ask(start, moves, signal));
    this.#known.set(keyOf(start, moves), facts);
    if (this.#known.size > MOST_KEPT) this.#known.delete([...this.#known.keys()][0]);
    return facts;
  }

  /**
   * @param {Start} start
   * @param {Path} moves
   * @param {AbortSignal} signal
   * @returns {Promise<Facts>}
   */
  async #ask(start, moves, signal) {
    try {
      const facts = await this.#client.post("inspect", { position: positionOf(start, moves) }, signal);
      if (facts.status !== "won" || facts.winning_line.length > 0) return facts;
      const before = await this.inspect(start, moves.slice(0, -1), signal);
      return { ...facts, foul: before.forbidden.find(({ point }) => point === moves.at(-1)) };
    } catch (error) {
      // The tree's moves are all on empty points, so one that is refused comes after the end.
      const [, ply] = (error instanceof Refusal && /^\/position\/moves\/(\d+)$/.exec(error.pointer)) || [];
      if (!ply) throw error;
      return this.inspect(start, moves.slice(0, Number(ply)), signal);
    }
  }
}
