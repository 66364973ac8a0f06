// The study of a saved game, once the server has read it.

import { after, SIDES } from "./points.js";
import { MOST_PLIES, newStudy } from "./study.js";
import { fromRows } from "./tree.js";

/** @import { Study } from "./study.js" */
/** @import { Schemas } from "../schemas.js" */

/**
 * @param {Schemas["Inspection"]} facts With a `tree`.
 * @returns {Study}
 */
export function studyOfInspection(facts) {
  const { rule, size, moves, tree, players, opening_plies } = facts;
  const [black, white] = SIDES.map((side) => facts[side].filter((point) => !moves.includes(point)));
  const start = { rule, size, black, white, first: after(facts.to_move, moves.length) };
  return { ...newStudy(start, fromRows(tree ?? [])), players: players ?? undefined, openingPlies: opening_plies ?? 0 };
}

/** @param {Schemas["Inspection"]} facts Whether a variation is longer than any game, as one of passes can be. */
export function isTooDeep({ tree }) {
  /** @type {number[]} */
  const plies = [];
  return (tree ?? []).some(({ parent }) => {
    plies.push(parent === null ? 0 : plies[parent] + 1);
    return plies[plies.length - 1] > MOST_PLIES;
  });
}
