/**
 * One projection serves both views: top-down is the 3D camera tilted upright, without perspective.
 */
import { clamp, mix } from "#src/ui/scale.js";

/** @import { Point } from "#src/log/game.js" */
/** @typedef {{ x: number, y: number }} Pixel */
/** @typedef {Pixel & { size: number, depth: number }} Spot `size` is pixels to a unit there. */

export const CLOSEST_FRAMING = 32;
const LEAST_SPAN = 8;
const MOST_SPAN = 2_000_000;
const LEAST_PITCH = 0.2;
const MOST_PITCH = 1.35;
/** The eye's distance, in spans. */
const EYE_DISTANCE = 2.2;
/** From above, height still lifts the balloon off its shadow by this much a unit. */
const OVERHEAD_LIFT = 0.23;
/** Heights are drawn shorter than they are, so that the camera can stay close to the players. */
const HEIGHT_SCALE = 0.65;
/** Keeps points beside and behind the eye finite, and on the right side of the screen. */
const NEAREST_DEPTH = 0.2;
/** Pixels at the edges that framing leaves clear. On a narrow stage, controls take up the top. */
const MARGINS = { side: 32, bottom: 44, top: 44, narrowTop: 100 };
const NARROW = 560;

export class Camera {
  width = 1;
  height = 1;
  /** @type {Point} The point on the ground that it looks at. */
  target = { x: 0, y: 0, z: 0 };
  /** The span that suits what it follows. */
  framing = CLOSEST_FRAMING;
  /** 0 from above, 1 in 3D, and in between while changing. */
  tilt = 0;
  #yaw = 0.5;
  #pitch = 0.6;
  /** How far the viewer has zoomed in from the framing. */
  #closeness = 1;

  /** Units of ground across the stage's shorter side. */
  get span() {
    return this.framing / this.#closeness;
  }

  /** Pixels to a unit, at the target. */
  get scale() {
    return Math.min(this.width, this.height) / (this.span * mix(1, 1.06, this.tilt));
  }

  get yaw() {
    return this.#yaw * this.tilt;
  }

  get pitch() {
    return mix(Math.PI / 2, this.#pitch, this.tilt);
  }

  /** @returns {Pixel} Where the target shows: low on the stage, to leave space for the balloon. */
  get centre() {
    return { x: this.width / 2, y: this.height * mix(0.57, 0.66, this.tilt) };
  }

  /**
   * @param {Point} point
   * @returns {Spot}
   */
  project(point) {
    const { centre } = this;
    const { right, up, depth } = this.#offsets(point, this.target);
    const size =
      this.scale / Math.max(NEAREST_DEPTH, 1 + (this.tilt * depth) / (EYE_DISTANCE * this.span));
    return { x: centre.x + right * size, y: centre.y - up * size, size, depth };
  }

  /**
   * The least span at which all the points would show: `project`, solved for the span.
   * @param {Point[]} points
   * @param {Point} target
   */
  spanToShow(points, target) {
    const { centre, width, height } = this;
    const top = width < NARROW ? MARGINS.narrowTop : MARGINS.top;
    const spaces = [centre.x - MARGINS.side, centre.y - top, height - centre.y - MARGINS.bottom];
    const [beside, above, below] = spaces.map((space) => Math.max(1, space));
    const spans = points.map((point) => {
      const { right, up, depth } = this.#offsets(point, target);
      const share = Math.max(Math.abs(right) / beside, up / above, -up / below);
      return share * this.scale * this.span - (this.tilt * depth) / EYE_DISTANCE;
    });
    return Math.max(...spans);
  }

  /**
   * Where a point lies from the target, in units, as the eye is turned.
   * @param {Point} point
   * @param {Point} target
   */
  #offsets(point, target) {
    const { yaw, pitch } = this;
    const [east, north] = [point.x - target.x, point.y - target.y];
    const ahead = north * Math.cos(yaw) - east * Math.sin(yaw);
    const lift = Math.max(HEIGHT_SCALE * Math.cos(pitch), OVERHEAD_LIFT);
    return {
      right: east * Math.cos(yaw) + north * Math.sin(yaw),
      up: ahead * Math.sin(pitch) + point.z * lift,
      depth: ahead * Math.cos(pitch) - point.z * HEIGHT_SCALE * Math.sin(pitch),
    };
  }

  /**
   * The point on the ground that lies so far right of the target and ahead of it.
   * @param {number} right
   * @param {number} ahead
   * @returns {Point}
   */
  groundAt(right, ahead) {
    const [cos, sin] = [Math.cos(this.yaw), Math.sin(this.yaw)];
    return {
      x: this.target.x + right * cos - ahead * sin,
      y: this.target.y + right * sin + ahead * cos,
      z: 0,
    };
  }

  /**
   * @param {Pixel} pixel
   * @param {number} margin How far inside the edge it must be; negative allows outside.
   */
  shows({ x, y }, margin) {
    return x >= margin && x <= this.width - margin && y >= margin && y <= this.height - margin;
  }

  /** @param {number} factor */
  zoom(factor) {
    this.#closeness = this.framing / clamp(this.span / factor, LEAST_SPAN, MOST_SPAN);
  }

  /**
   * Drags the ground by some pixels.
   * @param {number} dx
   * @param {number} dy
   */
  pan(dx, dy) {
    this.target = this.groundAt(-dx / this.scale, dy / this.scale / Math.sin(this.pitch));
  }

  /**
   * @param {number} turn Radians around the target.
   * @param {number} rise Radians towards overhead.
   */
  orbit(turn, rise) {
    // Kept within half a turn, so that the way back to top-down is the short one.
    this.#yaw = Math.atan2(Math.sin(this.#yaw + turn), Math.cos(this.#yaw + turn));
    this.#pitch = clamp(this.#pitch + rise, LEAST_PITCH, MOST_PITCH);
  }

  resetZoom() {
    this.#closeness = 1;
  }
}
