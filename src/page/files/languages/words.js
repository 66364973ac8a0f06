// The page's language, and what several views put into words.

import { opponent, PASS } from "../state/points.js";
import { recall, remember } from "../storage.js";
import { english } from "./en.js";
import { japanese } from "./ja.js";
import { korean } from "./ko.js";
import { vietnamese } from "./vi.js";
import { chinese } from "./zh.js";

/** @import { Facts } from "../facts.js" */
/** @import { Result } from "../state/results.js" */
/** @import { Worth } from "../state/reviews.js" */
/** @import { Path } from "../state/tree.js" */

export const LANGUAGES = [english, chinese, japanese, korean, vietnamese];

/** @param {string | undefined} tag Such as `zh-CN`. */
const languageOf = (tag) => LANGUAGES.find(({ language }) => language.split("-")[0] === tag?.split("-")[0]);

let current = [recall("language"), ...navigator.languages].map(languageOf).find(Boolean) ?? english;

export const words = () => current;

/** @param {string} tag */
export function chooseLanguage(tag) {
  current = languageOf(tag) ?? english;
  remember("language", current.language);
}

/** @param {number} share */
export const percent = (share) => `${Math.round(100 * share)}%`;

/** @param {string} move */
export const moveInWords = (move) => (move === PASS ? words().pass : move);

/**
 * Players count a win in the winner's own moves.
 * @param {number} plies
 */
export const movesTo = (plies) => Math.ceil(Math.abs(plies) / 2);

/** @param {Worth} score */
export function scoreInWords({ mate, win_rate }) {
  if (mate === null) return percent(win_rate);
  return (mate > 0 ? words().winIn : words().lossIn)(movesTo(mate));
}

/**
 * Short enough for a point of the board.
 * @param {Worth} score
 */
export function scoreInBrief({ mate, win_rate }) {
  if (mate === null) return String(Math.round(100 * win_rate));
  return (mate > 0 ? words().winMark : words().lossMark) + movesTo(mate);
}

/** @param {Result} result */
export function resultInWords({ winner, reason }) {
  if (!winner) return words().drawn;
  const phrase = reason === "time" ? words().winsOnTime : reason ? words().winsByResignation : words().wins;
  return phrase(words()[winner]);
}

/**
 * Why the game has ended, if it has.
 * @param {Facts} facts
 * @param {Path} path
 */
export function endingInWords({ status, winner, foul, moves, can_win }, path) {
  if (status === "ongoing") return can_win.black || can_win.white ? "" : words().noRoom;
  const isPassedOut = moves.at(-1) === PASS && moves.at(-2) === PASS;
  let why = winner ? words().madeFive(words()[winner]) : isPassedOut ? words().twoPasses : words().noPointLeft;
  if (winner && foul)
    why = words().fouled(words()[opponent(winner)], moves.length, foul.point, words().fouls[foul.reason]);
  return moves.length < path.length ? why + words().sentenceGap + words().pastTheEnd(moves.length) : why;
}
