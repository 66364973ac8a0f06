// The study of a saved game, once the server has read it.

import { libraries, nameOf, outlineOf } from "./library.js";
import { after, SIDES } from "./points.js";
import { MOST_PLIES, newStudy } from "./study.js";
import { edit, find, lineThrough, nextOf } from "./tree.js";

/** @import { Study } from "./study.js" */
/** @import { Tree } from "./tree.js" */
/** @import { Schemas } from "../schemas.js" */

/** A tree whose text is longer is a library. */
const MOST_UNFOLDED = 50_000;

/** @type {(node: Tree) => Tree} */
const unfolded = (node) => ({ ...node, children: node.children.map(unfolded) });

/**
 * There is none if a variation is longer than any game, as one of passes can be.
 * @param {Schemas["Inspection"]} facts With a `packed_tree`.
 * @param {boolean} isAtEnd Whether they are of the record's last position.
 * @returns {Study | undefined}
 */
export function studyOfInspection(facts, isAtEnd) {
  const { rule, size, moves, packed_tree, players, opening_plies } = facts;
  const outline = packed_tree && outlineOf(packed_tree);
  if (!outline || outline.depth > MOST_PLIES) return undefined;
  const notes = JSON.stringify(packed_tree.notes);
  const library =
    packed_tree.moves.length + notes.length > MOST_UNFOLDED ? nameOf(packed_tree.moves, notes) : undefined;
  if (library && !libraries.has(library)) libraries.set(library, outline);
  /** @type {Tree} */
  let tree = libraries.get(library ?? "")?.node(0) ?? unfolded(outline.node(0));
  const last = isAtEnd && !library ? find(tree, moves) : undefined;
  if (last && nextOf(last)) tree = edit(tree, moves, (node) => ({ ...node, endsLine: true }));

  const [black, white] = SIDES.map((side) => facts[side].filter((point) => !moves.includes(point)));
  return {
    ...newStudy({ rule, size, black, white, first: after(facts.to_move, moves.length) }, tree),
    players: players ?? undefined,
    openingPlies: opening_plies ?? 0,
    asOpened: { rule, line: lineThrough(tree, []) },
    library,
  };
}
