/**
 * Cuts the frames out of a JSON log as its text arrives. Parsed whole, a long log would be millions
 * of objects at once, and the longest would not fit in a string.
 */
import { damagedJson, tooLarge } from "#src/log/limits.js";

const FRAMES_KEY = /[{,]\s*"frames"\s*:\s*$/;
const MAX_VALUE_LENGTH = 4 * 2 ** 20;

/**
 * @param {string} json
 * @returns {any} Nothing if it is not JSON.
 */
export function parseOrNothing(json) {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

/**
 * Visits the brackets and commas outside strings, until `visit` returns true.
 * @param {string} text It does not start inside a string.
 * @param {(symbol: string, depth: number, at: number) => boolean} visit A bracket has the depth of
 *   what is around it.
 * @returns {number} Where it stopped, or −1.
 */
function findPunctuation(text, visit) {
  let depth = 0;
  for (let at = 0; at < text.length; at++) {
    const symbol = text[at];
    if (symbol === '"') {
      for (at++; at < text.length && text[at] !== '"'; at++) if (text[at] === "\\") at++;
    } else if (symbol === "[" || symbol === "{") {
      if (visit(symbol, depth++, at)) return at;
    } else if (symbol === "]" || symbol === "}") {
      if (visit(symbol, --depth, at)) return at;
    } else if (symbol === "," && visit(symbol, depth, at)) {
      return at;
    }
  }
  return -1;
}

export class JsonSplitter {
  /** @type {"head" | "frames" | "tail"} */
  #part = "head";
  /** The document up to and including the bracket that opens its frames. */
  #head = "";
  /** What has arrived of the present part, less the frames already handed on. */
  #text = "";
  #onFrames;

  /** @param {(frames: any[] | undefined) => void} onFrames Takes nothing for text that is not JSON. */
  constructor(onFrames) {
    this.#onFrames = onFrames;
  }

  /** @param {string} piece */
  push(piece) {
    this.#text += piece;
    if (this.#part === "head") this.#findFrames();
    if (this.#part === "frames" && !this.#guessWholeFrames()) this.#scanWholeFrames();
    if (this.#text.length > MAX_VALUE_LENGTH) throw tooLarge("4 MiB in one frame or value");
  }

  /** @returns {string} The document with an empty list of frames. */
  finish() {
    if (this.#part === "frames") this.#scanWholeFrames();
    const outline = this.#head + this.#text;
    const isClosed =
      findPunctuation(outline, (symbol, depth) => symbol === "}" && depth === 0) >= 0;
    if (!isClosed) throw damagedJson("it is cut off");
    return outline;
  }

  #findFrames() {
    const text = this.#text;
    const bracket = findPunctuation(
      text,
      (symbol, depth, at) =>
        symbol === "[" && depth === 1 && FRAMES_KEY.test(text.slice(Math.max(0, at - 100), at)),
    );
    if (bracket < 0) return;
    this.#part = "frames";
    this.#head = text.slice(0, bracket + 1);
    this.#text = text.slice(bracket + 1);
  }

  /**
   * The short cut for frames that begin as `wbw` writes them. A wrong guess does no harm: text that
   * parses as a list can only be whole frames.
   */
  #guessWholeFrames() {
    const comma = this.#text.lastIndexOf(",", this.#text.lastIndexOf('{"positions"'));
    const frames = comma > 0 && parseOrNothing(`[${this.#text.slice(0, comma)}]`);
    if (!frames) return false;
    this.#onFrames(frames);
    this.#text = this.#text.slice(comma + 1);
    return true;
  }

  #scanWholeFrames() {
    const text = this.#text;
    let comma = -1;
    const end = findPunctuation(text, (symbol, depth, at) => {
      if (symbol === "," && depth === 0) comma = at;
      return depth < 0;
    });
    if (end < 0 && comma < 0) return;
    this.#onFrames(parseOrNothing(`[${text.slice(0, end < 0 ? comma : end)}]`));
    this.#text = text.slice(end < 0 ? comma + 1 : end);
    if (end >= 0) this.#part = "tail";
  }
}
