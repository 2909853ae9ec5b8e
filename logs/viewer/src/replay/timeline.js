/** The chart of scores over time, which doubles as the scrubber, with a tick for each drop. */
import { html, plot, svg } from "#src/ui/dom.js";
import { whole } from "#src/ui/format.js";
import { colourOf } from "#src/ui/marks.js";
import { scaleFor } from "#src/ui/scale.js";

/** @import { Game } from "#src/log/game.js" */
/** @import { Panel, ReplayState } from "#src/replay/state.js" */

/** About one to a pixel: more could not be seen. */
const MOST_SAMPLES = 1000;
const MOST_TICKS = 400;

/**
 * @param {Game} game
 * @param {number} step
 */
function across(game, step) {
  return (100 * step) / Math.max(1, game.steps);
}

/** @param {ReplayState} state */
function scoreChart({ game, badges }) {
  const samples = Math.min(game.steps, MOST_SAMPLES);
  const steps = Array.from({ length: samples + 1 }, (_, index) =>
    Math.round((index * game.steps) / Math.max(1, samples)),
  );
  const series = badges.map((_, player) => steps.map((step) => game.score(step, player)));
  const scale = scaleFor(series.flat(), 4);
  /** @param {number} score */
  const down = (score) => (100 - scale.at(score)).toFixed(2);

  const lines = series.map((scores, player) => {
    const turns = scores.map((score, index) =>
      index > 0 && score !== scores[index - 1]
        ? `H${across(game, steps[index]).toFixed(2)}V${down(score)}`
        : "",
    );
    return svg("path", {
      class: "series",
      d: `M0 ${down(scores[0])}${turns.join("")}H100`,
      stroke: colourOf(badges[player].mark),
    });
  });
  const grid = scale.ticks.map((tick) =>
    svg("path", { class: tick === 0 ? "zero" : "grid", d: `M0 ${down(tick)}H100` }),
  );
  const labels = scale.ticks.map((tick) =>
    html("span", { class: "tick", style: `top:${down(tick)}%` }, whole(tick)),
  );
  return {
    lines,
    element: html("div", { class: "score-chart" }, plot(...grid, ...lines), ...labels),
  };
}

/**
 * Where drops are too many to tell apart, a tick stands for several, and its height says how many.
 * @param {Game} game
 */
function dropTicks(game) {
  /** @type {Map<number, number>} */
  const counts = new Map();
  const stride = Math.max(1, game.drops.length > MOST_TICKS ? game.steps / (MOST_TICKS / 2) : 1);
  for (const { step } of game.drops) {
    const place = Math.round(step / stride) * stride;
    counts.set(place, (counts.get(place) ?? 0) + 1);
  }
  const most = Math.max(...counts.values());
  const ticks = [...counts].map(
    ([step, count]) => `M${across(game, step).toFixed(2)} 100v${(-100 * count) / most}`,
  );
  const faults = game.faults.map(({ step }) => `M${across(game, step).toFixed(2)} -30V130`);
  return plot(
    svg("path", { class: "drops", d: ticks.join("") }),
    svg("path", { class: "faults", d: faults.join("") }),
  );
}

/**
 * @param {ReplayState} state
 * @returns {Panel}
 */
export function timeline(state) {
  const { game } = state;
  const chart = scoreChart(state);
  const future = html("div", { class: "future" });
  const scrubber = html("input", {
    type: "range",
    min: 0,
    max: game.steps,
    value: 0,
    "aria-label": "Step",
  });
  scrubber.addEventListener("input", () => state.seek(scrubber.valueAsNumber));
  const element = html(
    "div",
    { class: "timeline" },
    chart.element,
    html("div", { class: "drop-ticks" }, dropTicks(game), html("span", { class: "tick" }, "drops")),
    html("div", { class: "playhead" }, future),
    scrubber,
  );

  const update = () => {
    scrubber.valueAsNumber = state.step;
    future.style.transform = `translateX(${across(game, state.step)}%)`;
    chart.lines.forEach((line, player) =>
      line.classList.toggle("faded", (state.selected ?? player) !== player),
    );
  };
  return { element, update };
}
