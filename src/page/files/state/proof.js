// Following a proof, as docs/api.md describes its tree, through any defence.

import { PASS } from "./points.js";

/** @import { Path } from "./tree.js" */
/** @import { Schemas } from "../schemas.js" */

/** @typedef {Schemas["Attack"]} Attack */

/**
 * The attack that was last played or, after a defence, the one that is due.
 * There is none if the attacker has left the proof, or has only the five to make.
 * @param {Attack[]} attacks
 * @param {Path} moves Since the proof's start.
 */
export function attackAt(attacks, moves) {
  /** @type {Attack | undefined} */
  let attack = attacks[0];
  for (const [ply, move] of moves.entries()) {
    if (!attack || (ply % 2 === 0 && move !== attack.move)) return undefined;
    if (ply % 2 === 0) continue;
    /** @type {number | null} */
    const next = attack.replies.find((replies) => replies.moves.includes(move))?.next ?? attack.otherwise;
    attack = next === null ? undefined : attacks[next];
  }
  return attack;
}

/**
 * The defences that the proof has an answer of its own for. Lines share attacks, so some points may be taken.
 * @param {Attack} attack
 * @param {string[]} taken
 */
export const defencesTo = (attack, taken) =>
  attack.replies.flatMap(({ moves }) => moves).filter((move) => move !== PASS && !taken.includes(move));

/**
 * How the proof goes on with the attacker to move, until there is no defence left.
 * @param {Attack[]} attacks
 * @param {Path} moves Since the proof's start.
 * @param {string[]} taken The points with stones.
 */
export function continuation(attacks, moves, taken) {
  /** @type {Path} */
  const line = [];
  for (let attack; (attack = attackAt(attacks, [...moves, ...line]));) {
    line.push(attack.move);
    const [defence] = defencesTo(attack, [...taken, ...line]);
    if (!defence) break;
    line.push(defence);
  }
  return line;
}

/**
 * The solution's own line if its tree agrees, since any defence must be answered from every move of it.
 * @param {Schemas["Solution"]} solution
 * @param {string[]} taken
 */
export function mainLineOf({ line, tree }, taken) {
  return !tree || line.length === 1 || attackAt(tree, line.slice(0, -2)) ? line : continuation(tree, [], taken);
}
