"use strict";

const { Action } = require("./actions.js");
const { mayBeResourceLimit, reportError, reportWrongAction } = require("./faults.js");
const { current } = require("./math_random.js");
const { constructForGame } = require("./player.js");
const { GameRandom } = require("./rng.js");
const { View, rowWidth } = require("./view.js");

/**
 * @typedef {import("./view.js").Row} Row
 * @typedef {{bot: import("./player.js").Bot, view: View, row: Row, random: GameRandom}} OpenGame
 */

const NO_TURNS = new Float64Array(0);

/** The games of one start frame. */
class Batch {
  /** @type {OpenGame[]} */
  #games = [];
  #width;
  #hasSeveralGames;

  /** @param {import("./player.js").BotClass} botClass @param {import("./view.js").Game[]} games */
  constructor(botClass, games) {
    this.#width = games.length > 0 ? rowWidth(games[0]) : 1;
    this.#hasSeveralGames = games.length > 1;
    for (const game of games) {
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

  /** The actions for a frame of turns. @param {Float64Array} numbers */
  play(numbers) {
    const actions = new Float64Array((4 * numbers.length) / this.#width);
    for (let at = 0, out = 0; at < numbers.length; at += this.#width, out += 4) {
      const slot = numbers[at];
      const { bot, view, row, random } = this.#games[slot];
      current.game = random;
      row.numbers = numbers;
      row.at = at;
      try {
        const action = bot.act(view);
        if (action instanceof Action) {
          actions[out] = action.kind;
          actions[out + 1] = action.x;
          actions[out + 2] = action.y;
          actions[out + 3] = action.z;
        } else {
          reportWrongAction(slot, action);
        }
      } catch (error) {
        this.#fault(slot, error);
      }
    }
    return actions;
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
    if (this.#hasSeveralGames && mayBeResourceLimit(error)) throw error;
    reportError(slot, error);
  }
}

module.exports = { Batch };
