// The steps of the opening protocols, as docs/api.md gives them: whose step it is, and what it may be.

import { after, placeOf } from "./points.js";

/** @import { Path } from "./tree.js" */
/** @import { Side } from "../schemas.js" */

export const PROTOCOLS = /** @type {const} */ (["swap2", "soosorv8", "taraguchi10"]);
export const RENJU_SIZE = 15;
export const MOST_DECLARED = 8;
export const TARAGUCHI_OFFERS = 10;
const CENTRE = (RENJU_SIZE - 1) / 2;

/**
 * @typedef {typeof PROTOCOLS[number]} Protocol
 *
 * @typedef {object} Opening What the steps so far have left, besides the stones.
 * @property {Protocol} protocol
 * @property {boolean} [swapped] Whether the last step was a swap.
 * @property {number} [offerCount] The fifth moves that are due.
 * @property {string[]} [offers] Those picked so far.
 * @property {boolean} [isOffered] Whether they have been handed over.
 *
 * @typedef {object} Step
 * @property {Side} side The colour that its player has at present.
 * @property {"place" | "declare" | "offer" | "choose" | "colour" | "colourOrPlace"} kind
 * @property {boolean} [maySwap]
 * @property {boolean} [mayOffer] In place of the stone.
 * @property {number} [square] The side of the central square that the stone must be in.
 */

/** @param {Protocol | undefined} protocol */
export const isOfRenju = (protocol) => protocol === "soosorv8" || protocol === "taraguchi10";

/** @type {(protocol: Protocol | undefined, start: {rule?: string, size?: number}) => boolean} */
export const fits = (protocol, { rule, size }) => !isOfRenju(protocol) || (rule === "renju" && size === RENJU_SIZE);

/**
 * @param {Opening} opening
 * @param {number} stones
 * @returns {Step}
 */
export function stepOf({ protocol, swapped, offerCount, isOffered }, stones) {
  if (protocol === "swap2") {
    if (stones === 3) return { side: "white", kind: "colourOrPlace" };
    return { side: stones === 4 ? "white" : "black", kind: stones === 5 ? "colour" : "place" };
  }
  const [side, square, maySwap] = [after("black", stones), 2 * stones + 1, stones > 0 && !swapped];
  if (isOffered) return { side: "white", kind: "choose" };
  if (offerCount) return { side, kind: "offer", maySwap };
  if (protocol === "soosorv8") {
    return stones < 3 ? { side: "black", kind: "place", square } : { side, kind: "declare", maySwap };
  }
  return { side, kind: "place", maySwap, mayOffer: stones === 4 && maySwap, square: stones < 5 ? square : undefined };
}

/**
 * @param {string} point
 * @param {number} square
 */
export function isWithin(point, square) {
  const { x, y } = placeOf(point, RENJU_SIZE);
  return 2 * Math.max(Math.abs(x - CENTRE), Math.abs(y - CENTRE)) < square;
}

/**
 * Whether a turn or a mirror of the board makes two fifth moves the same.
 * @param {Path} moves
 * @param {string} one
 * @param {string} other
 */
export function areSymmetrical(moves, one, other) {
  /** @type {(fifth: string, symmetry: number) => string} Its bits mirror x, mirror y, and exchange them. */
  const picture = (fifth, symmetry) => {
    const stones = [...moves, fifth].map((point, ply) => {
      const { x, y } = placeOf(point, RENJU_SIZE);
      const place = [symmetry & 1 ? CENTRE - x : x - CENTRE, symmetry & 2 ? CENTRE - y : y - CENTRE];
      return `${symmetry & 4 ? place.reverse() : place} ${ply < moves.length ? after("black", ply) : "offer"}`;
    });
    return stones.sort().join(";");
  };
  return [0, 1, 2, 3, 4, 5, 6, 7].some((symmetry) => picture(one, symmetry) === picture(other, 0));
}
