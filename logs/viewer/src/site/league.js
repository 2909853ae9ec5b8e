/** The league that `wbw` writes into the site's pages, and what follows from its rounds. */
import { fragmentOf } from "#src/ui/address.js";

/** @import { Fields } from "#src/ui/address.js" */
/** @import { Badge } from "#src/ui/badges.js" */

/**
 * @typedef {object} Placing
 * @property {string} name
 * @property {number} place From 1, by mean.
 * @property {[number, number]} rank
 * @property {number} mean
 * @property {[number, number] | null} interval
 */

/**
 * @typedef {object} Round
 * @property {number} number
 * @property {string} date As 2015-03-01.
 * @property {number} games
 * @property {number} bots How many played.
 * @property {Placing[]} standings On an entrant's page, only its own.
 */

/** @typedef {{ number: number, round: number, file: string | null, sha256: string }} Version */
/** @typedef {{ path: string, reason: string, name: string | null }} SetAside */

/**
 * @typedef {object} Entrant
 * @property {string} name
 * @property {string} page A file name.
 * @property {string | null} author
 * @property {boolean} house
 * @property {boolean} playing Whether it is in the latest round.
 * @property {boolean} ignores_seed
 * @property {number | null} ms_per_game
 * @property {Version[]} versions
 * @property {number[]} differing_games Clips that did not come out as the counted game did.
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
 * The address of an entrant's page, of a game there, or else of the front page.
 * @param {Site} site
 * @param {Fields} fields
 */
export function addressOf(site, fields) {
  if (fields.bot === undefined) return FRONT_PAGE;
  const { name, page } = entrantNamed(site, String(fields.bot));
  if (fields.game === undefined) return encodeURIComponent(page);
  return (name === site.own ? "" : encodeURIComponent(page)) + fragmentOf(fields);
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
 * @typedef {{ kind: "new" | "back" } | { kind: "moved", places: number, isClear: boolean }} Move A
 *   move is clear when the two rounds' ranges of ranks do not overlap.
 */

/**
 * How a bot's place differs from the round before, if it played and there was a round before.
 * @param {League} league
 * @param {string} name
 * @param {number} index Of the round.
 * @returns {Move | undefined}
 */
export function moveOf({ rounds }, name, index = rounds.length - 1) {
  const [before, now] = [placingIn(rounds[index - 1], name), placingIn(rounds[index], name)];
  if (!now || index === 0) return undefined;
  if (!before)
    return { kind: rounds.slice(0, index).some((it) => placingIn(it, name)) ? "back" : "new" };
  const isClear = now.rank[1] < before.rank[0] || now.rank[0] > before.rank[1];
  return { kind: "moved", places: before.place - now.place, isClear };
}

/**
 * The version that first played in a round, unless it is the entrant's first.
 * @param {Entrant} entrant
 * @param {number} round
 */
export function revisionIn({ versions }, round) {
  return versions.findLast((version) => version.round === round && version.number > 1);
}
