import { bar, BOT_COLUMN, botTable, chartColumn, section } from "#src/report/parts.js";
import { html, svg } from "#src/ui/dom.js";
import { fixed, percent, whole } from "#src/ui/format.js";
import { colourOf } from "#src/ui/marks.js";
import { scaleFor } from "#src/ui/scale.js";

/** @import { Results } from "#src/report/results.js" */

/** @param {Results} results */
export function leaderboard({ standings, games }) {
  const scale = scaleFor(standings.flatMap(({ mean, interval }) => interval ?? [mean]));
  const chart = chartColumn(scale, ({ mean, interval }, place) => {
    const meanBar = bar(scale, 0, mean, { fill: colourOf(place), opacity: 0.62 });
    if (!interval) return [meanBar];
    const [low, high] = interval.map(scale.at);
    return [meanBar, svg("path", { class: "interval", d: `M${low} 36v28m0-14H${high}m0-14v28` })];
  });
  const explanation =
    games > 1
      ? "Bars are mean scores, and whiskers their 95% intervals. A rank is a range where these games cannot tell bots apart."
      : "One game gives no intervals, and says little about which bot is better.";
  const table = botTable(standings, [
    {
      heading: "Rank",
      kind: "rank",
      cell: ({ rank: [best, worst] }) => (best === worst ? `${best}` : `${best}–${worst}`),
    },
    BOT_COLUMN,
    { heading: "Mean", cell: ({ mean }) => html("strong", {}, fixed(mean)) },
    chart,
    {
      heading: "95% interval",
      kind: "roomy",
      cell: ({ interval }) => interval?.map((end) => fixed(end)).join(" to ") ?? "–",
    },
    { heading: "Wins", kind: "roomy", cell: ({ win_share }) => percent(win_share, 1) },
    {
      heading: "Faults",
      kind: "roomy",
      cell: ({ faults }) => html("span", { class: faults > 0 ? "loss" : "aside" }, whole(faults)),
    },
  ]);
  return section("leaderboard", "Leaderboard", explanation, table);
}
