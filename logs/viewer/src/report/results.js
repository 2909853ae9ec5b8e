/** The shape of results.json, as far as the report uses it. */

/**
 * @typedef {object} Standing
 * @property {string} name
 * @property {[number, number]} rank
 * @property {number} mean
 * @property {[number, number] | null} interval
 * @property {number | null} deviation
 * @property {number} win_share
 * @property {number} credits
 * @property {number} splashes
 * @property {number} hits
 * @property {Record<string, number>} discarded
 * @property {number} faults
 * @property {Record<string, number>} faults_by_cause
 * @property {{ game: number, step: number, cause: string, message: string }[]} first_faults
 * @property {{ game: number, score: number }} best
 * @property {{ game: number, score: number }} worst
 * @property {(number | null)[]} mean_by_turn
 * @property {number[]} games_by_turn
 * @property {[score: number, count: number][]} scores
 * @property {number[]} beat
 */

/**
 * @typedef {object} Entry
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
 * @property {boolean} partial
 * @property {string} command
 * @property {number} drops_per_game
 * @property {Entry[]} bots
 * @property {Standing[]} standings
 * @property {string[]} warnings
 */

/**
 * The command that replays one game of the run.
 * @param {Results} results
 * @param {number | string} game
 */
export function replayCommand({ command }, game) {
  // The last `--games`, since a bot's own command line may hold one too.
  return command
    .replace(/^(\S+) run\b/, "$1 play")
    .replace(/^(.*) --games \d+/s, `$1 --game ${game}`);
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
