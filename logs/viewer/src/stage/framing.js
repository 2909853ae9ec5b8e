/**
 * Aims the camera so that the balloon and the crowd around it are in view. It looks ahead as well as
 * back, so it has pulled out by the time a hard hit flies.
 */
import { gapBetween } from "#src/log/game.js";
import { CLOSEST_FRAMING } from "#src/stage/camera.js";
import { smoothed } from "#src/stage/motion.js";
import { clamp, mix } from "#src/ui/scale.js";

/** @import { Game, Point } from "#src/log/game.js" */
/** @import { Camera } from "#src/stage/camera.js" */

/** A player further from the balloon than this has left the game, and gets an arrow. */
const FARTHEST = 70;
const WIDEST_FRAMING = 400;
/** How many steps before and after a wide moment the camera is on its way. */
const EASING_STEPS = 16;
const STEPS_REMEMBERED = 400;

export class Framing {
  #game;
  /** @type {Map<number, { points: Point[], middle: Point }>} By step. */
  #crowds = new Map();

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
  }

  /**
   * @param {Camera} camera
   * @param {number} time
   */
  aim(camera, time) {
    if (this.#crowds.size > STEPS_REMEMBERED) this.#crowds.clear();
    const last = Math.min(this.#game.steps, time + EASING_STEPS);
    let framing = CLOSEST_FRAMING;
    for (let step = Math.max(0, Math.ceil(time - EASING_STEPS)); step <= last; step++) {
      const needed = camera.spanToShow(this.#crowdAt(step).points, this.#targetAt(step));
      const weight = (1 - ((step - time) / EASING_STEPS) ** 2) ** 2;
      const eased = mix(CLOSEST_FRAMING, Math.min(needed, WIDEST_FRAMING), weight);
      if (eased > framing) framing = eased;
    }
    camera.target = this.#targetAt(time);
    camera.framing = framing;
  }

  /** @param {number} time */
  #targetAt(time) {
    return smoothed(this.#game, time, (step) => this.#crowdAt(step).middle);
  }

  /** @param {number} step */
  #crowdAt(step) {
    const crowd = this.#crowds.get(step) ?? crowdAt(this.#game, step);
    this.#crowds.set(step, crowd);
    return crowd;
  }
}

/**
 * The balloon, its shadow, and the players who are not much further from it than most.
 * @param {Game} game
 * @param {number} step
 */
function crowdAt(game, step) {
  const balloon = game.balloon(step);
  const near = game.header.players
    .map((_, player) => game.position(step, player))
    .map((point) => ({ point, gap: gapBetween(point, balloon) }))
    .filter(({ gap }) => gap < FARTHEST)
    .sort((a, b) => a.gap - b.gap);
  const limit = clamp(1.1 * near[(near.length - 1) >> 1]?.gap + 6, 0, FARTHEST);
  const players = near.filter(({ gap }) => gap <= limit).map(({ point }) => point);
  const points = [balloon, { ...balloon, z: 0 }, ...players];
  /** @param {number[]} values */
  const midway = (values) => Math.min(...values) / 2 + Math.max(...values) / 2;
  const [x, y] = [points.map((point) => point.x), points.map((point) => point.y)].map(midway);
  return { points, middle: { x, y, z: 0 } };
}
