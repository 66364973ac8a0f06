// The server's refusals and warnings in the user's language, by their `reason` and `params`.
// One whose reason the page does not know is passed on in the server's English.

import { words } from "./words.js";

/** @import { Refusal } from "../api.js" */
/** @import { Reason } from "./en.js" */
/** @import { Schemas } from "../schemas.js" */

const MEBIBYTE = 2 ** 20;

/** @param {{reason: string, params: Record<string, unknown>}} cause */
function causeInWords({ reason, params }) {
  /** @type {Record<string, Reason | undefined>} */
  const reasons = words().reasons;
  /** @type {Record<string, Record<string, string | undefined> | undefined>} The params that are names themselves. */
  const names = { rule: words().rules, foul: words().fouls, side: { black: words().black, white: words().white } };
  const parts = Object.entries(params).map(([key, value]) => [
    key,
    key.endsWith("_bytes") ? Number(value) / MEBIBYTE : (names[key]?.[String(value)] ?? value),
  ]);
  return reasons[reason]?.(Object.fromEntries(parts));
}

/**
 * `mayPass` is whether trying again may help.
 * @param {Refusal} refusal
 * @returns {{text: string, mayPass?: boolean}}
 */
export function refusalInWords(refusal) {
  const { code, message, params } = refusal;
  /** @type {Record<string, string | undefined>[]} */
  const [passing, lasting] = [words().passingTroubles, words().lastingTroubles];
  if (passing[code]) return { text: passing[code], mayPass: true };
  const cause = causeInWords(refusal);
  const place = cause && Number(params.line) > 1 ? words().seeLine(String(params.line)) : "";
  const detail = message && `${message[0].toUpperCase()}${message.slice(1)}.`;
  return { text: [lasting[code] ?? words().refused, cause ?? detail, place].filter(Boolean).join(words().sentenceGap) };
}

/** @param {Schemas["Inspection"]} reply */
export const warningsInWords = ({ warnings, warning_reasons }) =>
  warnings.map((warning, at) => causeInWords(warning_reasons[at]) ?? warning).join(words().sentenceGap);
