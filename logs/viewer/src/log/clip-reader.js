/** Reads a game as `wbw` packs it into a page. `logs/src/page/packer.rs` describes the form. */
import { DISCARD_CAUSES } from "#src/log/actions.js";
import { Game } from "#src/log/game.js";
import { LogError } from "#src/log/limits.js";

/** @import { LoggedAction } from "#src/log/actions.js" */
/** @import { Frame } from "#src/log/game.js" */

const VERSION = 1;
const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
const VALUES = Int8Array.from({ length: 128 }, (_, code) =>
  DIGITS.indexOf(String.fromCharCode(code)),
);
const UNITS = 10_000;
const MIDDLE = 2 ** 17;
const VELOCITY = 1;
const LAST_HITTER = 2;
const SPLASH = 4;
const CREDIT = 8;
const MOVE = 2;
const HIT = 3;
const KIND = 3;
const MOVED = 4;
const SCORED = 8;
const VECTOR = 16;
const DISCARDED = 32;

const bits = new DataView(new ArrayBuffer(8));

/**
 * @param {Iterable<string>} pieces Each holds whole lines.
 * @throws {LogError} If it is from a newer release.
 */
export function readClip(pieces) {
  const game = new Game();
  /** @type {Unpacker | undefined} */
  let unpacker;
  for (const piece of pieces) {
    for (const line of piece.split("\n").slice(0, -1)) {
      if (unpacker) game.add(unpacker.frame(line));
      else unpacker = new Unpacker((game.header = headerIn(line)).players.length);
    }
  }
  return game;
}

/**
 * @param {string} line
 * @returns {Game["header"]}
 */
function headerIn(line) {
  const { clip, players, seed, game, dice, notices } = JSON.parse(line);
  if (clip !== VERSION) throw new LogError("it was stored by a newer wbw: upgrade to watch it");
  return {
    players,
    seed: seed ?? undefined,
    game: game ?? undefined,
    dice: dice ?? undefined,
    notices,
  };
}

class Unpacker {
  #line = "";
  #at = 0;
  #balloonUnits = [0, 0, 0];
  #velocityUnits = [0, 0, 0];
  #positionUnits;
  #positions;
  #scores;

  /** @param {number} players */
  constructor(players) {
    this.#positionUnits = Array.from({ length: players }, () => [0, 0]);
    this.#positions = Array.from({ length: players }, () => [0, 0]);
    this.#scores = Array.from({ length: players }, () => 0);
  }

  /**
   * @param {string} line
   * @returns {Frame} Good until the next call.
   */
  frame(line) {
    this.#line = line;
    this.#at = 0;
    const flags = this.#digits(1);
    /** @type {Frame} */
    const frame = {
      positions: this.#positions,
      scores: this.#scores,
      balloon: this.#numbers(this.#balloonUnits),
      velocity: flags & VELOCITY ? this.#numbers(this.#velocityUnits) : undefined,
      last_hitter: flags & LAST_HITTER ? this.#digits(2) : undefined,
    };
    if (flags & SPLASH) {
      frame.splash = {
        player: this.#digits(2),
        credit: flags & CREDIT ? this.#digits(2) : undefined,
        odds: this.#numbers(this.#scores.map(() => 0)),
      };
    }
    frame.actions = this.#scores.map((_, player) => this.#player(player));
    return this.#at < line.length ? { ...JSON.parse(line.slice(this.#at)), ...frame } : frame;
  }

  /**
   * @param {number} player
   * @returns {LoggedAction | undefined}
   */
  #player(player) {
    const flags = this.#digits(1);
    const kind = flags & KIND;
    const before = this.#positions[player];
    if (flags & MOVED) this.#positions[player] = this.#numbers(this.#positionUnits[player]);
    if (flags & SCORED) this.#scores[player] = this.#exact();
    if (kind === 0) return undefined;
    const after = this.#positions[player];
    /** @type {LoggedAction} */
    const action = {};
    if (kind === HIT) action.hit = this.#numbers([0, 0, 0]);
    else if (flags & VECTOR) action.move = this.#numbers([0, 0]);
    else if (kind === MOVE) action.move = [after[0] - before[0], after[1] - before[1]];
    if (flags & DISCARDED) {
      action.discarded = DISCARD_CAUSES[this.#digits(1)];
      action.violation = this.#exact();
    }
    return action;
  }

  /** @param {number} count At most five. */
  #digits(count) {
    let value = 0;
    for (let shift = 0; shift < 6 * count; shift += 6)
      value |= VALUES[this.#line.charCodeAt(this.#at++)] << shift;
    return value;
  }

  #exact() {
    this.#at++;
    const low = this.#digits(5);
    const middle = this.#digits(1);
    const high = this.#digits(5);
    bits.setUint32(4, low | (middle << 30));
    bits.setUint32(0, (middle >> 2) | (high << 4));
    return bits.getFloat64(0);
  }

  /** @param {number[]} units Those of the frame before, which it brings up to date. */
  #numbers(units) {
    const values = [];
    for (let index = 0; index < units.length; index++) {
      if (this.#line[this.#at] === "!") {
        values[index] = this.#exact();
        units[index] = Math.trunc(values[index] * UNITS);
      } else {
        units[index] += this.#digits(3) - MIDDLE;
        values[index] = units[index] / UNITS;
      }
    }
    return values;
  }
}
