/** The league that `wbw` writes into the site's pages, and what follows from its rounds. */
import { fragmentOf } from "#src/ui/address.js";

/** @import { LastFault } from "#src/report/faults.js" */
/** @import { PlacedLast, RankBy } from "#src/report/results.js" */
/** @import { Fields } from "#src/ui/address.js" */
/** @import { Badge } from "#src/ui/badges.js" */

/**
 * @typedef {{ kind: "new" | "back" } | { kind: "moved", places: number, is_clear: boolean }} Move A
 *   move is clear when the two rounds' ranges of ranks do not overlap.
 */

/**
 * @typedef {object} Placing
 * @property {string} name
 * @property {number} place From 1.
 * @property {[number, number]} rank
 * @property {PlacedLast} [placed_last]
 * @property {Move | null} move
 * @property {number} mean
 * @property {[number, number] | null} interval
 * @property {number} win_share
 * @property {[number, number] | null} win_interval
 */

/**
 * @typedef {object} Round
 * @property {number} number
 * @property {string} id Differs if the round is taken back and played again.
 * @property {string} date As 2015-03-01.
 * @property {string | null} label What the host calls it.
 * @property {RankBy} rank_by
 * @property {number} steps
 * @property {string} watch_command
 * @property {{ folder: string, numbers: number[] }} game_files The games that the site keeps.
 * @property {Record<string, string>} former_names What entrants who have since been renamed were
 *   called in it, by today's name.
 * @property {LastFault[]} faults_after_the_end
 * @property {number} games
 * @property {number} bots How many played.
 * @property {Placing[]} standings On an entrant's page, only its own.
 */

/** @typedef {{ number: number, round: number, file: string | null, sha256: string }} Version */
/** @typedef {{ path: string, reason: string, name: string | null, author: string | null }} SetAside */

/**
 * @typedef {object} Entrant
 * @property {string} name
 * @property {string} page A file name.
 * @property {string | null} author
 * @property {string | null} url It begins with `http://` or `https://`.
 * @property {boolean} house
 * @property {boolean} playing Whether it is in the latest round.
 * @property {boolean} plays_last_good Whether its newest version is set aside.
 * @property {number | null} ms_per_game
 * @property {Version[]} versions
 */

/**
 * @typedef {object} League
 * @property {string} title
 * @property {number} round
 * @property {Round[]} rounds Oldest first.
 * @property {Entrant[]} entrants Everyone who ever played, in the order of their arrival.
 * @property {SetAside[]} set_aside
 */

/**
 * @typedef {object} Site
 * @property {League} league
 * @property {Map<string, Entrant & Badge>} entrants By name. Each keeps its colour from round to round.
 * @property {string} [own] The entrant whose page this is.
 */

export const FRONT_PAGE = "index.html";

/**
 * @param {Site} site
 * @param {string} name
 */
export function entrantNamed({ entrants }, name) {
  const entrant = entrants.get(name);
  if (!entrant) throw new Error(`the league has no entrant named ${name}`);
  return entrant;
}

/**
 * The address of a game of the latest round, of an entrant's page, or else of the front page.
 * @param {Site} site
 * @param {Fields} fields
 */
export function addressOf(site, fields) {
  const round = site.league.rounds.at(-1);
  if (fields.game !== undefined)
    return fragmentOf({ round: round?.number, run: round?.id, ...fields });
  if (fields.bot === undefined) return FRONT_PAGE;
  return encodeURIComponent(entrantNamed(site, String(fields.bot)).page);
}

/**
 * @param {Round | undefined} round
 * @param {string} name
 */
export function placingIn(round, name) {
  return round?.standings.find((placing) => placing.name === name);
}

/**
 * The rounds that a bot played, oldest first. `index` counts all of the league's rounds.
 * @param {League} league
 * @param {string} name
 */
export function placingsOf({ rounds }, name) {
  return rounds.flatMap((round, index) => {
    const placing = placingIn(round, name);
    return placing ? [{ ...placing, round, index }] : [];
  });
}

/**
 * How a bot's place in the latest round differs from the round before.
 * @param {League} league
 * @param {string} name
 */
export function moveOf({ rounds }, name) {
  return placingIn(rounds.at(-1), name)?.move;
}

/** @param {Round} round */
export function roundName({ number, label }) {
  return label === null ? `Round ${number}` : `Round ${number} (${label})`;
}

/**
 * The version that first played in a round, unless it is the entrant's first.
 * @param {Entrant} entrant
 * @param {number} round
 */
export function revisionIn({ versions }, round) {
  return versions.findLast((version) => version.round === round && version.number > 1);
}
