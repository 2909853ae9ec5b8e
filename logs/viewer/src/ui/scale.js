/** Arithmetic shared by the charts and the stage. */

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export function clamp(value, low, high) {
  return Math.min(high, Math.max(low, value));
}

/**
 * @param {number} from
 * @param {number} to
 * @param {number} share
 */
export function mix(from, to, share) {
  return from + (to - from) * share;
}

/**
 * The smallest of 1, 2, 5, 10, 20… that is at least `size`.
 * @param {number} size
 */
export function roundSize(size) {
  const decade = 10 ** Math.floor(Math.log10(size));
  return decade * ([1, 2, 5].find((factor) => decade * factor >= size) ?? 10);
}

/**
 * @typedef {{ at: (value: number) => number, ticks: number[] }} Scale `at` gives a place from 0 to
 *   100.
 */

/**
 * A scale that holds zero and all of `values`, with whole-numbered ticks.
 * @param {number[]} values
 * @param {number} mostTicks
 * @returns {Scale}
 */
export function scaleFor(values, mostTicks = 6) {
  const least = values.reduce((a, b) => Math.min(a, b), 0);
  const most = values.reduce((a, b) => Math.max(a, b), 0);
  const margin = Math.max((most - least) * 0.04, 0.5);
  const [low, high] = [least - margin, most + margin];
  const gap = Math.max(1, roundSize((high - low) / mostTicks));
  const first = Math.ceil(low / gap);
  return {
    at: (value) => ((value - low) / (high - low)) * 100,
    ticks: Array.from(
      { length: Math.floor(high / gap) - first + 1 },
      (_, index) => (first + index) * gap,
    ),
  };
}

/**
 * Moves positions that are in order apart, as little as it can, and keeps them from 0 to 100.
 * @param {number[]} wanted
 * @param {number} gap
 */
export function spread(wanted, gap) {
  let [least, most] = [-gap / 2, 100 + gap / 2];
  const pushed = wanted.map((position) => (least = Math.max(position, least + gap)));
  return pushed
    .reverse()
    .map((position) => (most = Math.min(position, most - gap)))
    .reverse();
}
