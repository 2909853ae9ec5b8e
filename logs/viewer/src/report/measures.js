/** The two figures that bots can be ranked by. */
import { fixed } from "#src/ui/format.js";

/** @import { RankBy, Standing } from "#src/report/results.js" */
/** @typedef {Pick<Standing, "mean" | "interval" | "win_share" | "win_interval">} Figures */

/**
 * @typedef {object} Measure
 * @property {string} heading
 * @property {string} noun
 * @property {string} sign What follows each of its numbers.
 * @property {string} gapUnit What a difference is counted in.
 * @property {(bot: Figures) => number} value
 * @property {(bot: Figures) => number[] | null} interval
 */

/** @type {Record<RankBy, Measure>} */
export const MEASURES = {
  mean: {
    heading: "Mean",
    noun: "mean score",
    sign: "",
    gapUnit: "points a game",
    value: ({ mean }) => mean,
    interval: ({ interval }) => interval,
  },
  wins: {
    heading: "Wins",
    noun: "share of wins",
    sign: "%",
    gapUnit: "percentage points",
    value: ({ win_share }) => 100 * win_share,
    interval: ({ win_interval }) => win_interval?.map((end) => 100 * end) ?? null,
  },
};

/**
 * @param {Measure} measure
 * @param {Figures} bot
 */
export function valueText({ value, sign }, bot) {
  return fixed(value(bot)) + sign;
}

/**
 * @param {Measure} measure
 * @param {Figures} bot
 */
export function intervalText({ interval, sign }, bot) {
  const ends = interval(bot);
  return ends ? ends.map((end) => fixed(end) + sign).join(" to ") : "–";
}
