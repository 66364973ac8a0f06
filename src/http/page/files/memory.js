// What the browser keeps between visits. A browser may refuse to, and the page then does without.

/** @typedef {"language" | "theme" | "key"} Name */

/**
 * The key lasts only as long as the tab.
 * @param {Name} name
 */
const storageOf = (name) => (name === "key" ? sessionStorage : localStorage);

/** @param {Name} name */
export function recall(name) {
  try {
    return storageOf(name).getItem(`wuzi.${name}`);
  } catch {
    return null;
  }
}

/**
 * @param {Name} name
 * @param {string} value
 */
export function remember(name, value) {
  try {
    storageOf(name).setItem(`wuzi.${name}`, value);
  } catch {
    // It still holds until the page is closed.
  }
}
