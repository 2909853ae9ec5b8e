"use strict";

const { isMainThread } = require("node:worker_threads");
const { current } = require("./math_random.js");
const { declaration } = require("./player.js");
const { GameRandom } = require("./rng.js");
const { Batch } = require("./batch.js");
const { END, START, TURNS, getConnection } = require("./protocol.js");

/**
 * Plays every game that wbw asks for. It returns at once, and Node ends when there are no more.
 * @param {import("./player.js").BotClass} botClass A class that extends `Player`.
 */
function serve(botClass) {
  process.off("exit", warnIfNeverServed);
  const connection = getConnection();
  const declared = declaration(botClass);
  if (typeof declared === "string") return quit(declared);
  let batch = new Batch(botClass, []);
  const isListening = connection.listen(declared, (kind, frame) => {
    if (kind === START) {
      batch = new Batch(botClass, frame.json());
      connection.reply();
    } else if (kind === TURNS) {
      const count = batch.actionNumbers(frame.numberCount);
      batch.play(frame.numbers, frame.numberCount, connection.replyNumbers(count));
      connection.reply(count);
    } else if (kind === END) {
      for (const { slot, score } of frame.json()) batch.end(slot, score);
      connection.reply();
    }
  });
  if (!isListening) quit(`This is a bot. To play it: wbw run ${process.argv[1]} contest`);
}

/** @param {string} advice */
function quit(advice) {
  console.error(advice);
  process.exit(1);
}

/** @param {number} status */
function warnIfNeverServed(status) {
  if (status === 0) console.error("No bot was started: end the file with wbw.serve(MyBot);");
}

// Only under wbw does merely using the kit take the streams. A bot's children do not inherit that.
if (process.env.WBW_KITS && isMainThread) {
  delete process.env.WBW_KITS;
  getConnection();
  // For draws before any game, as when the bot's file is loaded.
  current.game = new GameRandom(0);
  process.on("exit", warnIfNeverServed);
}

module.exports = { serve };
