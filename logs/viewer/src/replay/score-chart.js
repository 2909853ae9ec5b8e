/** Each player's score through the game, with its name at the end of its line. */
import { rankingAt } from "#src/log/game-summary.js";
import { fill, html, plot, svg } from "#src/ui/dom.js";
import { whole } from "#src/ui/format.js";
import { colourOf, nameTag } from "#src/ui/badges.js";
import { scaleFor, spread } from "#src/ui/scale.js";

/** @import { Game } from "#src/log/game.js" */
/** @import { Panel, ReplayState } from "#src/replay/state.js" */

/** About one to a pixel: more could not be seen. */
const MOST_SAMPLES = 1000;
const LABEL_PIXELS = 12;

/**
 * @param {Game} game
 * @param {number} step
 * @returns {string} Its place along the chart, from 0 to 100.
 */
export function across(game, step) {
  return ((100 * step) / Math.max(1, game.steps)).toFixed(2);
}

/**
 * As many names as fit: the selected bot's, the last one's, and then the best.
 * @param {ReplayState} state
 * @param {(score: number) => number} down
 * @param {number} height
 */
function lineLabels({ game, badges, selected }, down, height) {
  const ranking = rankingAt(game, game.steps);
  const own = ranking.filter(({ player }) => player === selected);
  const wanted = [...new Set([...own, ranking[0], ...ranking.slice(-1), ...ranking])];
  const kept = wanted.slice(0, Math.floor(height / LABEL_PIXELS));
  const rows = ranking.filter((row) => kept.includes(row));
  const tops = spread(
    rows.map(({ score }) => down(score)),
    (100 * LABEL_PIXELS) / height,
  );
  const connectors = rows.map(({ player, score }, index) =>
    svg("path", {
      d: `M0 ${down(score)}L100 ${tops[index]}`,
      stroke: colourOf(badges[player].colourIndex),
    }),
  );
  const labels = rows.map(({ player }, index) =>
    html(
      "span",
      { class: player === selected && "chosen", style: `top:${tops[index]}%` },
      nameTag(badges[player]),
    ),
  );
  return [plot(...connectors), ...labels];
}

/**
 * @param {ReplayState} state
 * @returns {Panel}
 */
export function scoreChart(state) {
  const { game, badges } = state;
  const samples = Math.min(game.steps, MOST_SAMPLES);
  const steps = Array.from({ length: samples + 1 }, (_, index) =>
    Math.round((index * game.steps) / Math.max(1, samples)),
  );
  const series = badges.map((_, player) => steps.map((step) => game.score(step, player)));
  const scale = scaleFor(series.flat(), 4);
  /** @param {number} score */
  const down = (score) => Number((100 - scale.at(score)).toFixed(2));

  const lines = series.map((scores, player) => {
    const turns = scores.map((score, index) =>
      index > 0 && score !== scores[index - 1]
        ? `H${across(game, steps[index])}V${down(score)}`
        : "",
    );
    return svg("path", {
      class: "series",
      d: `M0 ${down(scores[0])}${turns.join("")}H100`,
      stroke: colourOf(badges[player].colourIndex),
    });
  });
  const grid = scale.ticks.map((tick) =>
    svg("path", { class: tick === 0 ? "zero" : "grid", d: `M0 ${down(tick)}H100` }),
  );
  const ticks = scale.ticks.map((tick) =>
    html("span", { class: "tick", style: `top:${down(tick)}%` }, whole(tick)),
  );
  const labels = html("div", { class: "line-labels" });
  const element = html("div", { class: "score-chart" }, plot(...grid, ...lines), ...ticks, labels);

  // Asking the element for it would lay the page out again at each step.
  let height = 0;
  const update = () => {
    const { selected } = state;
    lines.forEach((line, player) =>
      line.classList.toggle("faded", (selected ?? player) !== player),
    );
    fill(labels, ...lineLabels(state, down, height));
  };
  new ResizeObserver(() => {
    height = element.clientHeight;
    update();
  }).observe(element);
  return { element, update };
}
