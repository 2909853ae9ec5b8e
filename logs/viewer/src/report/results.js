/** The shape of results.json, as far as the report uses it. */
import { digest } from "#src/log/game-summary.js";

/** @import { Fields } from "#src/ui/address.js" */
/** @import { Badge } from "#src/ui/badges.js" */
/** @typedef {{ game: number, step: number, cause: string, message: string }} FaultNote */
/** @typedef {FaultNote & { place?: string | null, count?: number }} FaultKind With its example. */
/** @typedef {"mean" | "wins"} RankBy */
/** @typedef {"faults" | "budget"} PlacedLast */
/** @typedef {{ of: string, on: string, points: number, interval: [number, number] }} Influence */

/**
 * @typedef {object} Standing
 * @property {string} name
 * @property {number} place From 1. Bots whose figures are equal share one.
 * @property {[number, number]} rank The best and the worst place that it may deserve.
 * @property {PlacedLast} [placed_last] Why it comes after the others, whatever its figures.
 * @property {number} games Those that it played.
 * @property {number} mean
 * @property {[number, number] | null} interval
 * @property {number | null} deviation
 * @property {number} win_share
 * @property {[number, number] | null} win_interval
 * @property {number} credits
 * @property {number} splashes
 * @property {number} hits
 * @property {Record<string, number>} discarded
 * @property {number} faults
 * @property {Record<string, number>} faults_by_cause
 * @property {FaultNote[]} first_faults
 * @property {FaultKind[]} fault_kinds
 * @property {boolean} repeats False if it was seen to play the same game in two ways.
 * @property {{ game: number, score: number }} best
 * @property {{ game: number, score: number }} worst
 * @property {(number | null)[]} mean_by_turn
 * @property {number[]} games_by_turn
 * @property {[score: number, count: number][]} scores
 * @property {number[]} beat
 * @property {number[]} [met] Games shared with each bot, where there are tables.
 */

/**
 * @typedef {object} BotRecord
 * @property {string} name
 * @property {string} bot
 * @property {number} speed
 * @property {number} strength
 * @property {number} luck
 * @property {Record<string, number>} [parameters]
 * @property {{ path: string, sha256: string }} [program]
 */

/**
 * @typedef {object} Results
 * @property {string} seed
 * @property {number} games
 * @property {number} steps
 * @property {RankBy} rank_by
 * @property {boolean} partial
 * @property {number | null} table
 * @property {Influence[]} influence
 * @property {boolean} reproducible
 * @property {string} command
 * @property {string} watch_command
 * @property {number} drops_per_game
 * @property {BotRecord[]} bots
 * @property {Standing[]} standings
 * @property {string[]} warnings
 * @property {string[]} notes
 */

/**
 * @typedef {object} StoredRun What the folder of a report holds.
 * @property {string} stored_command Opens a game, given that folder and `--game`.
 * @property {[start: number, end: number][]} played The numbers of its games, each range without its end.
 * @property {number[]} kept The games that open as they were scored, whatever became of the bots' files.
 */

/**
 * @typedef {object} Run All that the report's parts are made from.
 * @property {Results} results
 * @property {Badge[]} badges In the order of the standings.
 * @property {{ name: string, game: number, evidence: string }[]} evidence
 * @property {(game: number) => boolean} holds Whether the page can play that game.
 * @property {(fields: Fields) => string} link The address of a bot's view, or of a game.
 */

/** @type {Record<PlacedLast, string>} */
export const WHY_PLACED_LAST = {
  faults: "faulted in over half of its games",
  budget: "was stopped for being over its time budget",
};

/**
 * A short word that tells one run from another.
 * @param {Results} results
 */
export function runId({ seed, steps, standings }) {
  const text = JSON.stringify([seed, steps, standings.map(({ scores }) => scores)]);
  return digest([...text].map((letter) => letter.charCodeAt(0)));
}

/**
 * How a bot fared against a rival, in the games that they shared.
 * @param {Results} results
 * @param {number} botIndex
 * @param {number} rival
 */
export function pairRecord({ standings, games }, botIndex, rival) {
  const [won, lost] = [standings[botIndex].beat[rival], standings[rival].beat[botIndex]];
  return { won, lost, games: standings[botIndex].met?.[rival] ?? games };
}

/**
 * The bots that have a mean to show, each with its index. In part of a run, some may not have sat.
 * @param {Results} results
 */
export function played({ standings }) {
  return standings.flatMap((standing, botIndex) =>
    standing.games > 0 ? [{ standing, botIndex }] : [],
  );
}

/**
 * The counts that are not zero, most first.
 * @param {Record<string, number>} counts
 */
export function causesIn(counts) {
  return Object.entries(counts)
    .filter(([, count]) => count > 0)
    .sort((a, b) => b[1] - a[1]);
}

/**
 * Such as "2–5", or nothing where its place is certain.
 * @param {Pick<Standing, "rank">} bot
 */
export function rangeOf({ rank: [best, worst] }) {
  return best === worst ? undefined : `${best}–${worst}`;
}
