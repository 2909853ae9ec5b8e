/** Reads the JSON log from pieces of text. */
import { Game } from "#src/log/game.js";
import { checkFrame, checkHeader } from "#src/log/json-shape.js";
import { JsonSplitter, parseOrNothing } from "#src/log/json-splitter.js";
import { damagedJson, LogError, MAX_STEPS, tooManySteps } from "#src/log/limits.js";

export class JsonReader {
  #game = new Game();
  #splitter = new JsonSplitter((frames) => this.#addFrames(frames));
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
    const outline = parseOrNothing(this.#splitter.finish());
    if (!outline) throw damagedJson("it is not valid JSON");
    game.header = checkHeader(outline);
    if (this.#frameError) throw this.#frameError;
    if (game.steps < 0) throw damagedJson("it has no frames");
    if (game.playerCount !== game.header.players.length)
      throw damagedJson("frame 0 does not have one entry for each player");
    return game;
  }

  /** @param {any[] | undefined} frames */
  #addFrames(frames) {
    if (this.#frameError) return;
    const game = this.#game;
    try {
      if (!frames) throw damagedJson(`it is not valid JSON in or after frame ${game.steps + 1}`);
      for (const frame of frames) {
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
