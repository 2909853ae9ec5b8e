/** Checks that parsed JSON has the shape of a log, so that nothing later needs to. */
import { damagedJson, LogError, MAX_PLAYERS, tooManyPlayers } from "#src/log/limits.js";

/** @import { Frame, Header } from "#src/log/game.js" */

const VERSION = 1;
const SCORE_LIMIT = 1e15;

/** @typedef {(value: any) => boolean} Test */

/** @type {(test: Test) => Test} */
const optional = (test) => (value) => value === undefined || value === null || test(value);
/** @type {(value: unknown, length: number, test: Test) => boolean} */
const isListOf = (value, length, test) =>
  Array.isArray(value) && value.length === length && value.every(test);
/** @type {Test} */
const isText = (value) => typeof value === "string";
/** @type {Test} */
const isObject = (value) => typeof value === "object" && value !== null;
/** @type {Test} */
const isScore = (value) => Number.isInteger(value) && Math.abs(value) < SCORE_LIMIT;
/** @type {Test} */
const isPair = (value) => isListOf(value, 2, Number.isFinite);
/** @type {Test} */
const isTriple = (value) => isListOf(value, 3, Number.isFinite);
const [maybeNumber, maybeText, maybeTriple] = [Number.isFinite, isText, isTriple].map(optional);
const [maybeMove, maybeHit] = [2, 3].map((length) =>
  optional((value) => isListOf(value, length, maybeNumber)),
);
/** @type {Test} */
const isAction = (action) =>
  isObject(action) && maybeMove(action.move) && maybeHit(action.hit) && maybeText(action.discarded);
const maybeTexts = optional((value) => Array.isArray(value) && value.every(isText));
const maybePair = optional(isPair);
const maybeLine = optional((value) => isListOf(value, 4, Number.isFinite));
/** @type {Test} */
const isMark = (mark) =>
  isObject(mark) &&
  maybeText(mark.note) &&
  maybePair(mark.point) &&
  maybeLine(mark.line) &&
  maybeTriple(mark.circle);
/** @type {Test} */
const isPlayer = (player) =>
  isText(player?.name) && [player.speed, player.strength, player.luck].every(maybeNumber);

/**
 * @param {any} log The document, with or without its frames.
 * @returns {Header}
 */
export function checkHeader({ format, version, players, seed, game, dice, notices }) {
  if (format !== "wbw-log")
    throw new LogError("this JSON file is not a game's log: use a run's log.json or log.out");
  if (Number.isInteger(version) && version > VERSION) {
    throw new LogError(
      `this log has format version ${version}, which needs a newer wbw: upgrade to read it`,
    );
  }
  if (version !== VERSION || !Array.isArray(players) || players.length === 0)
    throw damagedJson("it lacks its `version` or its `players`");
  if (players.length > MAX_PLAYERS) throw tooManyPlayers();
  if (!players.every(isPlayer))
    throw damagedJson("a player lacks its name, or has a stat that is not a number");
  if (!maybeText(seed) || !/^\d+$/.test(seed ?? "0"))
    throw damagedJson("the seed is not a whole number");
  if (!maybeNumber(game) || !maybeText(dice))
    throw damagedJson("its `game` or its `dice` cannot be read");
  if (!maybeTexts(notices)) throw damagedJson("its `notices` are not a list of texts");
  return {
    players,
    seed: seed ?? undefined,
    game: game ?? undefined,
    dice: dice ?? undefined,
    notices: notices ?? undefined,
  };
}

/**
 * @param {any} frame
 * @param {number} index
 * @param {number} players
 * @returns {Frame}
 */
export function checkFrame(frame, index, players) {
  if (players > MAX_PLAYERS) throw tooManyPlayers();
  const problem = problemIn(frame ?? {}, players);
  if (problem) throw damagedJson(`frame ${index} ${problem}`);
  return frame;
}

/**
 * @param {any} frame
 * @param {number} players
 */
function problemIn(
  {
    positions,
    scores,
    balloon,
    velocity,
    actions = [],
    last_hitter,
    splash,
    faults = [],
    marks = [],
  },
  players,
) {
  /** @type {Test} */
  const isSeat = (player) => Number.isInteger(player) && player >= 0 && player < players;
  const maybeSeat = optional(isSeat);
  const oneEach =
    isListOf(positions, players, isPair) &&
    isListOf(scores, players, isScore) &&
    (isListOf(actions, 0, isAction) || isListOf(actions, players, isAction)) &&
    (!splash || isListOf(splash.odds, players, Number.isFinite));
  if (!oneEach) return "does not have one sound entry for each player";
  if (!isTriple(balloon) || !maybeTriple(velocity))
    return "does not say where the balloon is, or how it moves";
  if (
    !Array.isArray(faults) ||
    !faults.every((fault) => isText(fault?.cause) && isText(fault.message))
  )
    return "has a fault without a cause or a message";
  if (!Array.isArray(marks) || !marks.every(isMark)) return "has a mark that cannot be read";
  const allSeated =
    maybeSeat(last_hitter) &&
    faults.every((fault) => isSeat(fault.player)) &&
    marks.every((mark) => isSeat(mark.player)) &&
    (!splash || (isSeat(splash.player) && maybeSeat(splash.credit)));
  return allSeated ? undefined : "names a player who is not in the game";
}
