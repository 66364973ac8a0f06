// Points, passes and sides.

/** @import { Side } from "../schemas.js" */

export const PASS = "pass";
export const SIDES = /** @type {const} */ (["black", "white"]);

/**
 * @param {Side} side
 * @returns {Side}
 */
export const opponent = (side) => (side === "black" ? "white" : "black");

/**
 * Whose turn it is so many plies later.
 * @param {Side} side
 * @param {number} plies
 */
export const after = (side, plies) => (plies % 2 === 0 ? side : opponent(side));

/**
 * @param {{x: number, y: number}} at From 0 at the top left.
 * @param {number} size
 */
export const nameOf = ({ x, y }, size) => String.fromCharCode(97 + x) + (size - y);

/**
 * @param {string} point
 * @param {number} size
 */
export const placeOf = (point, size) => ({ x: point.charCodeAt(0) - 97, y: size - Number(point.slice(1)) });

/**
 * @param {{x: number, y: number}} at
 * @param {number} size
 */
export const isOnBoard = ({ x, y }, size) => Math.min(x, y) >= 0 && Math.max(x, y) < size;
