/** Reads log.out, in its current and its earlier form, from pieces of text. */
import { Game } from "#src/log/game.js";
import { LogError, MAX_STEPS, tooManySteps } from "#src/log/limits.js";
import { EndsEarly, FORM, LineProblem, parseLine } from "#src/log/text-line.js";
import { START_HEIGHT } from "#src/log/rules.js";

/** @import { Frame } from "#src/log/game.js" */

const MAX_LINE_LENGTH = 2 ** 20;
/** A control character that is no kind of space. */
const NOT_TEXT = /[^\P{Cc}\s\0]/u;

/** @param {number} value */
function hasFifthPlace(value) {
  return Math.abs(value) < 1e9 && Math.round(value * 1e4) / 1e4 !== value;
}

export class TextReader {
  #game = new Game();
  /** @type {string[]} */
  #names = [];
  #unfinishedLine = "";
  #lineNumber = 0;
  #hasStarted = false;
  /** @type {number | undefined} A line that ends early. Only the last may. */
  #cutLine;

  /** @param {string} text */
  push(text) {
    const joined = this.#unfinishedLine + text.replaceAll("\u2212", "-");
    // A return at the very end waits, since the next piece may begin with its newline.
    const lines = joined.split(joined.includes("\r") ? /\r?\n|\r(?!$)/ : "\n");
    this.#unfinishedLine = lines.pop() ?? "";
    for (const line of lines) this.#read(line);
    if (this.#unfinishedLine.length >= MAX_LINE_LENGTH) this.#read(this.#unfinishedLine);
  }

  finish() {
    const game = this.#game;
    this.#read(this.#unfinishedLine);
    if (game.steps < 0) throw new LogError("the log is empty: `wbw play` writes one");
    game.isCut = Boolean(this.#cutLine);
    if (this.#cutLine)
      game.warnings.push(`line ${this.#cutLine} is cut off, so the log ends before it`);
    game.header = {
      players: this.#names.map((name) => ({ name: name.replace(/^players\./, "") })),
    };
    return game;
  }

  /** @param {Frame} frame */
  #add(frame) {
    const [x, y, height] = frame.balloon;
    const isStart = x === 0 && y === 0 && height === START_HEIGHT && !frame.scores.some(Boolean);
    if (isStart && this.#hasStarted)
      throw new LineProblem("starts another game: keep each game in a file of its own");
    this.#hasStarted = !isStart;
    this.#game.isEarlierForm ||= frame.balloon.some(hasFifthPlace);
    this.#game.add(frame);
  }

  /** @param {string} untrimmed */
  #read(untrimmed) {
    const number = ++this.#lineNumber;
    if (untrimmed.length >= MAX_LINE_LENGTH)
      throw new LogError(`line ${number} is over 1 MiB long: ${FORM}`);
    const line = untrimmed.trim();
    if (line === "") return;
    if (this.#cutLine) throw new LogError(`line ${this.#cutLine} ${new EndsEarly().message}`);
    try {
      this.#add(parseLine(line, this.#names));
    } catch (problem) {
      if (problem instanceof EndsEarly && this.#game.steps >= 0) this.#cutLine = number;
      else if (this.#game.steps < 0 && NOT_TEXT.test(line))
        throw new LogError(
          "this is not a text file, so it is no log: if it is compressed, unpack it first",
        );
      else
        throw problem instanceof LineProblem
          ? new LogError(`line ${number} ${problem.message}`)
          : problem;
    }
    if (this.#game.steps > MAX_STEPS) throw tooManySteps();
  }
}
