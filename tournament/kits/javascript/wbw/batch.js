"use strict";

const { Action, WAIT } = require("./actions.js");
const { mayBeResourceLimit, reportError, reportWrongAction } = require("./faults.js");
const { current } = require("./math_random.js");
const { constructForGame } = require("./player.js");
const { GameRandom } = require("./rng.js");
const { STEP, View, rowWidth } = require("./view.js");

/**
 * @typedef {import("./view.js").Row} Row
 * @typedef {{bot: import("./player.js").Bot, view: View, row: Row, random: GameRandom}} OpenGame
 */

const NO_TURNS = new Float64Array(0);
const ACTION_WIDTH = 4;

/** Since the process began. */
let gamesGiven = 0;

/** The games of one start frame. */
class Batch {
  /** @type {OpenGame[]} */
  #games = [];
  #width;
  #lastStep = Infinity;

  /** @param {import("./player.js").BotClass} botClass @param {import("./view.js").Game[]} games */
  constructor(botClass, games) {
    this.#width = games.length > 0 ? rowWidth(games[0]) : 1;
    gamesGiven += games.length;
    for (const game of games) {
      this.#lastStep = Math.min(this.#lastStep, game.steps - 1);
      const row = { numbers: NO_TURNS, at: 0 };
      const random = new GameRandom(game.seed);
      current.game = random;
      try {
        const bot = constructForGame(botClass, game.parameters);
        this.#games[game.slot] = { bot, view: new View(row, game), row, random };
      } catch (error) {
        this.#fault(game.slot, error);
      }
    }
  }

  /** How many numbers answer so many of turns. @param {number} count */
  actionNumbers(count) {
    return (ACTION_WIDTH * count) / this.#width;
  }

  /** @param {Float64Array} turns @param {number} count Of numbers. @param {Float64Array} actions */
  play(turns, count, actions) {
    for (let at = 0, out = 0; at < count; at += this.#width, out += ACTION_WIDTH) {
      const action = this.#act(turns, at);
      actions[out] = action.kind;
      actions[out + 1] = action.x;
      actions[out + 2] = action.y;
      actions[out + 3] = action.z;
    }
  }

  /** @param {Float64Array} turns @param {number} at */
  #act(turns, at) {
    const slot = turns[at];
    const { bot, view, row, random } = this.#games[slot];
    current.game = random;
    // The bot may still look at its view in `gameOver`, when the frame has been overwritten.
    const isLast = turns[at + STEP] >= this.#lastStep;
    row.numbers = isLast ? turns.slice(at, at + this.#width) : turns;
    row.at = isLast ? 0 : at;
    try {
      const action = bot.act(view);
      if (action instanceof Action) return action;
      reportWrongAction(slot, action);
    } catch (error) {
      this.#fault(slot, error);
    }
    return WAIT;
  }

  /** @param {number} slot @param {number} score */
  end(slot, score) {
    try {
      const { bot, random } = this.#games[slot];
      current.game = random;
      bot.gameOver?.(score);
    } catch (error) {
      this.#fault(slot, error);
    }
  }

  /** @param {number} slot @param {unknown} error */
  #fault(slot, error) {
    // The process ends, and wbw plays these games again one at a time.
    if (gamesGiven > 1 && mayBeResourceLimit(error)) throw error;
    reportError(slot, error);
  }
}

module.exports = { Batch };
