// The server's refusals and warnings, in the user's language. It words them in English, so the common
// ones are recognised here, and the browser tests hold the two together. Any other is passed on as it is.

import { RULES } from "../state/study.js";
import { words } from "./words.js";

/** @import { Refusal } from "../api.js" */

/** @type {[RegExp, (...parts: string[]) => string][]} */
const CAUSES = [
  [/move (\d+), (\w+), is on an occupied point/, (ply, point) => words().occupied(ply, point)],
  [/(\w+) is off the (\d+)×\d+ board/, (point, size) => words().offBoard(point, size)],
  [
    /since move (\d+), (\w+), is a foul \(an? ([\w ]+)\)/,
    (ply, point, foul) => words().afterFoul(ply, point, foulOf(foul)),
  ],
  [/move (\d+), (\w+), comes after the end/, (ply, point) => words().afterEnd(ply, point)],
  [/several games, (\d+) in all/, (count) => words().severalGames(count)],
  [/game must be from 1 to (\d+)/, (count) => words().severalGames(count)],
  [/starts no record|has no game in it/, () => words().noRecord],
  [/is cut off/, () => words().cutOff],
  [/links are never followed|none is followed/, () => words().bareLink],
  [/tree has over (\d+) moves/, (count) => words().treeTooLarge(count)],
  [/both sides have a five/, () => words().twoFives],
];

/** @param {string} name Such as `double three`. */
const foulOf = (name) => Object.entries(words().fouls).find(([key]) => key === name.replace(" ", "_"))?.[1] ?? name;

/**
 * `mayPass` is whether trying again may help.
 * @param {Refusal} refusal
 * @returns {{text: string, mayPass?: boolean}}
 */
export function refusalInWords({ code, message }) {
  /** @type {Record<string, string | undefined>[]} */
  const [passing, lasting] = [words().passingTroubles, words().lastingTroubles];
  if (passing[code]) return { text: passing[code], mayPass: true };
  const heading = lasting[code] ?? words().refused;
  if (!message || code === "body_too_large") return { text: heading };
  const [pattern, inWords] = CAUSES.find(([pattern]) => pattern.test(message)) ?? [];
  const cause = inWords?.(...(pattern?.exec(message)?.slice(1) ?? []));
  return { text: heading + words().sentenceGap + (cause ?? `${message[0].toUpperCase()}${message.slice(1)}.`) };
}

/** @param {string} warning */
export function warningInWords(warning) {
  const rule = RULES.find((name) => warning.endsWith(`so ${name} is assumed.`));
  // The English one also says why.
  return rule && words().language !== "en" ? words().ruleAssumed(words().rules[rule]) : warning;
}
