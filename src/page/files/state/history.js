// The study in hand, and those that it took the place of. Nothing is ever dropped from it.

import { isBlank, restoreBranch } from "./study.js";

/** @import { Study } from "./study.js" */

/**
 * @typedef {object} History
 * @property {Study} study
 * @property {Study[]} past For Undo, the latest last.
 * @property {Study[]} future For Redo, the next last.
 */

/** @type {(study: Study) => History} */
export const newHistory = (study) => ({ study, past: [], future: [] });

/** @type {(stack: Study[], study: Study) => Study[]} */
const pushed = (stack, study) => (isBlank(study) ? stack : [...stack, study]);

/**
 * What Redo would have brought back goes among the past, where Undo reaches it.
 * @param {History} history
 * @param {Study} study
 * @returns {History}
 */
export function replace(history, study) {
  const others = [...history.past, ...history.future].filter((other) => other.start !== study.start);
  return { study, past: pushed(others, history.study), future: [] };
}

/** @param {History} history */
export const canUndo = ({ study, past }) => study.deletions.length + past.length > 0;

/**
 * Goes back to the study before this one.
 * @param {History} history
 * @returns {History}
 */
export function undoReplacement(history) {
  const { study, past, future } = history;
  const last = past.at(-1);
  return last ? { study: last, past: past.slice(0, -1), future: pushed(future, study) } : history;
}

/**
 * Brings back the study's deleted branches, the latest first, and then the study before it.
 * @param {History} history
 * @returns {History}
 */
export const undo = (history) =>
  history.study.deletions.length > 0 ? { ...history, study: restoreBranch(history.study) } : undoReplacement(history);

/**
 * Goes back to the study that Undo left.
 * @param {History} history
 * @returns {History}
 */
export function redo(history) {
  const { study, past, future } = history;
  const next = future.at(-1);
  return next ? { study: next, past: pushed(past, study), future: future.slice(0, -1) } : history;
}
