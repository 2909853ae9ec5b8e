/** What the viewer is looking at: the moment, the speed, the view and the selected bot. */
import { eventStepsOf } from "#src/log/game-summary.js";
import { clamp } from "#src/ui/scale.js";

/** @import { Game } from "#src/log/game.js" */
/** @import { EventSteps } from "#src/log/game-summary.js" */
/** @import { Badge } from "#src/ui/badges.js" */

export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16, 64];
const STEPS_A_SECOND = 6;
/** A single step is played rather than jumped, at this many steps a second. */
const STEPPING_PACE = 7;
const TILT_SECONDS = 0.5;

export class ReplayState {
  /** The step that the panels show. */
  step = 0;
  /** The moment that the stage shows, which lies between steps while things move. */
  time = 0;
  playing;
  speed = 1;
  is3d = false;
  /** From 0 (top-down) to 1 (3D). It trails `is3d`. */
  tilt = 0;
  /** @type {number | undefined} */
  selected;
  /** @type {"balloon" | number | undefined} What the camera keeps in view: nothing after a pan. */
  following = "balloon";
  /** Called after every change. */
  onChange = () => {};
  /** @type {EventSteps[]} By player, once asked for. */
  #eventSteps = [];

  /**
   * @param {Game} game
   * @param {Badge[]} badges One for each player.
   * @param {boolean} animated False for people who ask for less motion.
   */
  constructor(game, badges, animated) {
    this.game = game;
    this.badges = badges;
    this.animated = animated;
    this.playing = animated;
    /** The 3D camera circles by itself until it is turned by hand. */
    this.orbiting = animated;
  }

  /**
   * @param {Partial<Pick<ReplayState, "step" | "playing" | "speed" | "is3d" | "selected" |
   *   "following" | "orbiting">>} changes
   */
  set(changes) {
    Object.assign(this, changes);
    this.onChange();
  }

  /**
   * Goes to a step and pauses there.
   * @param {number} wanted
   */
  seek(wanted) {
    const step = clamp(Math.round(wanted), 0, this.game.steps);
    if (!this.animated || Math.abs(step - this.time) > 1.5) this.time = step;
    this.set({ step, playing: false });
  }

  togglePlay() {
    if (!this.playing && this.step === this.game.steps) this.step = this.time = 0;
    this.set({ playing: !this.playing });
  }

  /** @param {1 | -1} direction */
  seekDrop(direction) {
    const { game, step } = this;
    const drop = game.drops[direction > 0 ? game.dropsBy(step) : game.dropsBy(step - 1) - 1];
    if (drop) this.jump(drop.step);
  }

  /**
   * Plays just the step that leads to `step`.
   * @param {number} step
   */
  jump(step) {
    this.time = Math.max(0, step - 1);
    this.seek(step);
  }

  /** @param {number} player */
  eventStepsOf(player) {
    return (this.#eventSteps[player] ??= eventStepsOf(this.game, player));
  }

  /** @param {1 | -1} direction */
  shiftSpeed(direction) {
    this.set({ speed: SPEEDS[SPEEDS.indexOf(this.speed) + direction] ?? this.speed });
  }

  /** @param {number | undefined} selected */
  select(selected) {
    const following = typeof this.following === "number" ? (selected ?? "balloon") : this.following;
    this.set({ selected, following });
  }

  /**
   * Lets time pass.
   * @param {number} seconds
   * @returns {boolean} Whether anything is still moving.
   */
  advance(seconds) {
    if (this.playing) {
      this.time = Math.min(this.game.steps, this.time + seconds * STEPS_A_SECOND * this.speed);
      this.step = Math.round(this.time);
      this.playing = this.time < this.game.steps;
    } else {
      this.time = approach(this.time, this.step, seconds * STEPPING_PACE);
    }
    this.tilt = approach(this.tilt, Number(this.is3d), this.animated ? seconds / TILT_SECONDS : 1);
    return this.playing || this.time !== this.step || this.tilt !== Number(this.is3d);
  }
}

/**
 * @param {number} value
 * @param {number} goal
 * @param {number} mostChange
 */
function approach(value, goal, mostChange) {
  return clamp(goal, value - mostChange, value + mostChange);
}

/**
 * @typedef {{ element: HTMLElement, update: () => void }} Panel A part of the page that shows the
 *   state.
 */
