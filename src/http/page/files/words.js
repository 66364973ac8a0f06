// The page's language.

import { english } from "./en.js";
import { recall, remember } from "./memory.js";
import { chinese } from "./zh.js";

/** @import { Schemas } from "./schemas.js" */

let isChinese = (recall("language") ?? navigator.language).startsWith("zh");

export const words = () => (isChinese ? chinese : english);

export function switchLanguage() {
  isChinese = !isChinese;
  remember("language", words().language);
  translatePage();
}

/** Fills in the fixed texts, which the page names in `data-text`, `data-label` and `data-hint`. */
export function translatePage() {
  /** @type {Record<string, unknown>} */
  const texts = words();
  document.documentElement.lang = words().language;
  for (const element of document.querySelectorAll("[data-text], [data-label], [data-hint]")) {
    const [text, label, hint] = ["text", "label", "hint"].map((kind) => element.getAttribute(`data-${kind}`));
    if (text) element.textContent = String(texts[text]);
    if (label) element.ariaLabel = String(texts[label]);
    if (label && element instanceof HTMLButtonElement) element.title = String(texts[label]);
    if (hint) element.setAttribute("placeholder", String(texts[hint]));
  }
}

/** @param {number} share */
export const percent = (share) => `${Math.round(100 * share)}%`;

/**
 * Players count a win in the winner's own moves.
 * @param {number} mate
 */
const movesTo = (mate) => Math.ceil(Math.abs(mate) / 2);

/** @param {Schemas["Score"]} score */
export function scoreInWords({ mate, win_rate }) {
  if (mate === null) return percent(win_rate);
  return (mate > 0 ? words().winIn : words().lossIn)(movesTo(mate));
}

/**
 * Short enough for a point of the board.
 * @param {Schemas["Score"]} score
 */
export function scoreInBrief({ mate, win_rate }) {
  if (mate === null) return String(Math.round(100 * win_rate));
  return (mate > 0 ? words().winMark : words().lossMark) + movesTo(mate);
}
