// Where the browser keeps libraries, which are too large for its other storage.

import { libraries, outlineOf } from "./state/library.js";
import { pack, unpack } from "./state/stored.js";
import { goTo } from "./state/study.js";

/** @import { Study } from "./state/study.js" */
/** @import { Schemas } from "./schemas.js" */

const [DATABASE, STORE] = ["wuzi", "libraries"];

/**
 * Gives nothing if the browser refuses, or has no room.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest<T>} use
 * @returns {Promise<T | undefined>}
 */
const withShelf = (mode, use) =>
  new Promise((resolve, reject) => {
    const opening = indexedDB.open(DATABASE);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onerror = reject;
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(STORE, mode);
      const request = use(transaction.objectStore(STORE));
      [transaction.oncomplete, transaction.onabort] = [() => resolve(request.result), reject];
      opening.result.close();
    };
  }).catch(() => undefined);

/**
 * Says whether it was stored.
 * @param {string} name
 * @param {Schemas["PackedTree"]} packed
 */
export const rememberLibrary = async (name, packed) =>
  (await withShelf("readwrite", (store) => store.put(packed, name))) !== undefined;

/** @param {string} name */
export const forgetLibrary = (name) => withShelf("readwrite", (store) => store.delete(name));

/** @param {Study} study */
export const lacksLibrary = ({ library }) => library !== undefined && !libraries.has(library);

/** @param {Study} study A stored one, which is given with its library if the browser still has that. */
export async function withLibrary(study) {
  const name = study.library;
  if (!name) return study;
  const packed = libraries.has(name) ? undefined : await withShelf("readonly", (store) => store.get(name));
  if (packed && !libraries.has(name)) libraries.set(name, outlineOf(packed));
  const whole = unpack(pack(study));
  return { ...whole, path: goTo(whole, whole.path).path };
}
