// One history of edits: the study in hand, and what it was before each of them.

import { hasWork, isBlank, isSameStart, withMovesOf } from "./study.js";

/** @import { Study } from "./study.js" */

/**
 * @typedef {object} History
 * @property {Study} study
 * @property {Study[]} past For Undo, the latest last.
 * @property {Study[]} future For Redo, the next last.
 */

/** A change to any other part, such as the place that is shown, is no edit. */
const EDITED = /** @type {const} */ (["start", "tree", "deletions", "match"]);

/** @type {(study: Study) => History} */
export const newHistory = (study) => ({ study, past: [], future: [] });

/** @type {(one: Study, other: Study) => boolean} */
const isEdit = (one, other) => EDITED.some((part) => one[part] !== other[part]);

/**
 * Changes the study as a part of the last edit, as the engine's reply is of your move.
 * @param {History} history
 * @param {Study} study
 * @returns {History}
 */
export function amend(history, study) {
  const old = history.study;
  if (old.id !== study.id) return { ...history, study };
  const isUnsaved = old.isUnsaved || isEdit(old, study) || old.reviews !== study.reviews;
  return { ...history, study: { ...study, key: old.key, isUnsaved } };
}

/**
 * Changes the study, or takes up another, as one step for Undo.
 * @param {History} history
 * @param {Study} study
 * @returns {History}
 */
export function edit(history, study) {
  const old = history.study;
  const isAsEmpty = isBlank(old) && old.id !== study.id && isBlank(study) && isSameStart(old.start, study.start);
  const amended = amend(history, study);
  return isEdit(old, study) && !isAsEmpty ? { ...amended, past: [...history.past, old], future: [] } : amended;
}

/**
 * Another version of a study, with what is no edit: where it is stored, its reviews, and every move that it has had.
 * @param {Study} version
 * @param {Study} left
 * @returns {Study}
 */
function revived(version, left) {
  if (version.id !== left.id) return version;
  const hasSameStones = isSameStart({ ...version.start, rule: left.start.rule }, left.start);
  if (!hasSameStones) return { ...version, key: hasWork(left) ? undefined : left.key, isUnsaved: true };
  const { reviews } = version.start.rule === left.start.rule ? left : version;
  return { ...withMovesOf(version, left), reviews, key: left.key, isUnsaved: true };
}

/**
 * @param {History} history
 * @returns {History}
 */
export function undo(history) {
  const { study, past, future } = history;
  const last = past.at(-1);
  return last ? { study: revived(last, study), past: past.slice(0, -1), future: [...future, study] } : history;
}

/**
 * @param {History} history
 * @returns {History}
 */
export function redo(history) {
  const { study, past, future } = history;
  const next = future.at(-1);
  return next ? { study: revived(next, study), past: [...past, study], future: future.slice(0, -1) } : history;
}

/** @param {History} history The studies that others took the place of, as they were then. The latest first. */
export const putAway = ({ study, past }) => past.filter(({ id }, at) => id !== (past[at + 1] ?? study).id).reverse();
