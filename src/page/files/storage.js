// What the browser keeps: the tab's own work, every game, and the user's choices.

import { isAboutToBegin } from "./state/match.js";
import { VERSION, pack, packTree, unpack } from "./state/stored.js";
import { isSameStart, randomNumber } from "./state/study.js";

/** @import { History } from "./state/history.js" */
/** @import { Mode } from "./state/link.js" */
/** @import { Settings } from "./state/match.js" */
/** @import { Study } from "./state/study.js" */

/** @typedef {{history: History, mode: Mode, address: string}} Tab */

const PREFIX = "wuzi.";
const GAME = "game.";
/** These last only as long as the tab. */
const OF_THE_TAB = ["key", "tab"];
/** How much of Undo, and of Redo, survives a reload. */
const HISTORY_LENGTH = 500_000;
const MOST_CLOCKS = 20;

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

/** @param {Study[]} stack The top of it, packed. */
function topOf(stack) {
  const top = [];
  let length = 0;
  for (const study of stack.toReversed()) {
    const packed = pack(study);
    if (length > HISTORY_LENGTH) break;
    length += JSON.stringify(packed).length;
    top.push(packed);
  }
  return top.reverse();
}

/**
 * Where there is no room for all, the study in hand comes first. The others are among the games.
 * @param {Tab} tab
 */
export function rememberTab({ history: { study, past, future }, ...rest }) {
  /** @type {(past: Study[], future: Study[]) => boolean} */
  const store = (past, future) =>
    remember("tab", versioned({ study: pack(study), past: topOf(past), future: topOf(future), ...rest }));
  if (!store(past, future) && !store([], [])) forget("tab");
}

function gameKeys() {
  const names = tryTo(() => Object.keys(localStorage)) ?? [];
  return names.filter((name) => name.startsWith(PREFIX + GAME)).map((name) => name.slice(PREFIX.length));
}

/** @param {Study} study Whether it is among the games. It is not once another tab has changed it. */
export const isKept = ({ key }) => key !== undefined && recall(key) !== undefined;

/**
 * Stores a study among the games, and gives it with its key, or nothing if there is no room.
 * Each edit goes under a new key, so two tabs that change one game never write over each other.
 * @param {Study} study
 * @returns {Study | undefined}
 */
export function rememberGame(study) {
  const ofTheTab = { id: undefined, path: [], variation: undefined, key: undefined, isUnsaved: undefined };
  const text = versioned({ ...pack(study), ...ofTheTab });
  const old = study.key && recall(study.key);
  if (!study.isUnsaved || text === old) {
    // The clock may have run, or the result become known.
    if (study.key && old && text !== old) remember(study.key, text);
    return { ...study, isUnsaved: false };
  }
  // The old copy goes first, since there may not be room for both.
  if (study.key) forget(study.key);
  if (isAboutToBegin(study) && study.deletions.length === 0) return { ...study, key: undefined };
  const twin = gameKeys().find((key) => recall(key) === text);
  const key = twin ?? `${GAME}${Date.now()}.${randomNumber()}`;
  if (twin || remember(key, text)) return { ...study, key, isUnsaved: false };
  if (study.key && old) remember(study.key, old);
  return undefined;
}

/** @returns {{key: string, time: number, study: Study}[]} The latest first. */
export function recallGames() {
  const games = gameKeys().flatMap((key) => {
    const study = recallVersioned(key, (packed) => unpack({ ...packed, key }));
    return study ? [{ key, time: Number.parseInt(key.slice(GAME.length)), study }] : [];
  });
  return games.sort((a, b) => b.time - a.time);
}

/** @param {Study} opened The game that is kept from when the same file or link was last opened, with its review. */
export function recallTwin(opened) {
  /** @param {Study} study */
  const contentOf = ({ tree, players, library }) => JSON.stringify([packTree(tree), players, library]);
  const content = contentOf(opened);
  return recallGames().find(({ study }) => isSameStart(study.start, opened.start) && contentOf(study) === content)
    ?.study;
}

/** @type {Map<number, number>} By the clock's id. It serves alone where nothing can be stored. */
const timesUsed = new Map();

/**
 * Notes the time that you have used on a clock, and gives the most that any tab has noted.
 * @param {number} id
 * @param {number} ms
 */
export function shareTimeUsed(id, ms) {
  /** @type {Map<number, number>} The oldest first. */
  const shared = recallVersioned("clocks", ({ times }) => new Map(times)) ?? new Map();
  const most = Math.max(ms, shared.get(id) ?? 0, timesUsed.get(id) ?? 0);
  timesUsed.set(id, most);
  if (most !== shared.get(id)) remember("clocks", versioned({ times: [...shared.set(id, most)].slice(-MOST_CLOCKS) }));
  return most;
}
