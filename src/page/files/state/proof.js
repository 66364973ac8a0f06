// Following a proof, as docs/api.md describes its tree, through any defence.

import { PASS } from "./points.js";
import { enterVariation } from "./study.js";
import { find } from "./tree.js";

/** @import { Study } from "./study.js" */
/** @import { Path, Tree } from "./tree.js" */
/** @import { Schemas } from "../schemas.js" */

/** @typedef {Schemas["Attack"]} Attack */

/** @type {(study: Study, moves: Path) => Study} Adds moves of a proof at the position shown, and plays the first. */
export const enterProof = (study, moves) => enterVariation(study, study.path, moves, { isProof: true });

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
 * @param {Tree} [node] The position's. A defence of the proof's that it has already is followed.
 */
export function continuation(attacks, moves, taken, node) {
  /** @type {Path} */
  const line = [];
  for (let attack; (attack = attackAt(attacks, [...moves, ...line]));) {
    line.push(attack.move);
    const written = node && find(node, line)?.children.find(({ isProof }) => isProof);
    const defence = written?.move ?? defencesTo(attack, [...taken, ...line])[0];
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
