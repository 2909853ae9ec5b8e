/**
 * One game, stored for quick look-up by step. Step 0 is the start; step k is the state after k
 * steps.
 */
import { Actions } from "#src/log/actions.js";
import { PagedArray } from "#src/log/paged-array.js";
import { CREDIT_POINTS, SPLASH_POINTS, START_HEIGHT } from "#src/log/rules.js";

/** @import { LoggedAction } from "#src/log/actions.js" */
/** @typedef {{ name: string, speed?: number, strength?: number, luck?: number }} Player */
/**
 * @typedef {object} Header
 * @property {Player[]} players
 * @property {string} [seed]
 * @property {number} [game]
 * @property {string} [dice]
 * @property {string[]} [notices] What its viewer should know, such as where a bot's notes stop.
 */
/** @typedef {{ player?: number, credit?: number, odds?: number[] }} Splash */
/** @typedef {{ player: number, cause: string, message?: string }} Fault */
/**
 * @typedef {{ player: number, note?: string, point?: number[], line?: number[], circle?: number[] }} Mark
 */
/**
 * @typedef {object} Frame A frame of the JSON log.
 * @property {number[][]} positions
 * @property {number[]} scores
 * @property {number[]} balloon
 * @property {number[]} [velocity]
 * @property {(LoggedAction | undefined)[]} [actions]
 * @property {number} [last_hitter]
 * @property {Splash} [splash]
 * @property {Fault[]} [faults]
 * @property {Mark[]} [marks]
 */
/** @typedef {Splash & { step: number }} Drop */
/** @typedef {{ x: number, y: number, z: number }} Point */

export class Game {
  /** @type {Header} */
  header = { players: [] };
  /** The number of the last step. */
  steps = -1;
  playerCount = 0;
  /** Whether the log records what the players did, which log.out does not. */
  hasActions = false;
  /** Whether it is from the earlier form of log.out, which does not round its numbers. */
  isEarlierForm = false;
  /** Whether the game is known to go on after the last step here. */
  isCut = false;
  /** @type {Drop[]} */
  drops = [];
  /** @type {(Fault & { step: number })[]} */
  faults = [];
  /** @type {string[]} */
  warnings = [];

  #positions = new PagedArray();
  #scores = new PagedArray();
  #balloon = new PagedArray();
  #velocity = new PagedArray();
  #actions = new Actions();
  /** @type {Map<number, Mark[]>} By step. */
  #marks = new Map();
  #lastHitters = new PagedArray();

  /** @param {Frame} frame */
  add(frame) {
    const step = ++this.steps;
    this.playerCount = frame.scores.length;
    for (let player = 0; player < this.playerCount; player++) {
      const cell = this.#cell(step, player);
      this.#positions.put(2 * cell, frame.positions[player][0]);
      this.#positions.put(2 * cell + 1, frame.positions[player][1]);
      this.#scores.put(cell, frame.scores[player]);
      const action = frame.actions?.[player];
      if (action) this.#actions.put(cell, action);
      this.hasActions ||= Boolean(action);
    }
    for (let axis = 0; axis < 3; axis++) {
      this.#balloon.put(3 * step + axis, frame.balloon[axis]);
      this.#velocity.put(3 * step + axis, frame.velocity?.[axis] ?? NaN);
    }
    this.#lastHitters.put(step, frame.last_hitter ?? -1);
    const splash = frame.splash ?? this.#inferSplash(step);
    if (splash)
      this.drops.push({
        step,
        player: splash.player,
        credit: splash.credit ?? undefined,
        odds: splash.odds,
      });
    for (const fault of frame.faults ?? []) this.faults.push({ ...fault, step });
    const marks = frame.marks?.filter(
      (mark) => (mark.note ?? mark.point ?? mark.line ?? mark.circle ?? null) !== null,
    );
    if (marks?.length) this.#marks.set(step, marks);
  }

  /**
   * Scores change only at a drop, and the changes say who was splashed and who had the credit.
   * @param {number} step
   * @returns {Splash | undefined}
   */
  #inferSplash(step) {
    if (step === 0 || this.balloon(step).z !== START_HEIGHT) return undefined;
    /** @type {Splash | undefined} */
    let splash;
    for (let player = 0; player < this.playerCount; player++) {
      const change = this.score(step, player) - this.score(step - 1, player);
      const both = change === CREDIT_POINTS - SPLASH_POINTS;
      if (both || change === -SPLASH_POINTS) splash = { ...splash, player };
      if (both || change === CREDIT_POINTS) splash = { ...splash, credit: player };
    }
    return splash;
  }

  /**
   * @param {number} step
   * @param {number} player
   */
  #cell(step, player) {
    return step * this.playerCount + player;
  }

  /**
   * @param {number} step
   * @param {number} player
   * @returns {Point}
   */
  position(step, player) {
    const cell = this.#cell(step, player);
    return { x: this.#positions.get(2 * cell), y: this.#positions.get(2 * cell + 1), z: 0 };
  }

  /**
   * @param {number} step
   * @param {number} player
   */
  score(step, player) {
    return this.#scores.get(this.#cell(step, player));
  }

  /** @param {number} step */
  balloon(step) {
    return pointAt(this.#balloon, step);
  }

  /** @param {number} step */
  velocity(step) {
    const velocity = pointAt(this.#velocity, step);
    return Number.isNaN(velocity.x) ? undefined : velocity;
  }

  /** @param {number} step */
  lastHitter(step) {
    const player = this.#lastHitters.get(step);
    return player < 0 ? undefined : player;
  }

  /**
   * What the player did in the step that led to `step`, if the log says.
   * @param {number} step
   * @param {number} player
   */
  action(step, player) {
    return this.#actions.get(this.#cell(step, player));
  }

  /**
   * @param {number} step
   * @param {number} player
   */
  didHit(step, player) {
    const action = this.action(step, player);
    return action?.kind === "hit" && !action.discarded;
  }

  /**
   * The exact figure behind a discard, in a game whose other numbers are rounded.
   * @param {number} step
   * @param {number} player
   */
  violation(step, player) {
    return this.#actions.violation(this.#cell(step, player));
  }

  /**
   * The player's notes and drawings in the step that led to `step`.
   * @param {number} step
   * @param {number} player
   */
  marks(step, player) {
    return this.#marks.get(step)?.filter((mark) => mark.player === player) ?? [];
  }

  /**
   * The player's fault, if it has had one by `step`.
   * @param {number} step
   * @param {number} player
   */
  faultBy(step, player) {
    return this.faults.find((fault) => fault.player === player && fault.step <= step);
  }

  /**
   * How many drops there have been, up to and including `step`.
   * @param {number} step
   */
  dropsBy(step) {
    let low = 0;
    let high = this.drops.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.drops[middle].step <= step) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /**
   * The drops from step `first` to step `last`.
   * @param {number} first
   * @param {number} last
   */
  dropsBetween(first, last) {
    return this.drops.slice(this.dropsBy(Math.ceil(first) - 1), this.dropsBy(last));
  }
}

/**
 * @param {PagedArray} column
 * @param {number} step
 * @returns {Point}
 */
function pointAt(column, step) {
  return { x: column.get(3 * step), y: column.get(3 * step + 1), z: column.get(3 * step + 2) };
}

/**
 * The horizontal distance, which is the one that the rules use.
 * @param {Point} a
 * @param {Point} b
 */
export function gapBetween(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}
