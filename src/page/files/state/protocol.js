// An opening under a protocol. Its steps are the server's to know.

/** @import { Schemas } from "../schemas.js" */

export const PROTOCOLS = /** @type {const} */ (["swap2", "soosorv8", "taraguchi10"]);
export const RENJU_BOARD = /** @type {const} */ ({ rule: "renju", size: 15 });

/**
 * @typedef {typeof PROTOCOLS[number]} Protocol
 *
 * @typedef {object} Opening What the steps so far have left, besides the stones.
 * @property {Protocol} protocol
 * @property {boolean} [swapped] Whether the last step was a swap or a choice of colour.
 * @property {number} [offerCount] The fifth moves that were declared.
 * @property {string[]} [offers] Those picked so far. It is there as soon as you choose to offer.
 * @property {boolean} [isOffered] Whether they have been handed over.
 * @property {Schemas["ProtocolStep"]} [step] The one that is due, once the server has said.
 */

/** @param {Protocol | undefined} protocol */
export const isOfRenju = (protocol) => protocol === "soosorv8" || protocol === "taraguchi10";

/** @type {(protocol: Protocol | undefined, start: {rule?: string, size?: number}) => boolean} */
export const fits = (protocol, { rule, size }) =>
  !isOfRenju(protocol) || (rule === RENJU_BOARD.rule && size === RENJU_BOARD.size);

/** @param {Opening} opening As a request takes it. */
export const lastStepOf = ({ swapped, offerCount, offers, isOffered }) => ({
  swapped,
  offer_count: offerCount,
  offers: isOffered ? offers : undefined,
});

/** @param {Opening} opening What a click on the board does. */
export function clickOf({ step, offers }) {
  const action = /** @type {const} */ (["place", "declare", "choose", "offer"]).find((it) =>
    step?.actions.includes(it),
  );
  return action === "place" && offers ? "offer" : action;
}
