/**
 * Where things are between frames. All of it is a function of time alone, so a seek needs no
 * history. Time is in steps: step k plays from k − 1 to k.
 */
import { START_HEIGHT } from "#src/log/rules.js";
import { clamp, mix } from "#src/ui/scale.js";

/** @import { Game, Point } from "#src/log/game.js" */

/** A log shows only the new balloon at a drop. The old one lands this long before the frame. */
export const LANDING_STEPS_EARLY = 0.5;
const CAMERA_WINDOW = 6;

/**
 * @param {Point} from
 * @param {Point} to
 * @param {number} share
 * @returns {Point}
 */
export function between(from, to, share) {
  return { x: mix(from.x, to.x, share), y: mix(from.y, to.y, share), z: mix(from.z, to.z, share) };
}

/** @param {Point} point */
export function onGround(point) {
  return { ...point, z: 0 };
}

/**
 * @param {Game} game
 * @param {number} time
 * @param {number} player
 */
export function playerAt(game, time, player) {
  const before = Math.floor(time);
  return between(
    game.position(before, player),
    game.position(Math.ceil(time), player),
    time - before,
  );
}

/**
 * @param {Game} game
 * @param {number} time
 * @returns {Point & { fullness: number }} A new balloon fills from 0 to 1.
 */
export function balloonAt(game, time) {
  const [before, after] = [Math.floor(time), Math.ceil(time)];
  const from = game.balloon(before);
  const to = game.balloon(after);
  const share = time - before;
  if (game.dropsBy(after) === game.dropsBy(before))
    return { ...between(from, to, share), fullness: 1 };
  const fall = 1 - LANDING_STEPS_EARLY;
  if (share < fall) return { ...between(from, onGround(to), share / fall), fullness: 1 };
  return { ...to, z: START_HEIGHT, fullness: (share - fall) / LANDING_STEPS_EARLY };
}

/**
 * A moving average of a path, which gives the camera a steady hand.
 * @param {Game} game
 * @param {number} time
 * @param {(step: number) => Point} path
 * @returns {Point}
 */
export function smoothed(game, time, path) {
  let x = 0;
  let y = 0;
  let total = 0;
  for (let step = Math.ceil(time - CAMERA_WINDOW); step <= time + CAMERA_WINDOW; step++) {
    const weight = (1 - ((step - time) / CAMERA_WINDOW) ** 2) ** 2;
    const point = path(clamp(step, 0, game.steps));
    x += point.x * weight;
    y += point.y * weight;
    total += weight;
  }
  return { x: x / total, y: y / total, z: 0 };
}
