/** What a game adds up to: the steps that matter to a player, and who stands where. */

/** @import { Game } from "#src/log/game.js" */
/** @typedef {Record<"splashes" | "credits" | "hits" | "discards" | "marks", number[]>} EventSteps */

/**
 * The steps at which each kind of thing happened to a player, in order.
 * @param {Game} game
 * @param {number} player
 * @returns {EventSteps}
 */
export function eventStepsOf(game, player) {
  const steps = Array.from({ length: game.steps }, (_, index) => index + 1);
  return {
    splashes: game.drops.filter((drop) => drop.player === player).map(({ step }) => step),
    credits: game.drops.filter((drop) => drop.credit === player).map(({ step }) => step),
    hits: steps.filter((step) => game.didHit(step, player)),
    discards: steps.filter((step) => game.action(step, player)?.discarded),
    marks: steps.filter((step) => game.marks(step, player).length > 0),
  };
}

/**
 * The players at a step, best first. Those who tie share a rank.
 * @param {Game} game
 * @param {number} step
 */
export function rankingAt(game, step) {
  const ranking = game.header.players
    .map((_, player) => ({ player, score: game.score(step, player), rank: 1 }))
    .sort((a, b) => b.score - a.score);
  ranking.forEach((row, place) => {
    row.rank = ranking[place - 1]?.score === row.score ? ranking[place - 1].rank : place + 1;
  });
  return ranking;
}

/**
 * A short word that tells one game from another, whichever format it was read from.
 * @param {Game} game
 */
export function fingerprint({ steps, playerCount, drops }) {
  return digest([steps, playerCount, ...drops.flatMap(({ step, player }) => [step, player ?? 0])]);
}

/** @param {number[]} figures Whole numbers. */
export function digest(figures) {
  return figures.reduce((hash, figure) => (Math.imul(hash, 31) + figure) >>> 0, 0).toString(36);
}
