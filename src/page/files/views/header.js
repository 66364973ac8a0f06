// The language, the theme, and what the menu and the dialogs have in common.

import { chooseLanguage, LANGUAGES, words } from "../languages/words.js";
import { recall, remember } from "../storage.js";
import { fill, onChoice, onPress, part } from "./dom.js";

/** @import { App } from "../app.js" */

/** @param {App} app */
export function connectHeader(app) {
  translatePage();
  onChoice("language", (language) => {
    chooseLanguage(language);
    translatePage();
    app.draw();
  });

  const { dataset } = document.documentElement;
  dataset.theme = recall("theme") ?? "";
  onPress("theme", () => {
    const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    remember("theme", (dataset.theme = isDark ? "light" : "dark"));
  });
  onPress("change-key", () => app.unlock());

  part("menu").addEventListener(
    "click",
    ({ target }) => target instanceof Element && target.closest("button") && part("menu").togglePopover(false),
    { capture: true },
  );
  for (const button of document.querySelectorAll("dialog .close")) {
    button.addEventListener("click", () => button.closest("dialog")?.close());
  }
}

/** Fills in the fixed texts, which the page names in `data-text`, `data-label` and `data-hint`. */
function translatePage() {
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
  const names = LANGUAGES.map(({ language, languageName }) => [language, languageName]);
  fill("language", names, words().language);
}
