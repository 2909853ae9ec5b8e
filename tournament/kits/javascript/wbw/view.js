// What a player sees, and the helpers that build legal actions from it.
"use strict";

const { HIT, hit, move } = require("./actions.js");
const { Balloon, HIT_HEIGHT, REACH } = require("./balloon.js");
const { Vec2, Vec3, vec2, vec3 } = require("./geometry.js");
const marks = require("./marks.js");
const { Rng } = require("./rng.js");

/**
 * @typedef {import("./geometry.js").Point} Point
 * @typedef {{speed: number, strength: number, luck: number}} Stats
 * @typedef {Stats & {name: string}} Entry
 * @typedef {{slot: number, seed: number, recorded: boolean, steps: number, you: number,
 *   parameters: Record<string, number>, players: Entry[]}} Game One game of a start frame.
 * @typedef {{numbers: Float64Array, at: number}} Row Where a game's latest turn is.
 */

// A row is the slot, the step, the balloon's six numbers, and each player's two.
const [STEP, X, Y, HEIGHT, VX, VY, VZ, PLAYERS] = [1, 2, 3, 4, 5, 6, 7, 8];
/** How far an action's squared length may exceed the stat's square. */
const TOLERANCE = 0.001;

/** @param {Game} game */
const rowWidth = (game) => PLAYERS + 2 * game.players.length;

/** The point on the field below the balloon. @param {Row} row */
const balloonPosition = ({ numbers, at }) => new Vec2(numbers[at + X], numbers[at + Y]);

/** One player, as everyone sees it. It stays up to date all game. */
class PlayerView {
  #row;

  /** @param {Row} row @param {Entry} entry @param {number} turn */
  constructor(row, { name, speed, strength, luck }, turn) {
    this.#row = row;
    this.name = name;
    /** Its place in the turn order, from 0. */
    this.turn = turn;
    this.stats = { speed, strength, luck };
  }

  /** Where it stands. */
  get position() {
    const { numbers, at } = this.#row;
    const own = at + PLAYERS + 2 * this.turn;
    return new Vec2(numbers[own], numbers[own + 1]);
  }

