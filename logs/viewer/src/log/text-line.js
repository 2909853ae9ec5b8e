/** Parses one line of log.out. */
import { MAX_PLAYERS, tooManyPlayers } from "#src/log/limits.js";

/** @import { Frame } from "#src/log/game.js" */

export const FORM = "a line looks like `players.NAME:x,y:score;!x,y,height`";

const NUMBER = /[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?/y;
/** Fifteen digits are what a JavaScript number holds exactly. */
const SCORE = /-?\d{1,15}(?!\d)/y;
/** Java's `DecimalFormat` writes the last two for NaN and infinity. */
const NOT_FINITE = /^[-+]?(?:nan|inf|\ufffd|∞)/i;

/** What is wrong with a line. Its message follows the line's number. */
export class LineProblem extends Error {}

/** The line is sound as far as it goes. */
export class EndsEarly extends LineProblem {
  constructor() {
    super(`is not a whole line of a log: ${FORM}`);
  }
}

const otherPlayers = () =>
  new LineProblem("does not have the first line's players: keep each game in a file of its own");
const notFinite = () =>
  new LineProblem(
    "holds NaN or an infinite number, which a bot's illegal action let into the game: keep only the lines before it",
  );
const decimalCommas = () =>
  new LineProblem(
    "has decimal commas, which cannot be told from the commas between numbers: run the controller again with `java -Duser.language=en`",
  );

/**
 * @param {string} line Trimmed, and not empty.
 * @param {string[]} names The first line fills this; every other must match it.
 * @returns {Frame}
 */
export function parseLine(line, names) {
  const parser = new LineParser(line);
  const isFirst = names.length === 0;
  const positions = [];
  const scores = [];
  while (parser.next !== "!") {
    if (!isFirst) parser.knownName(names[scores.length] ?? "");
    else if (names.length < MAX_PLAYERS) names.push(parser.newName());
    else throw tooManyPlayers();
    parser.skip(":");
    positions.push(parser.numbers(2));
    parser.skip(":");
    scores.push(parser.match(SCORE, "a score"));
    parser.skip(";");
  }
  if (names.length === 0) throw parser.expected("a player");
  if (scores.length !== names.length) throw otherPlayers();
  parser.skip("!");
  const balloon = parser.numbers(3);
  if (parser.rest !== "") throw parser.expected("the line's end");
  return { positions, scores, balloon };
}

class LineParser {
  #line;
  #at = 0;

  /** @param {string} line */
  constructor(line) {
    this.#line = line;
  }

  get next() {
    return this.#line.charAt(this.#at);
  }

  get rest() {
    return this.#line.slice(this.#at);
  }

  /** @param {string} what */
  expected(what) {
    if (this.rest === "") return new EndsEarly();
    return new LineProblem(
      `has ${JSON.stringify(this.rest.slice(0, 20))} where ${what} should be: ${FORM}`,
    );
  }

  /** @param {string} symbol */
  skip(symbol) {
    if (this.next !== symbol) throw this.expected(`\`${symbol}\``);
    this.#at++;
  }

  newName() {
    const end = this.#line.indexOf(":", this.#at);
    if (end < 0) throw new EndsEarly();
    if (end === this.#at) throw this.expected("a name");
    const name = this.#line.slice(this.#at, end);
    this.#at = end;
    return name;
  }

  /** @param {string} name */
  knownName(name) {
    const end = this.#at + name.length;
    if (name !== "" && this.#line.charAt(end) === ":" && this.#line.slice(this.#at, end) === name) {
      this.#at = end;
      return;
    }
    const { rest } = this;
    // A cut inside a character leaves a replacement character.
    if (name.startsWith(rest.replace(/\ufffd$/, ""))) throw new EndsEarly();
    throw rest.includes(":") && rest.includes(";") ? otherPlayers() : this.expected("a player");
  }

  /** @param {number} count */
  numbers(count) {
    const numbers = [this.#number()];
    while (numbers.length < count) {
      this.skip(",");
      numbers.push(this.#number());
    }
    if (this.next === "," && /^,[-\d]/.test(this.rest)) throw decimalCommas();
    return numbers;
  }

  #number() {
    const number = this.match(NUMBER, "a number");
    if (!Number.isFinite(number)) throw notFinite();
    if (this.#at + 2 >= this.#line.length && /^e-?$/i.test(this.rest)) throw new EndsEarly();
    return number;
  }

  /**
   * @param {RegExp} pattern
   * @param {string} what
   */
  match(pattern, what) {
    const start = this.#at;
    pattern.lastIndex = start;
    if (!pattern.test(this.#line)) {
      if (NOT_FINITE.test(this.rest)) throw notFinite();
      throw this.rest === "-" ? new EndsEarly() : this.expected(what);
    }
    this.#at = pattern.lastIndex;
    return Number(this.#line.slice(start, this.#at));
  }
}
