import { BOT_COLUMN, botTable, chartColumn, section } from "#src/report/parts.js";
import { html, svg } from "#src/ui/dom.js";
import { fixed, whole } from "#src/ui/format.js";
import { colourOf } from "#src/ui/marks.js";
import { clamp, scaleFor } from "#src/ui/scale.js";

/** @import { Results, Standing } from "#src/report/results.js" */

/**
 * @param {Standing["scores"]} scores
 * @param {number} width Scores to a bin.
 * @returns {Map<number, number>} Games, by the middle score of the bin.
 */
function binned(scores, width) {
  const bins = new Map();
  for (const [score, count] of scores) {
    const middle = Math.round(score / width) * width;
    bins.set(middle, (bins.get(middle) ?? 0) + count);
  }
  return bins;
}

/** @param {Standing["best"]} extreme */
function gameCell({ game, score }) {
  return html("span", {}, whole(score), html("span", { class: "aside game" }, `game ${game}`));
}

/** @param {Results} results */
export function distributions({ standings, games }) {
  const extremes = standings.flatMap(({ best, worst }) => [best.score, worst.score]);
  const [least, most] = [Math.min(0, ...extremes), Math.max(0, ...extremes)];
  const width = Math.max(1, Math.ceil((most - least) / clamp(3 * Math.sqrt(games), 30, 80)));
  const scale = scaleFor([least - width, most + width]);

  const chart = chartColumn(scale, ({ scores, mean }, place) => {
    const bins = binned(scores, width);
    const tallest = Math.max(...bins.values());
    const columns = [...bins].map(([middle, count]) => {
      const top = 94 - Math.max(2, (82 * count) / tallest);
      return `M${scale.at(middle - 0.44 * width)} 94V${top}H${scale.at(middle + 0.44 * width)}V94z`;
    });
    return [
      svg("path", {
        class: "histogram",
        d: columns.join(""),
        fill: colourOf(place),
        opacity: 0.75,
      }),
      svg("path", { class: "interval", d: `M${scale.at(mean)} 4V100` }),
    ];
  });
  const table = botTable(standings, [
    BOT_COLUMN,
    chart,
    {
      heading: "Deviation",
      kind: "roomy",
      cell: ({ deviation }) => (deviation === null ? "–" : fixed(deviation)),
    },
    { heading: "Worst", kind: "roomy", cell: ({ worst }) => gameCell(worst) },
    { heading: "Best", kind: "roomy", cell: ({ best }) => gameCell(best) },
  ]);
  const explanation =
    "How often each score came up, with a line at the mean. Each row is scaled to its own peak.";
  return section("scores", "Scores game by game", explanation, table);
}
