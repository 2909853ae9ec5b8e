/** Reads the JSON log from pieces of text. */
import { Game } from "#src/log/game.js";
import { checkFrame, checkHeader } from "#src/log/json-shape.js";
import { JsonSplitter } from "#src/log/json-splitter.js";
import { damagedJson, LogError, MAX_STEPS, tooManySteps } from "#src/log/limits.js";

export class JsonReader {
  #game = new Game();
  #splitter = new JsonSplitter((json) => this.#addFrames(json));
  /**
   * @type {LogError | undefined} Held back until the header is read: a newer version would explain
   *   it.
   */
  #frameError;

  /** @param {string} text */
  push(text) {
    this.#splitter.push(text);
  }

  finish() {
    const game = this.#game;
    game.header = checkHeader(parse(this.#splitter.finish(), "outside its frames"));
    if (this.#frameError) throw this.#frameError;
    if (game.steps < 0) throw damagedJson("it has no frames");
    if (game.playerCount !== game.header.players.length)
      throw damagedJson("frame 0 does not have one entry for each player");
    return game;
  }

  /** @param {string} json */
  #addFrames(json) {
    if (this.#frameError) return;
    const game = this.#game;
    try {
      for (const frame of parse(json, `in or after frame ${game.steps + 1}`)) {
        if (game.steps === MAX_STEPS) throw tooManySteps();
        // The players may come after the frames, so frame 0 sets their number.
        game.add(
          checkFrame(
            frame,
            game.steps + 1,
            game.steps < 0 ? frame?.positions?.length : game.playerCount,
          ),
        );
      }
    } catch (error) {
      if (!(error instanceof LogError)) throw error;
      this.#frameError = error;
    }
  }
}

/**
 * @param {string} json
 * @param {string} place
 */
function parse(json, place) {
  try {
    return JSON.parse(json);
  } catch {
    throw damagedJson(`it is not valid JSON ${place}`);
  }
}
