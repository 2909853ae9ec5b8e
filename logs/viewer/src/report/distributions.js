import {
  axis,
  botColumn,
  botTable,
  chartColumn,
  gameLink,
  panel,
  withGrid,
  section,
} from "#src/report/parts.js";
import { played } from "#src/report/results.js";
import { html, svg } from "#src/ui/dom.js";
import { fixed, whole } from "#src/ui/format.js";
import { colourOf } from "#src/ui/badges.js";
import { clamp, scaleFor } from "#src/ui/scale.js";

/** @import { Run, Standing } from "#src/report/results.js" */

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

/**
 * A scale that suits these bots, and a way to draw the histogram of each on it.
 * @param {Run} run
 * @param {Standing[]} standings
 */
function histograms({ badges }, standings) {
  const extremes = standings.flatMap(({ best, worst }) => [best.score, worst.score]);
  const [least, most] = [Math.min(0, ...extremes), Math.max(0, ...extremes)];
  const width = Math.ceil((most - least || 1) / clamp(3 * Math.sqrt(standings[0].games), 30, 80));
  const scale = scaleFor([least - width, most + width], 5);
  /** @type {(standing: Standing, botIndex: number) => SVGElement[]} */
  const draw = ({ scores, mean }, botIndex) => {
    const bins = binned(scores, width);
    const tallest = Math.max(...bins.values());
    const columns = [...bins].map(([middle, count]) => {
      const top = 94 - Math.max(2, (82 * count) / tallest);
      return `M${scale.at(middle - 0.44 * width)} 94V${top}H${scale.at(middle + 0.44 * width)}V94z`;
    });
    const fill = colourOf(badges[botIndex].colourIndex);
    return [
      svg("path", { class: "histogram", d: columns.join(""), fill, opacity: 0.75 }),
      svg("path", { class: "interval", d: `M${scale.at(mean)} 4V100` }),
    ];
  };
  return { scale, draw };
}

/**
 * @param {Run} run
 * @param {Standing} standing
 * @param {"best" | "worst"} which
 * @param {string} [label]
 */
export function extremeLink(run, standing, which, label) {
  const { game, score } = standing[which];
  const parts = [html("strong", {}, whole(score)), html("small", {}, ` game ${game}`)];
  return gameLink(run, { game, bot: standing.name }, label, ...parts);
}

/**
 * @param {Run} run
 * @param {number} botIndex
 */
export function scoresPanel(run, botIndex) {
  const standing = run.results.standings[botIndex];
  const { scale, draw } = histograms(run, [standing]);
  const { deviation } = standing;
  const spread = deviation === null ? "" : ` The deviation is ${fixed(deviation)}.`;
  return panel(
    "Its scores, game by game",
    html("div", { class: "lone-chart" }, withGrid(scale, draw(standing, botIndex)), axis(scale)),
    html("p", { class: "aside" }, `The line is its mean.${spread}`),
  );
}

/** @param {Run} run */
export function distributions(run) {
  const { scale, draw } = histograms(
    run,
    played(run.results).map(({ standing }) => standing),
  );
  const table = botTable(run, [
    botColumn(run),
    chartColumn(scale, draw),
    {
      heading: "Deviation",
      kind: "figure",
      cell: ({ deviation }) => (deviation === null ? "–" : fixed(deviation)),
    },
    { heading: "Worst", kind: "detail", cell: (standing) => extremeLink(run, standing, "worst") },
    { heading: "Best", kind: "detail", cell: (standing) => extremeLink(run, standing, "best") },
  ]);
  const explanation =
    "How often each score came up, with a line at the mean. Each row is scaled to its own peak.";
  return section("scores", "Scores", explanation, table);
}
