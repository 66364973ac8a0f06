// Trees too large to unfold. A study has only what was changed in one, and names the rest by its place there.

import { Outline } from "./outline.js";

/** @import { Notes } from "./tree.js" */
/** @import { Schemas } from "../schemas.js" */

/** Marks the moves of a proof in a file. */
export const PROOF = "PROOF";

/** @type {Map<string, Outline>} Those that this tab has at hand, by their names. */
export const libraries = new Map();

/** @param {Schemas["PackedTree"]} packed */
export function outlineOf({ moves, notes }) {
  /** @type {Notes[]} */
  const known = notes.map(({ mark, properties }) => {
    const { C, [PROOF]: proof, ...others } = properties ?? {};
    const rest = Object.keys(others).length > 0 && { properties: others };
    return { ...(C && { comment: C.join("\n") }), ...(mark && { mark }), ...rest, ...(proof && { isProof: true }) };
  });
  return new Outline(moves, (_, note) => known[note]);
}

/**
 * The same for the same content, so that a file is kept once however often it is opened. It ends in an FNV-1a hash.
 * @param {string[]} texts
 */
export function nameOf(...texts) {
  let hash = 0x811c9dc5;
  for (const text of texts) {
    for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  }
  return [...texts.map(({ length }) => length), hash >>> 0].join(".");
}
