import { dot, section } from "#src/report/parts.js";
import { html, plot, svg } from "#src/ui/dom.js";
import { fixed, whole } from "#src/ui/format.js";
import { colourOf, nameTag } from "#src/ui/marks.js";

/** @import { Results, Standing } from "#src/report/results.js" */

/** Standard errors either side of a mean that the band covers. */
const BAND = 2;

/**
 * The turns that the bot had, each with its mean, and how far chance alone would move that mean.
 * @param {Standing} standing
 */
function turnsOf({ mean_by_turn, games_by_turn, deviation }) {
  return mean_by_turn.flatMap((mean, turn) =>
    mean === null
      ? []
      : [{ turn, mean, noise: (BAND * (deviation ?? 0)) / Math.sqrt(games_by_turn[turn]) }],
  );
}

/**
 * @param {Standing} standing
 * @param {number} place
 * @param {number} range Points from the middle of the chart to its top.
 */
function turnChart(standing, place, range) {
  const turns = turnsOf(standing);
  const lastTurn = standing.mean_by_turn.length - 1;
  /** @type {(turn: number, offset: number) => [number, number]} */
  const at = (turn, offset) => [(100 * turn) / lastTurn, 50 - (50 * offset) / range];
  const path = turns.map(({ turn, mean }) => at(turn, mean - standing.mean));
  const band = [
    ...turns.map(({ turn, noise }) => at(turn, noise)),
    ...turns.map(({ turn, noise }) => at(turn, -noise)).reverse(),
  ];
  /** @type {(label: string, mean: number | null) => HTMLElement} */
  const end = (label, mean) =>
    html("span", {}, `${label} `, html("strong", {}, mean === null ? "–" : fixed(mean)));

  return html(
    "figure",
    { class: "card" },
    html("figcaption", {}, nameTag({ name: standing.name, mark: place })),
    plot(
      svg("polygon", { class: "band", points: band.join(" ") }),
      svg("path", { class: "zero", d: "M0 50H100" }),
      svg("polyline", { class: "series", points: path.join(" "), stroke: colourOf(place) }),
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
export function turnOrder({ standings, games }) {
  if (standings.length < 2 || games < 2) return undefined;
  const swings = standings.map((standing) =>
    Math.max(
      ...turnsOf(standing).map(({ mean, noise }) =>
        Math.max(noise, Math.abs(mean - standing.mean)),
      ),
    ),
  );
  const range = Math.ceil(Math.max(1, ...swings));
  const explanation =
    `Mean score by place in the turn order. Every chart spans ${whole(range)} points either side of the bot's own mean. ` +
    "Chance alone mostly stays within the grey band, which is two standard errors each way.";
  const charts = standings.map((standing, place) => turnChart(standing, place, range));
  return section(
    "turn-order",
    "Turn order",
    explanation,
    html("div", { class: "multiples" }, ...charts),
  );
}
