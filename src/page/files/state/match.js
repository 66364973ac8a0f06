// A game against the engine. It is one line of a study's tree, and the engine moves only at its end.

import { after, opponent } from "./points.js";
import { stepOf } from "./protocol.js";
import { goTo, play, toMove } from "./study.js";
import { find, isSame, promote } from "./tree.js";

/** @import { Opening, Protocol } from "./protocol.js" */
/** @import { Study } from "./study.js" */
/** @import { Path } from "./tree.js" */
/** @import { Schemas, Side } from "../schemas.js" */

export const LEVELS = { min: 1, max: 10, usual: 4 };
/** Minutes, and seconds added for each move. */
export const TIME_CONTROLS = ["1+1", "3+2", "5+3", "10+5", "20+10"];

/**
 * @typedef {object} Settings What the next game is played with.
 * @property {Side} you
 * @property {number} level
 * @property {Protocol} [protocol]
 * @property {string} [timeControl]
 *
 * @typedef {{you: number, engine: number, increment: number}} Clock In milliseconds.
 *
 * @typedef {object} Result An end that the stones do not show.
 * @property {Side} [winner]
 * @property {"resignation" | "time" | "agreement"} reason
 *
 * @typedef {object} Match
 * @property {Side} you
 * @property {number} level
 * @property {Path} line
 * @property {number} from The ply before which nothing can be taken back.
 * @property {boolean} isMainLine Whether the tree began with it, and so follows it after a takeback.
 * @property {Opening} [opening] Until the colours are settled.
 * @property {Clock} [clock]
 * @property {"offer_draw" | "resign"} [offer] The engine's, until your next move.
 * @property {Result} [result]
 */

/** @param {Study} study There is none while its moves are deleted. */
export const matchOf = ({ tree, match }) => (match && find(tree, match.line) ? match : undefined);

/** @type {(study: Study, changes: Partial<Match>) => Study} */
export const withMatch = (study, changes) => ({ ...study, match: study.match && { ...study.match, ...changes } });

/** @type {(study: Study, match: Match) => boolean} */
export const isAtEnd = ({ path }, { line }) => isSame(path, line);

/** @type {(study: Study, match: Match) => boolean} */
export const isYourTurn = ({ start }, { you, line, opening }) =>
  you === (opening ? stepOf(opening, line.length).side : after(start.first, line.length));

/**
 * Starts a game at the position shown.
 * @param {Study} study
 * @param {Settings} settings
 * @returns {Study}
 */
export function startMatch(study, { you, level, protocol, timeControl }) {
  const [minutes, seconds] = timeControl?.split("+").map(Number) ?? [];
  const clock = timeControl
    ? { you: 60_000 * minutes, engine: 60_000 * minutes, increment: 1000 * seconds }
    : undefined;
  const isMainLine = study.tree.children.length === 0;
  const opening = protocol && { protocol };
  return { ...study, match: { you, level, line: study.path, from: 0, isMainLine, opening, clock } };
}

/**
 * Plays the game's next move, from the position shown.
 * @param {Study} study
 * @param {string} move
 * @returns {Study}
 */
export function advance(study, move) {
  const [next, { match }] = [play(study, move), study];
  if (next === study || !match) return study;
  const player = toMove(study) === match.you ? "you" : "engine";
  const { clock, opening } = match;
  const tree = match.isMainLine ? promote(next.tree, next.path) : next.tree;
  return withMatch(
    // Stepping back and on again follows the game, though it may be a variation.
    { ...next, tree, variation: { from: 0, line: next.path } },
    {
      line: next.path,
      clock: clock && !opening ? { ...clock, [player]: clock[player] + clock.increment } : clock,
      offer: undefined,
      result: undefined,
    },
  );
}

/** @type {(study: Study, match: Match) => number | undefined} The ply before your last move. */
export function takebackPly(study, match) {
  const ply = match.line.length - (isYourTurn(study, match) ? 2 : 1);
  return ply < match.from || match.opening || match.result ? undefined : ply;
}

/**
 * Goes on from an earlier move. The later ones stay in the tree.
 * @param {Study} study
 * @param {Path} line
 */
export const rewind = (study, line) => withMatch(goTo(study, line), { line, offer: undefined, result: undefined });

/** @type {(study: Study, reason: Result["reason"], winner?: Side) => Study} */
export const finish = (study, reason, winner) => withMatch(study, { result: { reason, winner }, offer: undefined });

/**
 * Takes time off a player's clock. One whose time is up has lost.
 * @param {Study} study
 * @param {"you" | "engine"} player
 * @param {number} ms
 */
export function spend(study, player, ms) {
  const { clock, you, result } = study.match ?? {};
  if (!clock || !you || result) return study;
  const left = Math.max(0, clock[player] - ms);
  const next = withMatch(study, { clock: { ...clock, [player]: left } });
  return left > 0 ? next : finish(next, "time", player === "you" ? opponent(you) : you);
}

/** @type {(study: Study, changes: Partial<Opening>) => Study} */
export const withOpening = (study, changes) =>
  withMatch(study, { opening: study.match?.opening && { ...study.match.opening, ...changes } });

/** @type {(study: Study) => Study} */
function endOpening(study) {
  const from = study.path.length;
  return withMatch({ ...study, openingPlies: from }, { opening: undefined, from });
}

/**
 * Places a stone of the opening. A fifth that was chosen among offers ends it, and so does a sixth.
 * @param {Study} study
 * @param {string} point
 * @param {number} [offerCount] What is declared with it.
 */
export function place(study, point, offerCount) {
  const { opening } = study.match ?? {};
  if (!opening || study.path.length === 5) return advance(opening ? endOpening(study) : study, point);
  const next = advance(study, point);
  if (next === study) return study;
  return opening.isOffered ? endOpening(next) : withOpening(next, { swapped: false, offerCount });
}

/**
 * Gives you a colour, by a swap or a choice. Under Swap2, or after five stones, that ends the opening.
 * @param {Study} study
 * @param {Side} you
 */
export function takeColour(study, you) {
  const next = withMatch(study, { you });
  const isLast = study.match?.opening?.protocol === "swap2" || study.path.length === 5;
  return isLast ? endOpening(next) : withOpening(next, { swapped: true, offers: undefined });
}

/**
 * Takes the engine's step of the opening.
 * @param {Study} study
 * @param {Side} you
 * @param {Schemas["Swap2Choice"] | Schemas["OpeningStep"]} step
 */
export function followStep(study, you, step) {
  const { offers = [], offer_count = null } = "offers" in step ? step : {};
  if (step.action === "swap") return takeColour(study, opponent(you));
  if (step.action === "take_black") return takeColour(study, "white");
  if (step.action === "take_white") return takeColour(study, "black");
  if (step.action === "offer") return withOpening(study, { offers, offerCount: offers.length, isOffered: true });
  return step.stones.reduce((next, point) => place(next, point, offer_count ?? undefined), study);
}
