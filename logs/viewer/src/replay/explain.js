/** A bot's action in words, with the figures behind a discard. */
import { gapBetween } from "#src/log/game.js";
import { HITTING_HEIGHT, REACH } from "#src/log/rules.js";
import { fixed, vector } from "#src/ui/format.js";

/** @import { Action, Game } from "#src/log/game.js" */

/** @param {Action} action */
export function describeAction({ kind, vector: parts }) {
  return kind === "nothing" ? "nothing" : `${kind} ${vector(parts)}`;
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
  const size = fixed(Math.hypot(...action.vector), 3);
  switch (action.discarded) {
    case "too_high":
      return `Too high: the balloon was at ${fixed(balloon.z, 3)}, and a hit needs ${HITTING_HEIGHT} or less.`;
    case "out_of_reach":
      return `Out of reach: the balloon was ${fixed(gapBetween(balloon, game.position(step - 1, player)), 3)} away, and reach is ${REACH}.`;
    case "too_strong":
      return `Too strong: a force of ${size} is over its strength${strength ? ` of ${strength}` : ""}.`;
    case "too_fast":
      return `Too fast: a move of ${size} is over its speed${speed ? ` of ${speed}` : ""}.`;
    default:
      return "Not finite: one of its numbers was NaN or infinite.";
  }
}

/**
 * The next step after `step` at which the player's action was discarded, going round to the start.
 * @param {Game} game
 * @param {number} step
 * @param {number} player
 */
export function nextDiscard(game, step, player) {
  for (let ahead = 0; ahead < game.steps; ahead++) {
    const candidate = 1 + ((step + ahead) % game.steps);
    if (game.action(candidate, player)?.discarded) return candidate;
  }
  return undefined;
}
