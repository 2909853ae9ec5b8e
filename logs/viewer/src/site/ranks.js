/** Everyone's place, round by round. */
import { botChooser, section } from "#src/report/parts.js";
import { placingsOf, entrantNamed } from "#src/site/league.js";
import { entrantTag } from "#src/site/parts.js";
import { entrantLine, roundChart } from "#src/site/round-chart.js";
import { fill, html, svg } from "#src/ui/dom.js";
import { ordinal } from "#src/ui/format.js";

/** @import { League, Round, Site } from "#src/site/league.js" */

/** A field of up to this many has a row for every place. */
const MOST_ROWS = 16;
/** A larger one has rows for its top places, and the rest share a band as high as a few more. */
const TOP_ROWS = 10;
const BAND_ROWS = 6;
/** A page narrower than this starts with only the recent rounds. */
const NARROW = 760;
const RECENT_ROUNDS = 8;

/** @param {number} field The most bots that a round had. */
function rowsFor(field) {
  const top = field > MOST_ROWS ? TOP_ROWS : field;
  const rows = Math.min(field, MOST_ROWS);
  /** @param {number} place */
  const row = (place) =>
    place <= top + 1 ? place : top + 1 + ((BAND_ROWS - 1) * (place - top - 1)) / (field - top - 1);
  /** @param {number} place */
  const y = (place) => Number(((100 * (row(place) - 0.5)) / rows).toFixed(2));
  const ticks = Array.from({ length: top }, (_, index) => index + 1);
  if (field > top) ticks.push(top + 1, Math.round((top + 1 + field) / 2), field);
  return { top, rows, y, levels: ticks.map((place) => ({ y: y(place), label: `${place}` })) };
}

/**
 * The latest round's leaders are in colour, unless one bot is traced. Any others that have reached
 * the top rows are grey, and the rest would only be a smear.
 * @param {Site} site
 * @param {League} league The rounds to show.
 * @param {string | undefined} traced
 */
function rankChart(site, league, traced) {
  const { rounds } = league;
  const { top, rows, y, levels } = rowsFor(Math.max(...rounds.map(({ bots }) => bots)));
  /** @param {Round} round */
  const shownIn = ({ standings }) =>
    standings.filter(({ name, place }) => place <= top || name === traced);
  const ends = shownIn(rounds[rounds.length - 1]);
  const lines = [...new Set(rounds.flatMap(shownIn).map(({ name }) => name))].map((name) => {
    const points = placingsOf(league, name).map(({ index, place }) => ({ index, y: y(place) }));
    return { name, line: entrantLine(league, entrantNamed(site, name), points) };
  });
  const rest = svg("g", { class: "rest" });
  const front = svg("g", { class: "front" });
  /** @param {string | undefined} chosen */
  const emphasise = (chosen) => {
    const names = chosen === undefined ? ends.map(({ name }) => name) : [chosen];
    for (const { name, line } of lines) (names.includes(name) ? front : rest).append(line);
  };
  emphasise(traced);
  const labels = ends.map(({ name, place }) => {
    const label = html("div", { style: `top:${y(place)}%` }, entrantTag(site, name));
    label.addEventListener("pointerenter", () => emphasise(name));
    label.addEventListener("pointerleave", () => emphasise(traced));
    return label;
  });
  return html(
    "div",
    { class: "rank-chart", style: `--rows:${rows}` },
    roundChart(league, levels, rest, front),
    html("div", { class: "ends" }, ...labels),
  );
}

/**
 * @param {League} league
 * @param {string} name
 */
function inWords(league, name) {
  const placings = placingsOf(league, name);
  if (placings.length === 0) return "It has not played.";
  const best = placings.reduce((a, b) => (b.place <= a.place ? b : a));
  const [first, peak, last] = [placings[0], best, placings[placings.length - 1]].map(
    ({ place, round }) => `${ordinal(place)} in round ${round.number}`,
  );
  return placings.length > 1 ? `From ${first} to ${last}. Its best is ${peak}.` : `${first}.`;
}

/** @param {Site} site */
export function ranksOverTime(site) {
  const { league } = site;
  const { rounds } = league;
  if (rounds.length < 2) return undefined;
  const frame = html("div");
  const caption = html("p", { class: "aside", "aria-live": "polite" });
  const isLong = rounds.length > RECENT_ROUNDS;
  const span = html(
    "select",
    { "aria-label": "Rounds shown", hidden: !isLong },
    html("option", { value: rounds.length }, "All rounds"),
    html(
      "option",
      { value: RECENT_ROUNDS, selected: isLong && innerWidth < NARROW },
      `Last ${RECENT_ROUNDS} rounds`,
    ),
  );
  /** @type {string | undefined} */
  let traced;
  const draw = () => {
    fill(frame, rankChart(site, { ...league, rounds: rounds.slice(-Number(span.value)) }, traced));
    fill(caption, traced !== undefined && inWords(league, traced));
  };
  const chooser = botChooser("Trace a bot", [...site.entrants.values()], (name) => {
    traced = name;
    draw();
  });
  span.addEventListener("change", draw);
  draw();

  const isSqueezed = rounds.some(({ bots }) => bots > MOST_ROWS);
  const squeezed = isSqueezed
    ? ` Places after ${ordinal(TOP_ROWS)} are drawn closer together.`
    : "";
  return section(
    "ranks",
    "Ranks over time",
    `Each bot's place by mean score. A ring marks a new version.${squeezed}`,
    html(
      "div",
      { class: "card panel" },
      html("div", { class: "rank-chart-controls" }, chooser, span, caption),
      frame,
    ),
  );
}
