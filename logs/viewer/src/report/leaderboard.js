import { intervalText, MEASURES, valueText } from "#src/report/measures.js";
import { bar, botColumn, botTable, chartColumn, section } from "#src/report/parts.js";
import { rangeOf, WHY_PLACED_LAST } from "#src/report/results.js";
import { html, svg } from "#src/ui/dom.js";
import { whole } from "#src/ui/format.js";
import { colourOf } from "#src/ui/badges.js";
import { scaleFor } from "#src/ui/scale.js";

/** @import { Column } from "#src/report/parts.js" */
/** @import { Results, Run, Standing } from "#src/report/results.js" */

/** @type {Column} */
const GAMES_COLUMN = { heading: "Games", kind: "detail", cell: ({ games }) => whole(games) };

/** @param {Standing} standing */
function placeCell(standing) {
  const range = rangeOf(standing);
  return html(
    "span",
    {},
    html("strong", {}, `${standing.place}`),
    range && html("small", {}, ` (${range})`),
  );
}

/**
 * @param {Run} run
 * @returns {Column[]}
 */
export function leaderboardColumns(run) {
  const { standings, table: seats, rank_by } = run.results;
  const measure = MEASURES[rank_by];
  const other = MEASURES[rank_by === "mean" ? "wins" : "mean"];
  const scale = scaleFor(
    standings.flatMap((it) => measure.interval(it) ?? [measure.value(it)]),
    5,
  );
  const chart = chartColumn(scale, (standing, botIndex) => {
    const fill = colourOf(run.badges[botIndex].colourIndex);
    const valueBar = bar(scale, 0, measure.value(standing), { fill, opacity: 0.62 });
    const interval = measure.interval(standing);
    if (!interval) return [valueBar];
    const [low, high] = interval.map(scale.at);
    return [valueBar, svg("path", { class: "interval", d: `M${low} 36v28m0-14H${high}m0-14v28` })];
  });
  return [
    { heading: "Place", kind: "rank", cell: placeCell },
    botColumn(run),
    {
      heading: measure.heading,
      kind: "figure",
      cell: (standing) => html("strong", {}, valueText(measure, standing)),
    },
    chart,
    {
      heading: "95% interval",
      kind: "detail",
      cell: (standing) => intervalText(measure, standing),
    },
    { heading: other.heading, kind: "detail", cell: (standing) => valueText(other, standing) },
    {
      heading: "Faults",
      kind: "detail",
      cell: ({ faults }) => html("span", { class: faults > 0 ? "loss" : "aside" }, whole(faults)),
    },
    ...(seats ? [GAMES_COLUMN] : []),
  ];
}

/** @param {Results} results */
export function leaderboardKey({ rank_by, games, standings }) {
  const { noun, interval } = MEASURES[rank_by];
  const reasons = new Set(standings.flatMap(({ placed_last }) => placed_last ?? []));
  const sentences = [
    `Bots are ranked by ${noun}, which the bars show${standings.some(interval) ? " with 95% intervals" : ""}.`,
    rank_by === "wins" && "The mean score breaks a tie.",
    ...[...reasons].map((why) => `A bot that ${WHY_PLACED_LAST[why]} is placed after the others.`),
    "In brackets are the places that a bot may deserve, where these games cannot tell.",
    games === 1 && "One game says little about which bot is better.",
  ];
  return sentences.filter(Boolean).join(" ");
}

/** @param {Run} run */
export function leaderboard(run) {
  const table = botTable(run, leaderboardColumns(run));
  return section("leaderboard", "Leaderboard", leaderboardKey(run.results), table);
}
