/** The scrubber: the chart of scores, over lanes of ticks for the drops and the selected bot. */
import { across, scoreChart } from "#src/replay/score-chart.js";
import { watchGestures } from "#src/stage/gestures.js";
import { fill, html, plot, svg } from "#src/ui/dom.js";

/** @import { Game } from "#src/log/game.js" */
/** @import { Panel, ReplayState } from "#src/replay/state.js" */

const MOST_TICKS = 400;

/**
 * Where steps are too many to tell apart, a tick stands for several, and its height says how many.
 * @param {Game} game
 * @param {string} kind
 * @param {number[]} steps
 */
function ticks(game, kind, steps) {
  /** @type {Map<number, number>} */
  const counts = new Map();
  const spacing = Math.max(1, steps.length > MOST_TICKS ? game.steps / (MOST_TICKS / 2) : 1);
  for (const step of steps) {
    const place = Math.round(step / spacing) * spacing;
    counts.set(place, (counts.get(place) ?? 0) + 1);
  }
  const most = Math.max(...counts.values());
  const strokes = [...counts].map(
    ([step, count]) => `M${across(game, step)} 100v${(-100 * count) / most}`,
  );
  return svg("path", { class: kind, d: strokes.join("") });
}

/**
 * @param {string} label
 * @param {...SVGElement} paths
 */
function lane(label, ...paths) {
  return html("div", { class: "lane" }, plot(...paths), html("span", { class: "tick" }, label));
}

/** @param {ReplayState} state */
function lanesFor(state) {
  const { game, selected } = state;
  const [drops, faults] = [game.drops, game.faults].map((list) => list.map(({ step }) => step));
  const common = lane("drops", ticks(game, "drops", drops), ticks(game, "faults", faults));
  if (selected === undefined) return [common];
  const { credits, splashes, discards } = state.eventStepsOf(selected);
  const own = Object.entries({ credits, splashes, ...(game.hasActions && { discards }) });
  return [...own.map(([kind, steps]) => lane(kind, ticks(game, kind, steps))), common];
}

/**
 * @param {ReplayState} state
 * @returns {Panel}
 */
export function timeline(state) {
  const { game } = state;
  const chart = scoreChart(state);
  const lanes = html("div", { class: "lanes" });
  const future = html("div", { class: "future" });
  const playhead = html("div", { class: "playhead" }, future);
  // For keys and assistive tools. Under a finger it would seek before a swipe could scroll.
  const slider = html("input", {
    type: "range",
    min: 0,
    max: game.steps,
    value: 0,
    "aria-label": "Step",
  });
  slider.addEventListener("input", () => state.seek(slider.valueAsNumber));
  const element = html("div", { class: "timeline" }, chart.element, lanes, playhead, slider);

  /** @param {PointerEvent} event */
  const seekTo = ({ clientX }) => {
    const { left, width } = element.getBoundingClientRect();
    state.seek((game.steps * (clientX - left)) / width);
  };
  watchGestures(playhead, { tap: seekTo, drag: (_dx, _dy, event) => seekTo(event) });

  /** @type {number | undefined} */
  let shown = -1;
  const update = () => {
    slider.valueAsNumber = state.step;
    future.style.transform = `translateX(${across(game, state.step)}%)`;
    if (shown === state.selected) return;
    shown = state.selected;
    fill(lanes, ...lanesFor(state));
    chart.update();
  };
  return { element, update };
}
