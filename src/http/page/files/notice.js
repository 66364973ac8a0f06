// What goes wrong, in words, and the question for a key.

import { Refusal } from "./api.js";
import { button, byId, part } from "./dom.js";
import { remember } from "./memory.js";
import { words } from "./words.js";

/** @type {{retry?: () => void} | undefined} */
let current;
/** @type {Promise<string | null> | undefined} */
let keyOnItsWay;

button("dismiss", hideNotice);
button("retry", () => {
  const retry = current?.retry;
  hideNotice();
  retry?.();
});

/**
 * @param {string} text
 * @param {() => void} [retry]
 * @returns {() => void} Hides it, unless another has taken its place.
 */
export function showNotice(text, retry) {
  const notice = (current = { retry });
  part("notice").hidden = false;
  part("notice-text").textContent = text;
  button("retry").hidden = !retry;
  return () => {
    if (current === notice) hideNotice();
  };
}

export function hideNotice() {
  current = undefined;
  part("notice").hidden = true;
}

/**
 * Runs a task. If it fails while it is still wanted, says why.
 * @param {AbortSignal} signal
 * @param {() => Promise<void>} task
 */
export async function attempt(signal, task) {
  try {
    await task();
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof Refusal)) throw error;
    /** @type {Record<string, string | undefined>[]} */
    const [passing, lasting] = [words().passingTroubles, words().lastingTroubles];
    const retry = passing[error.code] ? () => attempt(signal, task) : undefined;
    const heading = passing[error.code] ?? lasting[error.code] ?? words().refused;
    const text = error.message && !retry ? words().because(heading, error.message) : heading;
    signal.addEventListener("abort", showNotice(text, retry));
  }
}

/**
 * Gives null if the user declines. Requests that need a key at once share the question.
 * @param {boolean} wasWrong
 */
export function askForKey(wasWrong) {
  const [dialog, input] = [byId("key-dialog", HTMLDialogElement), byId("key", HTMLInputElement)];
  keyOnItsWay ??= new Promise((resolve) => {
    /** @param {string | null} key */
    const answer = (key) => {
      keyOnItsWay = undefined;
      resolve(key);
    };
    dialog.oncancel = () => answer(null);
    part("key-form").onsubmit = (event) => {
      event.preventDefault();
      remember("key", input.value.trim());
      answer(input.value.trim());
      dialog.close();
    };
    part("key-prompt").textContent = wasWrong ? words().wrongKey : words().needsKey;
    input.value = "";
    dialog.showModal();
  });
  return keyOnItsWay;
}
