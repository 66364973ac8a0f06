// A game and the place in it that is shown. The rules are the server's to know.

/** @import { Schemas, Side } from "./schemas.js" */

/**
 * @typedef {object} Stone
 * @property {string} point
 * @property {Side} side
 * @property {number} [number] Setup stones have none.
 */

/**
 * @param {Side} side
 * @param {number} plies
 * @returns {Side} Whose turn it is so many plies later.
 */
export const after = (side, plies) => (plies % 2 === 0 ? side : side === "black" ? "white" : "black");

/**
 * @param {{x: number, y: number}} at From 0 at the top left.
 * @param {number} size
 */
export const nameOf = ({ x, y }, size) => String.fromCharCode(97 + x) + (size - y);

/**
 * @param {string} point
 * @param {number} size
 */
export const placeOf = (point, size) => ({ x: point.charCodeAt(0) - 97, y: size - Number(point.slice(1)) });

/** Never changed: each method gives another game. */
export class Game {
  /** @type {Schemas["Rule"]} */
  rule = "freestyle";
  size = 15;
  /** @type {Stone[]} */
  setup = [];
  /** @type {Side} Who goes on from the setup. */
  first = "black";
  /** @type {string[]} */
  moves = [];
  /** How many of the moves are shown. */
  ply = 0;

  /** @param {Schemas["Inspection"]} facts */
  static of(facts) {
    const { rule, size, moves } = facts;
    /** @param {Side} side */
    const setUp = (side) => facts[side].filter((point) => !moves.includes(point)).map((point) => ({ point, side }));
    const [setup, first] = [[...setUp("black"), ...setUp("white")], after(facts.to_move, moves.length)];
    return new Game().with({ rule, size, setup, first, moves, ply: moves.length });
  }

  /**
   * @param {Partial<Game>} changes
   * @returns {Game}
   */
  with(changes) {
    return Object.assign(new Game(), this, changes);
  }

  get toMove() {
    return after(this.first, this.ply);
  }

  get isAtEnd() {
    return this.ply === this.moves.length;
  }

  /** @returns {Stone[]} */
  get stones() {
    const shown = this.moves.slice(0, this.ply);
    return [...this.setup, ...shown.map((point, i) => ({ point, side: after(this.first, i), number: i + 1 }))];
  }

  /** What is shown, as a request takes it. */
  get position() {
    /** @param {Side} side */
    const of = (side) => this.setup.filter((stone) => stone.side === side).map((stone) => stone.point);
    const { rule, size, moves, ply } = this;
    return { rule, size, black: of("black"), white: of("white"), moves: moves.slice(0, ply), to_move: this.toMove };
  }

  /** @param {string} point */
  stoneAt(point) {
    return this.stones.find((stone) => stone.point === point);
  }

  /** @param {number} ply */
  at(ply) {
    return this.with({ ply: Math.max(0, Math.min(ply, this.moves.length)) });
  }

  atEnd() {
    return this.at(this.moves.length);
  }

  /**
   * With these moves in place of those not yet shown.
   * @param {string[]} line
   */
  followedBy(line) {
    return this.with({ moves: [...this.moves.slice(0, this.ply), ...line] });
  }

  /** @param {string} point */
  play(point) {
    return (this.moves[this.ply] === point ? this : this.followedBy([point])).at(this.ply + 1);
  }

  /**
   * With these stones as its setup, and no moves.
   * @param {Stone[]} stones
   * @param {Side} toMove
   */
  setUp(stones, toMove) {
    const setup = stones.map(({ point, side }) => ({ point, side }));
    return this.with({ setup, first: setup.length > 0 ? toMove : "black", moves: [], ply: 0 });
  }

  emptied() {
    return this.setUp([], "black");
  }

  /**
   * Whether it has the other's rule, setup and every move.
   * @param {Game} other
   */
  contains(other) {
    const ours = this.at(other.moves.length).position;
    return JSON.stringify(ours) === JSON.stringify(other.atEnd().position);
  }
}
