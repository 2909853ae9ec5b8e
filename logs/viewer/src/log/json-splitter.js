/**
 * Cuts the frames out of a JSON log as its text arrives. Parsed whole, a long log would be millions
 * of objects at once, and the longest would not fit in a string.
 */
import { damagedJson, tooLarge } from "#src/log/limits.js";

const QUOTE = 0x22;
const COMMA = 0x2c;
const OPEN_LIST = 0x5b;
const BACKSLASH = 0x5c;
const CLOSE_LIST = 0x5d;
const OPEN_OBJECT = 0x7b;
const CLOSE_OBJECT = 0x7d;
const FRAMES_KEY = /[{,]\s*"frames"\s*:\s*$/;
const MAX_VALUE_LENGTH = 4 * 2 ** 20;

export class JsonSplitter {
  /** The document so far, with its list of frames left empty. */
  #outline = "";
  /** @type {string | undefined} Inside the frames: those not yet handed on. */
  #frames;
  #depth = 0;
  #inString = false;
  /** 1 if the last piece ended in the middle of an escape. */
  #skip = 0;
  #onFrames;

  /** @param {(json: string) => void} onFrames Takes some whole frames, as a JSON list. */
  constructor(onFrames) {
    this.#onFrames = onFrames;
  }

  /** @param {string} text */
  push(text) {
    let depth = this.#depth;
    let inString = this.#inString;
    let at = this.#skip;
    let [start, lastComma] = [0, -1];
    for (; at < text.length; at++) {
      const code = text.charCodeAt(at);
      // Most of a log is digits, which lie in this range.
      if (code > COMMA && code < OPEN_LIST) continue;
      if (code === QUOTE) {
        inString = !inString;
      } else if (inString) {
        if (code === BACKSLASH) at++;
      } else if (code === COMMA) {
        if (depth === 2) lastComma = at;
      } else if (code === OPEN_LIST || code === OPEN_OBJECT) {
        if (++depth === 2 && code === OPEN_LIST) start = this.#openList(text, start, at);
      } else if (code === CLOSE_LIST || code === CLOSE_OBJECT) {
        if (--depth === 1 && this.#frames !== undefined)
          start = this.#handOn(text, start, at, undefined);
      }
    }
    [this.#depth, this.#inString, this.#skip] = [depth, inString, at - text.length];

    if (this.#frames !== undefined && lastComma >= start)
      start = this.#handOn(text, start, lastComma, "") + 1;
    if (this.#frames === undefined) this.#outline += text.slice(start);
    else this.#frames += text.slice(start);
    if (Math.max(this.#outline.length, this.#frames?.length ?? 0) > MAX_VALUE_LENGTH)
      throw tooLarge("4 MiB in one frame or value");
  }

  /** @returns {string} The document without its frames. */
  finish() {
    if (this.#depth > 0 || this.#inString) throw damagedJson("it is cut off");
    return this.#outline;
  }

  /**
   * @param {string} text
   * @param {number} start
   * @param {number} bracket
   * @returns {number} Where the text not yet dealt with starts.
   */
  #openList(text, start, bracket) {
    const lead = this.#outline + text.slice(start, bracket);
    if (FRAMES_KEY.test(lead.slice(-100))) this.#frames = "";
    this.#outline = `${lead}[`;
    return bracket + 1;
  }

  /**
   * @param {string} text
   * @param {number} start
   * @param {number} end
   * @param {"" | undefined} next Whether the frames go on.
   */
  #handOn(text, start, end, next) {
    this.#onFrames(`[${this.#frames}${text.slice(start, end)}]`);
    this.#frames = next;
    return end;
  }
}
