// What the browser keeps: the tab's own work, every game, and the user's choices.

import { VERSION, pack, unpack } from "./state/stored.js";
import { hasWork } from "./state/study.js";

/** @import { History } from "./state/history.js" */
/** @import { Mode } from "./state/link.js" */
/** @import { Settings } from "./state/match.js" */
/** @import { Study } from "./state/study.js" */

/** @typedef {{history: History, mode: Mode, address: string}} Tab */

const PREFIX = "wuzi.";
const GAME = "game.";
/** These last only as long as the tab. */
const OF_THE_TAB = ["key", "tab"];

/** @param {string} name */
const storageOf = (name) => (OF_THE_TAB.includes(name) ? sessionStorage : localStorage);

/**
 * A browser may refuse storage or be out of it, and what is there may be damaged.
 * @template T
 * @param {() => T} use
 */
function tryTo(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** @param {string} name */
export const recall = (name) => tryTo(() => storageOf(name).getItem(PREFIX + name)) ?? undefined;

/**
 * Says whether it was stored.
 * @param {string} name
 * @param {string} text
 */
export const remember = (name, text) => tryTo(() => (storageOf(name).setItem(PREFIX + name, text), true)) ?? false;

/** @param {string} name */
export const forget = (name) => tryTo(() => storageOf(name).removeItem(PREFIX + name));

/** @param {object} fields */
const versioned = (fields) => JSON.stringify({ version: VERSION, ...fields });

/**
 * What is of another version is left as it is.
 * @template T
 * @param {string} name
 * @param {(fields: any) => T} read
 */
const recallVersioned = (name, read) =>
  tryTo(() => {
    const { version, ...fields } = JSON.parse(recall(name) ?? "");
    return version === VERSION ? read(fields) : undefined;
  });

/** @returns {Settings | undefined} */
export const recallSettings = () => recallVersioned("settings", (settings) => settings);

/** @param {Settings} settings */
export const rememberSettings = (settings) => remember("settings", versioned(settings));

/** @returns {Tab | undefined} */
export const recallTab = () =>
  recallVersioned("tab", ({ study, past, future, mode, address }) => {
    return { history: { study: unpack(study), past: past.map(unpack), future: future.map(unpack) }, mode, address };
  });

/**
 * Where there is no room for all, the study in hand comes first. The others are among the games.
 * @param {Tab} tab
 */
export function rememberTab({ history: { study, past, future }, ...rest }) {
  /** @type {(past: Study[], future: Study[]) => boolean} */
  const store = (past, future) =>
    remember("tab", versioned({ study: pack(study), past: past.map(pack), future: future.map(pack), ...rest }));
  if (!store(past, future) && !store([], [])) forget("tab");
}

/**
 * Stores a study among the games, and gives it with its new key, or nothing if there is no room.
 * Each change goes under a new key, so two tabs that change one game never write over each other.
 * @param {Study} study
 * @returns {Study | undefined}
 */
export function rememberGame(study) {
  if (!hasWork(study)) return study;
  const text = versioned(pack({ ...study, path: [], variation: undefined, key: undefined }));
  const old = study.key && recall(study.key);
  if (text === old) return study;
  const key = `${GAME}${Date.now()}.${crypto.getRandomValues(new Uint32Array(1))[0]}`;
  // The old copy goes first, since there may not be room for both.
  if (study.key) forget(study.key);
  if (remember(key, text)) return { ...study, key };
  if (study.key && old) remember(study.key, old);
  return undefined;
}

/** @returns {{key: string, time: number, study: Study}[]} The latest first. */
export function recallGames() {
  const names = tryTo(() => Object.keys(localStorage)) ?? [];
  const keys = names.filter((name) => name.startsWith(PREFIX + GAME)).map((name) => name.slice(PREFIX.length));
  const games = keys.flatMap((key) => {
    const study = recallVersioned(key, unpack);
    return study ? [{ key, time: Number.parseInt(key.slice(GAME.length)), study: { ...study, key } }] : [];
  });
  return games.sort((a, b) => b.time - a.time);
}
