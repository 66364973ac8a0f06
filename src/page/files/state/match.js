// A game against the engine. It is one line of a study's tree, and the engine moves only at its end.

import { afterMove, beforeMove, charged, newClock } from "./clock.js";
import { after, opponent } from "./points.js";
import { ownResultsOf } from "./results.js";
import { goTo, hasSetup, play } from "./study.js";
import { add, branchesNotIn, clip, EMPTY, find, isSame, promote } from "./tree.js";

/** @import { Clock, Player } from "./clock.js" */
/** @import { Opening, Protocol } from "./protocol.js" */
/** @import { Result } from "./results.js" */
/** @import { Study } from "./study.js" */
/** @import { Path } from "./tree.js" */
/** @import { Schemas, Side } from "../schemas.js" */

export const LEVELS = { min: 1, max: 10, usual: 4 };

/**
 * @typedef {object} Settings What the next game is played with.
 * @property {Side} you
 * @property {number} level
 * @property {Protocol} [protocol]
 * @property {string} [timeControl]
 * @property {Schemas["Rule"]} [rule] For the first game of a visit.
 * @property {number} [size]
 *
 * @typedef {object} Match
 * @property {Side} you
 * @property {number} level
 * @property {Path} line
 * @property {number} from The ply at which the opening ended.
 * @property {boolean} isMainLine Whether the tree began with it, and so follows it after a takeback.
 * @property {Opening} [opening] Until the colours are settled.
 * @property {{plies: number, you: Side, opening: Opening}[]} [steps] How it stood before each of yours in the opening.
 * @property {Clock} [clock]
 * @property {"offer_draw" | "resign"} [offer] The engine's, until your next move.
 * @property {Omit<Result, "line">} [result] An end that the stones do not show.
 */

/** @param {Study} study There is none while its moves are deleted. */
export const matchOf = ({ tree, match }) => (match && find(tree, match.line) ? match : undefined);

/** @type {(study: Study, changes: Partial<Match>) => Study} */
export const withMatch = (study, changes) => ({ ...study, match: study.match && { ...study.match, ...changes } });

/** @type {(study: Study, match: Match) => boolean} */
export const isAtEnd = ({ path }, { line }) => isSame(path, line);

/** @type {(study: Study, match: Match) => boolean} */
export const isYourTurn = ({ start }, { you, line, opening }) =>
  you === (opening ? opening.step?.side : after(start.first, line.length));

/** @type {(study: Study, match: Match, ply: number) => Player} Who moves after so many plies. */
const playerAt = ({ start }, { you }, ply) => (after(start.first, ply) === you ? "you" : "engine");

/** @param {Study} study Whether the board has at most what the engine opens with. */
export function isAboutToBegin({ start, tree, match }) {
  if (hasSetup(start) || tree.comment || match?.result) return false;
  const isEngines =
    match && (match.opening ? match.steps?.length === 0 : match.you === "white" && match.line.length === 1);
  return branchesNotIn(tree, add(EMPTY, isEngines ? match.line : [])).length === 0;
}

/**
 * Starts a game at the position shown. The result of the one before stays.
 * @param {Study} study
 * @param {Settings} settings
 * @returns {Study}
 */
export function startMatch(study, { you, level, protocol, timeControl }) {
  const isMainLine = study.tree.children.length === 0;
  const opening = protocol && { opening: { protocol }, steps: isMainLine ? [] : undefined };
  const match = { you, level, line: study.path, from: 0, isMainLine, clock: newClock(timeControl), ...opening };
  return { ...study, results: ownResultsOf(study), match };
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
  const player = playerAt(study, match, study.path.length);
  const { clock, opening } = match;
  const tree = match.isMainLine ? promote(next.tree, next.path) : next.tree;
  return withMatch(
    // Stepping back and on again follows the game, though it may be a variation.
    { ...next, tree, variation: { from: 0, line: next.path } },
    { line: next.path, clock: clock && !opening ? afterMove(clock, player) : clock, offer: undefined },
  );
}

/**
 * Goes on from an earlier move. The later ones stay in the tree, but their increments go.
 * @param {Study} study
 * @param {Match} match
 * @param {number} plies
 */
