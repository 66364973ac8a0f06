// The clocks of a game, as values.

import { randomNumber } from "./study.js";

/** Minutes, and seconds added for each move. */
export const TIME_CONTROLS = ["1+1", "3+2", "5+3", "10+5", "20+10"];
export const PLAYERS = /** @type {const} */ (["you", "engine"]);

/**
 * @typedef {typeof PLAYERS[number]} Player
 *
 * @typedef {object} Clock In milliseconds.
 * @property {number} you
 * @property {number} engine
 * @property {number} increment
 * @property {number} [used] All your time so far. It only grows, so an older copy of the game can catch up with it.
 * @property {number} [id] The same in every copy.
 */

/**
 * @param {string | undefined} timeControl
 * @returns {Clock | undefined}
 */
export function newClock(timeControl) {
  if (!timeControl) return undefined;
  const [minutes, seconds] = timeControl.split("+").map(Number);
  return { you: 60_000 * minutes, engine: 60_000 * minutes, increment: 1000 * seconds, id: randomNumber() };
}

/** @type {(clock: Clock, player: Player, ms: number) => Clock} */
export const charged = ({ id = randomNumber(), used = 0, ...clock }, player, ms) => ({
  ...clock,
  [player]: Math.max(0, clock[player] - ms),
  used: player === "you" ? used + ms : used,
  id,
});

/** @type {(clock: Clock, player: Player) => Clock} */
export const afterMove = (clock, player) => ({ ...clock, [player]: clock[player] + clock.increment });

/**
 * Takes off the increment of a move that is taken back, though never so far that the next one cannot be made.
 * @type {(clock: Clock, player: Player) => Clock}
 */
export const beforeMove = (clock, player) => ({
  ...clock,
  [player]: Math.max(clock[player] - clock.increment, Math.min(clock[player], clock.increment)),
});
