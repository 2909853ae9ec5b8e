/** A bot's action in words, with the figures behind a discard. */
import { gapBetween } from "#src/log/game.js";
import { HITTING_HEIGHT, REACH } from "#src/log/rules.js";
import { listed } from "#src/ui/dom.js";
import { fixed, vector } from "#src/ui/format.js";
import { named } from "#src/ui/badges.js";

/** @import { Action } from "#src/log/actions.js" */
/** @import { Game } from "#src/log/game.js" */
/** @import { ReplayState } from "#src/replay/state.js" */

const PLACES = [3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/** @param {Action} action */
export function describeAction({ kind, vector: parts }) {
  return kind === "nothing" ? "nothing" : `${kind} ${vector(parts)}`;
}

/**
 * A figure with as many places as it takes to see that it is over its limit.
 * @param {number} figure
 * @param {number} limit
 */
function over(figure, limit = 0) {
  return fixed(figure, PLACES.find((places) => Number(figure.toFixed(places)) > limit) ?? 3);
}

/**
 * The rules judge an action against the frame before the one that it leads to.
 * @param {Game} game
 * @param {number} step
 * @param {number} player
 * @returns {string | undefined} Nothing if the action stood.
 */
export function explainDiscard(game, step, player) {
  const action = game.action(step, player);
  if (!action?.discarded) return undefined;
  const { speed, strength } = game.header.players[player];
  const balloon = game.balloon(step - 1);
  const violation = game.violation(step, player);
  const gap = violation ?? gapBetween(balloon, game.position(step - 1, player));
  const size = violation ?? Math.hypot(...action.vector);
  switch (action.discarded) {
    case "too_high":
      return `Too high: it saw the balloon at ${over(violation ?? balloon.z, HITTING_HEIGHT)}, and a hit needs ${HITTING_HEIGHT} or less.`;
    case "out_of_reach":
      return `Out of reach: it saw the balloon ${over(gap, REACH)} away, and reach is ${REACH}.`;
    case "too_strong":
      return `Too strong: a force of ${over(size, strength)} is over its strength${strength ? ` of ${strength}` : ""}.`;
    case "too_fast":
      return `Too fast: a move of ${over(size, speed)} is over its speed${speed ? ` of ${speed}` : ""}.`;
    default:
      return "Not finite: one of its numbers was NaN or infinite.";
  }
}

/**
 * Who became the last hitter, if the player's hit was one of several in its step.
 * @param {ReplayState} state
 * @param {number} player
 */
export function explainContest({ game, step, badges }, player) {
  const rivals = badges.filter((_, other) => other !== player && game.didHit(step, other));
  const winner = game.lastHitter(step);
  if (!game.didHit(step, player) || rivals.length === 0 || winner === undefined) return undefined;
  const outcome = winner === player ? ["It"] : [named(badges[winner])];
  return [
    ...listed(rivals.map(named), 3),
    " hit too. ",
    ...outcome,
    " won the draw for the credit.",
  ];
}
