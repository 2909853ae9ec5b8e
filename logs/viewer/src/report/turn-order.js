import { botLink, dot, panel, section } from "#src/report/parts.js";
import { played } from "#src/report/results.js";
import { html, plot, svg } from "#src/ui/dom.js";
import { fixed } from "#src/ui/format.js";
import { colourOf } from "#src/ui/badges.js";

/** @import { Results, Run, Standing } from "#src/report/results.js" */

/** Standard errors either side of a mean that the band covers. */
const BAND_STANDARD_ERRORS = 2;
const LEAST_RANGE = 0.1;
const CHANCE = "Chance alone mostly stays within the grey band, two standard errors each way.";

/**
 * The turns that the bot had, each with its mean, and how far chance alone would move that mean.
 * @param {Standing} standing
 */
function turnsOf({ mean_by_turn, games_by_turn, deviation }) {
  return mean_by_turn.flatMap((mean, turn) =>
    mean === null
      ? []
      : [
          {
            turn,
            mean,
            noise: (BAND_STANDARD_ERRORS * (deviation ?? 0)) / Math.sqrt(games_by_turn[turn]),
          },
        ],
  );
}

/**
 * On the bot's own scale: the leader's extents would flatten everyone else's.
 * @param {Run} run
 * @param {number} botIndex
 */
function turnChart({ results, badges }, botIndex) {
  const standing = results.standings[botIndex];
  const turns = turnsOf(standing);
  const extents = turns.map(({ mean, noise }) => Math.max(noise, Math.abs(mean - standing.mean)));
  const range = Math.max(LEAST_RANGE, ...extents);
  const lastTurn = standing.mean_by_turn.length - 1;
  /** @type {(turn: number, offset: number) => number[]} */
  const at = (turn, offset) =>
    [(100 * turn) / lastTurn, 50 - (50 * offset) / range].map((part) => Math.round(10 * part) / 10);
  const path = turns.map(({ turn, mean }) => at(turn, mean - standing.mean));
  const band = [
    ...turns.map(({ turn, noise }) => at(turn, noise)),
    ...turns.map(({ turn, noise }) => at(turn, -noise)).reverse(),
  ];
  const ticks = [range, 0, -range].map((offset) =>
    html("span", {}, fixed(standing.mean + offset, range < 5 ? 1 : 0)),
  );
  /** @type {(label: string, mean: number | null) => HTMLElement} */
  const end = (label, mean) =>
    html("span", {}, `${label} `, html("strong", {}, mean === null ? "–" : fixed(mean)));

  return html(
    "div",
    { class: "turn-chart" },
    html("div", { class: "aside" }, ...ticks),
    plot(
      svg("polygon", { class: "band", points: band.join(" ") }),
      svg("path", { class: "zero", d: "M0 50H100" }),
      svg("polyline", {
        class: "series",
        points: path.join(" "),
        stroke: colourOf(badges[botIndex].colourIndex),
      }),
      ...[path[0], path[path.length - 1]].map(([x, y]) => dot(x, y)),
    ),
    html(
      "p",
      { class: "aside" },
      end("first", standing.mean_by_turn[0]),
      end("last", standing.mean_by_turn[lastTurn]),
    ),
  );
}

/** @param {Results} results */
function hasTurns({ standings, games }) {
  return games > 1 && standings[0].mean_by_turn.length > 1;
}

/**
 * @param {Run} run
 * @param {number} botIndex
 */
export function turnPanel(run, botIndex) {
  return (
    hasTurns(run.results) &&
    panel(
      "Its mean by place in the turn order",
      turnChart(run, botIndex),
      html("p", { class: "aside" }, CHANCE),
    )
  );
}

/** @param {Run} run */
export function turnOrder(run) {
  if (!hasTurns(run.results)) return undefined;
  const charts = played(run.results).map(({ botIndex }) =>
    html(
      "figure",
      { class: "card", "data-bot": botIndex },
      html("figcaption", {}, botLink(run, botIndex)),
      turnChart(run, botIndex),
    ),
  );
  return section(
    "turn-order",
    "Turn order",
    `Mean score by place in the turn order. Each chart has its own scale. ${CHANCE}`,
    html("div", { class: "chart-grid" }, ...charts),
  );
}
