// Where the page's questions go. The offline page has another file in this one's place.

import { HttpClient } from "./api.js";
import { words } from "./languages/words.js";
import { apiKey, askForKey } from "./views/key.js";
import { showTrouble } from "./views/notice.js";

/** @type {import("./api.js").Client} */
export const client = new HttpClient({
  key: apiKey,
  askForKey,
  showWait: (seconds) => showTrouble(words().waiting(seconds)),
});