  /** Whether it is within `REACH` of the balloon, whatever the height. */
  inReach() {
    return this.position.distanceSquared(balloonPosition(this.#row)) <= REACH * REACH;
  }
}

/**
 * The game as one player sees it at its turn: no scores, no last hitter and no dice.
 *
 * The view and its players stay up to date all game. The balloon and vectors are copies, which a
 * bot may keep. Every helper that returns an action returns a finite one within the bot's stats.
 */
class View {
  #row;
  #slot;
  #entries;
  // Each of these is made when the bot first asks for it.
  /** @type {PlayerView[] | undefined} */
  #playerViews;
  /** @type {Rng | undefined} */
  #rng;

  /** @param {Row} row @param {Game} game */
  constructor(row, game) {
    this.#row = row;
    this.#slot = game.slot;
    /** This bot's seed in this game, below 2^53. */
    this.seed = game.seed;
    /** The game's length. */
    this.steps = game.steps;
    /** Whether anyone will see this game's notes and drawings. */
    this.isRecorded = game.recorded;
    this.#entries = game.players;
    this.me = new PlayerView(row, game.players[game.you], game.you);
  }

  /** This bot's own generator in this game. */
  get rng() {
    return (this.#rng ??= new Rng(this.seed));
  }

  get #players() {
    return (this.#playerViews ??= this.#entries.map((entry, turn) =>
      turn === this.me.turn ? this.me : new PlayerView(this.#row, entry, turn),
    ));
  }

  /** Everyone, in turn order, in a new array. Those before me have already acted in this step. */
  get players() {
    return this.#players.slice();
  }

  /** Everyone but me, in turn order. */
  get others() {
    return this.#players.filter((player) => player !== this.me);
  }

  /** The step being played, from 0. */
  get step() {
    return this.#row.numbers[this.#row.at + STEP];
  }

  /** The balloon, with the velocity that this step's earlier hits gave it. */
  get balloon() {
    const { numbers, at } = this.#row;
    const velocity = new Vec3(numbers[at + VX], numbers[at + VY], numbers[at + VZ]);
    return new Balloon(balloonPosition(this.#row), this.#height(), velocity);
  }

  #height() {
    return this.#row.numbers[this.#row.at + HEIGHT];
  }

  /** The other player nearest to me: the first in turn order on a tie, and myself when alone. */
  nearest() {
    const here = this.me.position;
    let nearest = this.me;
    let least = Infinity;
    for (const player of this.#players) {
      const gap = player.position.distanceSquared(here);
      if (gap < least && player !== this.me) {
        nearest = player;
        least = gap;
      }
    }
    return nearest;
  }

  /** Whether the balloon is low enough and near enough for me to hit. */
  canHit() {
    return this.#height() <= HIT_HEIGHT && this.me.inReach();
  }

  /**
   * Why the rules would discard this action, such as "too_high". Null if they would not.
   * @param {import("./actions.js").Action} action
   */
  check({ kind, x, y, z }) {
    const vector = new Vec3(x, y, z);
    const { speed, strength } = this.me.stats;
    const exceeds = (/** @type {number} */ stat) => vector.dot(vector) > stat * stat + TOLERANCE;
    if (!vector.isFinite()) return "not_finite";
    if (kind !== HIT) return exceeds(speed) ? "too_fast" : null;
    if (!this.canHit()) return this.#height() > HIT_HEIGHT ? "too_high" : "out_of_reach";
    return exceeds(strength) ? "too_strong" : null;
  }

  /** The way from me to the point below the balloon. */
  toBalloon() {
    return balloonPosition(this.#row).sub(this.me.position);
  }

  /** Walks in a direction at full speed. @param {Point} direction */
  moveAlong(direction) {
    const { x, y } = vec2(direction).withLength(this.me.stats.speed);
    return move(x, y);
  }

  /** Walks towards a point, and stops on it. @param {Point} point */
  moveTowards(point) {
    return this.approach(point, 0);
  }

  /** Walks straight away from a point at full speed. @param {Point} point */
  moveAwayFrom(point) {
    return this.moveAlong(this.me.position.sub(vec2(point)));
  }

  /**
   * Walks towards a point, and stops `gap` short of it. It stays put when already that near.
   * @param {Point} point
   */
  approach(point, gap = 0) {
    const way = vec2(point).sub(this.me.position);
    const wanted = way.length() - gap;
    const { x, y } = way.withLength(wanted > 0 ? Math.min(wanted, this.me.stats.speed) : 0);
    return move(x, y);
  }

  /** Walks towards the balloon, and stops `gap` short of it. */
  chase(gap = 0) {
    return this.approach(balloonPosition(this.#row), gap);
  }

  /** Walks straight away from the balloon at full speed. */
  flee() {
    return this.moveAwayFrom(balloonPosition(this.#row));
  }

  /** Hits in a direction with full strength. @param {import("./geometry.js").Point3} direction */
  hitAlong(direction) {
    const { x, y, z } = vec3(direction).withLength(this.me.stats.strength);
    return hit(x, y, z);
  }

  /**
   * Hits the balloon towards a point with full strength. A slope of 0 is level, and 1 is 45° up.
   * @param {Point} point
   */
  hitTowards(point, slope = 0) {
    return this.#hitSloped(vec2(point).sub(balloonPosition(this.#row)), slope);
  }

  /** Hits the balloon away from a point, as `hitTowards` does towards one. @param {Point} point */
  hitAwayFrom(point, slope = 0) {
    return this.#hitSloped(balloonPosition(this.#row).sub(vec2(point)), slope);
  }

  /** @param {Vec2} heading @param {number} slope */
  #hitSloped(heading, slope) {
    const force = new Vec2(1, slope).withLength(this.me.stats.strength);
    const { x, y } = heading.withLength(force.x);
    return hit(x, y, force.y);
  }

  /**
   * Attaches a note to this turn, as `console.log` writes it. Unrecorded, it formats nothing.
   * @param {unknown[]} values
   */
  note(...values) {
    if (this.isRecorded) marks.note(this.#slot, values);
  }

  /** Marks a point in the replay of this turn. @param {Point} point */
  drawPoint(point) {
    if (this.isRecorded) marks.draw(this.#slot, "point", [point]);
  }

  /** Draws a line in the replay of this turn. @param {Point} start @param {Point} end */
  drawLine(start, end) {
    if (this.isRecorded) marks.draw(this.#slot, "line", [start, end]);
  }

  /** Draws a circle in the replay of this turn. @param {Point} centre @param {number} radius */
  drawCircle(centre, radius) {
    if (this.isRecorded) marks.draw(this.#slot, "circle", [centre], radius);
  }
}

module.exports = { PlayerView, STEP, View, rowWidth };
