"use strict";

const HEADER_BYTES = 8;
/** What a pipe holds. */
const LEAST_BYTES = 1 << 16;

/** Room for a frame, as bytes and as numbers. It serves frame after frame, and only grows. */
class Frame {
  bytes = Buffer.alloc(LEAST_BYTES);
  /** Its body, and whatever lies beyond. */
  numbers = new Float64Array(this.bytes.buffer, HEADER_BYTES);
  #header = new Uint32Array(this.bytes.buffer, 0, 2);

  get kind() {
    return this.#header[0];
  }

  /** In bytes, with the header. */
  get length() {
    return HEADER_BYTES + this.#header[1];
  }

  get numberCount() {
    return this.#header[1] / 8;
  }

  json() {
    return JSON.parse(this.bytes.toString("utf8", HEADER_BYTES, this.length));
  }

  /** @param {number} kind @param {number} bodyBytes */
  setHeader(kind, bodyBytes) {
    this.#header[0] = kind;
    this.#header[1] = bodyBytes;
  }

  /** Makes room for so many bytes, and keeps those that it has. @param {number} length */
  reserve(length) {
    while (this.bytes.length < length) {
      const grown = Buffer.alloc(2 * this.bytes.length);
      grown.set(this.bytes);
      this.bytes = grown;
      this.numbers = new Float64Array(grown.buffer, HEADER_BYTES);
      this.#header = new Uint32Array(grown.buffer, 0, 2);
    }
  }
}

module.exports = { Frame, HEADER_BYTES };