export function rewind(study, match, plies) {
  let { clock } = match;
  for (let ply = Math.max(plies, match.from); clock && !match.opening && ply < match.line.length; ply++) {
    clock = beforeMove(clock, playerAt(study, match, ply));
  }
  const line = match.line.slice(0, plies);
  return withMatch(goTo(study, line), { line, clock, from: Math.min(plies, match.from), offer: undefined });
}

/**
 * Goes back to your last move that came after at most so many plies, or else to such a step of the opening.
 * @param {Study} study
 * @param {Match} match
 * @param {number} plies
 */
function toYourTurn(study, match, plies) {
  const last = Math.min(plies, match.line.length - 1);
  const ply = playerAt(study, match, last) === "you" ? last : last - 1;
  if (!match.opening && ply >= match.from) return rewind(study, match, ply);
  const steps = match.steps?.filter((step) => step.plies <= plies) ?? [];
  const step = steps.pop();
  if (!step) return undefined;
  const reopened = { ...rewind(study, match, step.plies), openingPlies: 0, protocol: undefined };
  return withMatch(reopened, { you: step.you, opening: step.opening, steps, from: 0 });
}

/** @type {(study: Study, match: Match) => Study | undefined} */
export const takenBack = (study, match) => (match.result ? undefined : toYourTurn(study, match, match.line.length));

/**
 * A game that has lost its last moves goes on from your turn before them, or from its start.
 * @param {Study} study
 */
export function afterDeletion(study) {
  const { tree, match } = study;
  if (!match || match.result || matchOf(study)) return study;
  const { length } = clip(tree, match.line);
  const { you, opening } = match.steps?.[0] ?? match;
  const restarted = opening
    ? withMatch(rewind(study, match, 0), { you, opening: { protocol: opening.protocol }, steps: [] })
    : rewind(study, match, length);
  return toYourTurn(study, match, length) ?? restarted;
}

/** @type {(study: Study, reason: Result["reason"], winner?: Side) => Study} */
export const finish = (study, reason, winner) => withMatch(study, { result: { reason, winner }, offer: undefined });

/**
 * Takes time off a player's clock. One whose time is up has lost.
 * @param {Study} study
 * @param {Player} player
 * @param {number} ms
 */
export function spend(study, player, ms) {
  const { clock, you, result } = study.match ?? {};
  if (!clock || !you || result) return study;
  const next = withMatch(study, { clock: charged(clock, player, ms) });
  return clock[player] > ms ? next : finish(next, "time", player === "you" ? opponent(you) : you);
}

/** @type {(study: Study, changes: Partial<Opening>) => Study} */
export const withOpening = (study, changes) =>
  withMatch(study, { opening: study.match?.opening && { ...study.match.opening, ...changes } });

/** @param {Study} study Notes how the opening stands before a step of yours, so that it can be taken back. */
export function beforeYourStep(study) {
  const { you, line, opening, steps = [] } = study.match ?? {};
  return you && line && opening ? withMatch(study, { steps: [...steps, { plies: line.length, you, opening }] }) : study;
}

/** @type {(study: Study, step: Schemas["ProtocolStep"]) => Study} Takes in what the server says is due. */
export function withStep(study, step) {
  const from = step.opening_plies;
  if (from === null) return withOpening(study, { step });
  return withMatch(
    { ...study, openingPlies: from, protocol: study.match?.opening?.protocol },
    { opening: undefined, from },
  );
}

/**
 * Places a stone of the opening.
 * @param {Study} study
 * @param {string} point
 * @param {number} [offerCount] What is declared with it.
 */
export const place = (study, point, offerCount) =>
  withOpening(advance(study, point), { swapped: false, offerCount, step: undefined });

/** @type {(study: Study, you: Side) => Study} By a swap or a choice. */
export const takeColour = (study, you) =>
  withOpening(withMatch(study, { you }), { swapped: true, offers: undefined, step: undefined });

/** @type {(study: Study, offers: string[] | undefined) => Study} */
export const handOver = (study, offers) =>
  withOpening(study, { swapped: false, offers, isOffered: true, step: undefined });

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
  if (step.action === "offer") return handOver(study, offers);
  return step.stones.reduce((next, point) => place(next, point, offer_count ?? undefined), study);
}
