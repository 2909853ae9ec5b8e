/** Everyone's place, round by round. */
import { botChooser, section } from "#src/report/parts.js";
import { placingsOf, entrantNamed, roundName } from "#src/site/league.js";
import { entrantTag } from "#src/site/parts.js";
import { entrantLine, rankingNote, roundChart } from "#src/site/round-chart.js";
import { fill, html, svg } from "#src/ui/dom.js";
import { ordinal } from "#src/ui/format.js";
import { spread } from "#src/ui/scale.js";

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
 * The bots that have come first, those that did so most often first.
 * @param {Round[]} rounds
 */
function pastLeaders(rounds) {
  const firsts = rounds.flatMap(({ standings }) => standings.filter(({ place }) => place === 1));
  /** @param {string} name */
  const roundsLed = (name) => firsts.filter((first) => first.name === name).length;
  return [...new Set(firsts.map(({ name }) => name))].sort((a, b) => roundsLed(b) - roundsLed(a));
}

/**
 * The top rows of the latest round and the past leaders are in colour, unless one bot is traced. Any
 * others that have reached the top rows are grey, and the rest could not be told apart. Each line is
 * named at its end, or else under the chart.
 * @param {Site} site
 * @param {League} league The rounds to show.
 * @param {string | undefined} traced
 */
function rankChart(site, league, traced) {
  const { rounds } = league;
  const { top, rows, y, levels } = rowsFor(Math.max(...rounds.map(({ bots }) => bots)));
  const latest = rounds[rounds.length - 1].standings;
  const leaders = pastLeaders(rounds);
  // By row, since any number of bots may share a place.
  const inBand = latest.slice(top).map(({ name }) => name);
  const namedInBand = [...new Set([traced ?? [], leaders].flat())]
    .filter((name) => inBand.includes(name))
    .slice(0, BAND_ROWS);
  const ends = latest.filter(({ name }, row) => row < top || namedInBand.includes(name));
  const endNames = ends.map(({ name }) => name);
  const everOnTop = rounds.flatMap(({ standings }) => standings.slice(0, top));
  const names = new Set([...endNames, ...leaders, ...everOnTop.map(({ name }) => name)]);
  if (traced !== undefined && placingsOf(league, traced).length > 0) names.add(traced);

  const lines = [...names].map((name) => {
    const points = placingsOf(league, name).map(({ index, place }) => ({ index, y: y(place) }));
    return { name, line: entrantLine(league, entrantNamed(site, name), points) };
  });
  const rest = svg("g", { class: "rest" });
  const front = svg("g", { class: "front" });
  /** @param {string | undefined} chosen */
  const emphasise = (chosen) => {
    const coloured = chosen === undefined ? [...endNames, ...leaders] : [chosen];
    for (const { name, line } of lines) (coloured.includes(name) ? front : rest).append(line);
  };
  emphasise(traced);
  /** @type {(name: string, style?: string) => HTMLElement} */
  const label = (name, style) => {
    const element = html("div", { style }, entrantTag(site, name));
    for (const type of ["pointerenter", "focusin"])
      element.addEventListener(type, () => emphasise(name));
    for (const type of ["pointerleave", "focusout"])
      element.addEventListener(type, () => emphasise(traced));
    return element;
  };
  const tops = spread(
    ends.map(({ place }) => y(place)),
    100 / rows,
  );
  const others = [...names].filter((name) => !endNames.includes(name));
  const labelled = rounds.filter((round) => round.label !== null);
  return html(
    "div",
    { class: "rank-chart", style: `--rows:${rows}` },
    roundChart(league, levels, rest, front),
    html(
      "div",
      { class: "ends" },
      ...endNames.map((name, row) => label(name, `top:${tops[row]}%`)),
    ),
    labelled.length > 0 &&
      html(
        "p",
        { class: "round-labels aside" },
        ...labelled.map((round) => html("span", {}, roundName(round))),
      ),
    others.length > 0 &&
      html(
        "div",
        { class: "other-lines" },
        html("span", { class: "aside" }, "The other lines:"),
        ...others.map((name) => label(name)),
      ),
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

  const isCompressed = rounds.some(({ bots }) => bots > MOST_ROWS);
  const compressionNote = isCompressed
    ? ` Places after ${ordinal(TOP_ROWS)} are drawn closer together.`
    : "";
  return section(
    "ranks",
    "Ranks over time",
    `Each bot's place in each round. A ring marks a new version.${compressionNote}${rankingNote(league)}`,
    html(
      "div",
      { class: "card panel" },
      html("div", { class: "rank-chart-controls" }, chooser, span, caption),
      frame,
    ),
  );
}
