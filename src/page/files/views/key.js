// The API key, for a server that needs one.

import { words } from "../languages/words.js";
import { recall, remember } from "../storage.js";
import { byId, part, show, write } from "./dom.js";

const [dialog, input] = [byId("key-dialog", HTMLDialogElement), byId("key", HTMLInputElement)];

let key = recall("key");
let wasDeclined = false;
/** @type {PromiseWithResolvers<boolean> | undefined} Requests that need a key at once share the question. */
let question;

export const apiKey = () => key;

/** Once the user has declined, only the user brings the question back. */
export const askForKey = async () => !wasDeclined && enterKey();

/** Says whether a key was given. */
export function enterKey() {
  if (!question) {
    write("key-prompt", key ? words().wrongKey : words().needsKey);
    input.value = "";
    dialog.showModal();
  }
  return (question ??= Promise.withResolvers()).promise;
}

/** @param {boolean} isGiven */
function answer(isGiven) {
  wasDeclined = !isGiven;
  show({ "change-key": wasDeclined });
  question?.resolve(isGiven);
  question = undefined;
}

// The event comes late, when a wrong key may have opened the dialog again.
dialog.addEventListener("close", () => !dialog.open && question && answer(false));
part("key-form").addEventListener("submit", (event) => {
  event.preventDefault();
  remember("key", (key = input.value.trim()));
  answer(true);
  dialog.close();
});
