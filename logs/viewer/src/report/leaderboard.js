import { bar, botColumn, botTable, chartColumn, section } from "#src/report/parts.js";
import { html, svg } from "#src/ui/dom.js";
import { fixed, percent, whole } from "#src/ui/format.js";
import { colourOf } from "#src/ui/badges.js";
import { scaleFor } from "#src/ui/scale.js";

/** @import { Column } from "#src/report/parts.js" */
/** @import { Run } from "#src/report/results.js" */

/** @type {Column} */
const GAMES_COLUMN = { heading: "Games", kind: "detail", cell: ({ games }) => whole(games) };

/**
 * @param {Run} run
 * @returns {Column[]}
 */
export function leaderboardColumns(run) {
  const { standings, table: seats } = run.results;
  const scale = scaleFor(
    standings.flatMap(({ mean, interval }) => interval ?? [mean]),
    5,
  );
  const chart = chartColumn(scale, ({ mean, interval }, botIndex) => {
    const meanBar = bar(scale, 0, mean, {
      fill: colourOf(run.badges[botIndex].colourIndex),
      opacity: 0.62,
    });
    if (!interval) return [meanBar];
    const [low, high] = interval.map(scale.at);
    return [meanBar, svg("path", { class: "interval", d: `M${low} 36v28m0-14H${high}m0-14v28` })];
  });
  return [
    {
      heading: "Rank",
      kind: "rank",
      cell: ({ rank: [best, worst] }) => (best === worst ? `${best}` : `${best}–${worst}`),
    },
    botColumn(run),
    { heading: "Mean", kind: "figure", cell: ({ mean }) => html("strong", {}, fixed(mean)) },
    chart,
    {
      heading: "95% interval",
      kind: "detail",
      cell: ({ interval }) => interval?.map((end) => fixed(end)).join(" to ") ?? "–",
    },
    { heading: "Wins", kind: "detail", cell: ({ win_share }) => percent(win_share, 1) },
    {
      heading: "Faults",
      kind: "detail",
      cell: ({ faults }) => html("span", { class: faults > 0 ? "loss" : "aside" }, whole(faults)),
    },
    ...(seats ? [GAMES_COLUMN] : []),
  ];
}

/** @param {Run} run */
export function leaderboard(run) {
  const explanation =
    run.results.games > 1
      ? "Bars are mean scores, and whiskers their 95% intervals. A rank is a range where these games cannot tell bots apart."
      : "One game gives no intervals, and says little about which bot is better.";
  return section("leaderboard", "Leaderboard", explanation, botTable(run, leaderboardColumns(run)));
}
