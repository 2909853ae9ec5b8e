/** The frame of every chart that has the rounds along its foot. */
import { revisionIn } from "#src/site/league.js";
import { html, plot, svg } from "#src/ui/dom.js";
import { colourOf } from "#src/ui/badges.js";
import { roundSize } from "#src/ui/scale.js";

/** @import { Entrant, League } from "#src/site/league.js" */
/** @import { Badge } from "#src/ui/badges.js" */
/**
 * @typedef {object} Point
 * @property {number} index Of its round.
 * @property {number} y From 0 at the top to 100.
 * @property {number[]} [range] The ends of a bar for how far off it may be.
 */

const MOST_LABELS = 8;

/**
 * @param {League} league With at least two rounds.
 * @param {number} index
 */
function across({ rounds }, index) {
  return Number(((100 * index) / (rounds.length - 1)).toFixed(2));
}

/**
 * A line that eases from round to round, and breaks at those that were missed. It is dashed between
 * two that were ranked in different ways.
 * @param {League} league
 * @param {Point[]} points
 */
function trail(league, points) {
  const { rounds } = league;
  let solid = "";
  let dashed = "";
  for (const [at, { index, y }] of points.entries()) {
    const x = across(league, index);
    const before = points[at - 1];
    const dot = `M${x} ${y}h0`;
    if (before?.index !== index - 1) {
      solid += dot;
      continue;
    }
    const middle = across(league, index - 0.5);
    const curve = `C${middle} ${before.y} ${middle} ${y} ${x} ${y}`;
    const isAlike = rounds[index].rank_by === rounds[index - 1].rank_by;
    solid += isAlike ? curve : dot;
    if (!isAlike) dashed += `M${across(league, index - 1)} ${before.y}${curve}`;
  }
  return [svg("path", { class: "trail", d: solid }), svg("path", { class: "dashed", d: dashed })];
}

/**
 * What a chart's dashed lines mean, if it has any.
 * @param {League} league
 */
export function rankingNote({ rounds }) {
  const byWins = rounds.filter(({ rank_by }) => rank_by === "wins").map(({ number }) => number);
  if (byWins.length === 0 || byWins.length === rounds.length) return "";
  const which = `${byWins.length > 1 ? "rounds" : "round"} ${new Intl.ListFormat("en-GB").format(byWins.map(String))}`;
  return ` A dashed line joins rounds that were ranked in different ways: by share of wins in ${which}, and otherwise by mean score.`;
}

/**
 * An entrant's line, with a dot at each round and a ring at each new version.
 * @param {League} league
 * @param {Entrant & Badge} entrant
 * @param {Point[]} points
 */
export function entrantLine(league, entrant, points) {
  const revised = points.filter(({ index }) => revisionIn(entrant, league.rounds[index].number));
  /** @type {(kind: string, some: Point[]) => SVGElement} */
  const dots = (kind, some) =>
    svg("path", {
      class: kind,
      d: some.map(({ index, y }) => `M${across(league, index)} ${y}h0`).join(""),
    });
  const ranges = points.map(({ index, range }) =>
    range ? `M${across(league, index)} ${range[0]}V${range[1]}` : "",
  );
  return svg(
    "g",
    { class: "entrant-line", style: `color:${colourOf(entrant.colourIndex)}` },
    svg("path", { class: "range", d: ranges.join("") }),
    ...trail(league, points),
    dots("round-dots", points),
    dots("ring", revised),
    dots("ring-centre", revised),
  );
}

/**
 * @param {League} league
 * @param {{ y: number, label: string }[]} levels
 * @param {...SVGElement} shapes
 */
export function roundChart(league, levels, ...shapes) {
  const { rounds } = league;
  const gap = Math.max(1, roundSize(rounds.length / MOST_LABELS));
  const last = rounds.length - 1;
  const axisLabels = rounds.flatMap(({ number }, index) => {
    const isClearOfEnds = Math.min(index, last - index) > gap / 2;
    const isLabelled = index === 0 || index === last || (number % gap === 0 && isClearOfEnds);
    return isLabelled ? html("span", { style: `left:${across(league, index)}%` }, `${number}`) : [];
  });
  const side = levels.map(({ y, label }) => html("span", { style: `top:${y}%` }, label));
  const grid = svg("path", { class: "grid", d: levels.map(({ y }) => `M0 ${y}H100`).join("") });
  return html(
    "div",
    { class: "round-chart", "aria-hidden": "true", style: `--rounds:${rounds.length}` },
    html("div", { class: "levels" }, ...side),
    html("div", { class: "lines" }, plot(grid, ...shapes)),
    html("div", { class: "axis" }, ...axisLabels),
    html("span", { class: "axis-name" }, "Round"),
  );
}
