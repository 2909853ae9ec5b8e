"use strict";

/** A seeded generator, which JavaScript lacks. It is sfc32. */
class Rng {
  #words;

  /** @param {number} seed A whole number below 2^53. */
  constructor(seed) {
    this.#words = Uint32Array.of(0, seed % 2 ** 32, seed / 2 ** 32, 1);
    // Seeds that are alike take a few rounds to part.
    for (let round = 0; round < 12; round++) this.#next();
  }

  /** The next number from 0 up to, but not including, 1. It is the same in every release. */
  unit() {
    return ((this.#next() >>> 5) * 2 ** 26 + (this.#next() >>> 6)) / 2 ** 53;
  }

  #next() {
    const words = this.#words;
    const b = words[1];
    const c = words[2];
    const next = (words[0] + b + words[3]++) >>> 0;
    words[0] = b ^ (b >>> 9);
    words[1] = c + (c << 3);
    words[2] = ((c << 21) | (c >>> 11)) + next;
    return next;
  }
}

/** What `Math.random` draws from in one game. */
class GameRandom {
  #seed;
  /** @type {Rng | undefined} */
  #rng;

  /** @param {number} seed */
  constructor(seed) {
    this.#seed = seed;
  }

  random() {
    // With another seed than `view.rng`, so as not to repeat its numbers.
    this.#rng ??= new Rng(Number.MAX_SAFE_INTEGER - this.#seed);
    return this.#rng.unit();
  }
}

module.exports = { GameRandom, Rng };
