/** What the players did, stored by cell: one for each player in each step. */
import { PagedArray } from "#src/log/paged-array.js";

/**
 * @typedef {object} LoggedAction
 * @property {(number | null)[]} [move]
 * @property {(number | null)[]} [hit]
 * @property {string} [discarded]
 * @property {number} [violation] The figure that broke the rule, where the others are rounded.
 */
/**
 * @typedef {{ kind: "nothing" | "move" | "hit", vector: number[], discarded?: string }} Action
 */

export const DISCARD_CAUSES = ["not_finite", "too_high", "out_of_reach", "too_strong", "too_fast"];

// An action is a code and three numbers. The code is its kind plus `KINDS` times its cause, from 1.
const UNKNOWN = 0;
const NOTHING = 1;
const MOVE = 2;
const HIT = 3;
const KINDS = 4;

export class Actions {
  #numbers = new PagedArray();
  #violation = new PagedArray();

  /**
   * @param {number} cell
   * @param {LoggedAction} action
   */
  put(cell, { move, hit, discarded, violation }) {
    const cause = discarded ? DISCARD_CAUSES.indexOf(discarded) + 1 : 0;
    this.#numbers.put(4 * cell, (hit ? HIT : move ? MOVE : NOTHING) + KINDS * cause);
    const parts = hit ?? move ?? [];
    for (let axis = 0; axis < parts.length; axis++)
      this.#numbers.put(4 * cell + 1 + axis, parts[axis] ?? NaN);
    if (violation) this.#violation.put(cell, violation);
  }

  /**
   * @param {number} cell
   * @returns {Action | undefined}
   */
  get(cell) {
    const code = this.#numbers.get(4 * cell);
    if (code === UNKNOWN) return undefined;
    if (code === NOTHING) return { kind: "nothing", vector: [] };
    const isHit = code % KINDS === HIT;
    return {
      kind: isHit ? "hit" : "move",
      vector: (isHit ? [1, 2, 3] : [1, 2]).map((offset) => this.#numbers.get(4 * cell + offset)),
      discarded: code < KINDS ? undefined : DISCARD_CAUSES[Math.floor(code / KINDS) - 1],
    };
  }

  /** @param {number} cell */
  violation(cell) {
    return this.#violation.get(cell) || undefined;
  }
}
