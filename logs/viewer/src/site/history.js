/** An entrant's rounds and versions. */
import { MEASURES } from "#src/report/measures.js";
import { panel, section } from "#src/report/parts.js";
import { rangeOf, WHY_PLACED_LAST } from "#src/report/results.js";
import { placingsOf, revisionIn, roundName } from "#src/site/league.js";
import { chip, dateOf, moveSign } from "#src/site/parts.js";
import { entrantLine, rankingNote, roundChart } from "#src/site/round-chart.js";
import { html } from "#src/ui/dom.js";
import { counted, fixed, ordinal, percent, whole } from "#src/ui/format.js";
import { scaleFor } from "#src/ui/scale.js";

/** @import { Entrant, League, Placing } from "#src/site/league.js" */
/** @import { Child } from "#src/ui/dom.js" */
/** @import { Badge } from "#src/ui/badges.js" */

/** Earlier rows than these start folded. */
const MOST_ROWS = 6;

/**
 * One figure round by round, with a bar for how far off it may be.
 * @param {League} league
 * @param {Entrant & Badge} entrant
 * @param {(placing: Placing) => [value: number, range: number[] | null]} figure
 * @param {{ y: (value: number) => number, ticks: number[] }} scale
 */
function chart(league, entrant, figure, { y, ticks }) {
  const points = placingsOf(league, entrant.name).map((it) => {
    const [value, range] = figure(it);
    return { index: it.index, y: y(value), range: range?.map(y) };
  });
  const levels = ticks.map((tick) => ({ y: y(tick), label: whole(tick) }));
  return roundChart(league, levels, entrantLine(league, entrant, points));
}

/**
 * @param {League} league
 * @param {Entrant & Badge} entrant
 */
function charts(league, entrant) {
  const placings = placingsOf(league, entrant.name);
  const lowest = Math.max(2, ...placings.map(({ rank, place }) => Math.max(rank[1], place)));
  const lower = scaleFor([lowest], 7).ticks.filter((tick) => tick > 1 && tick <= lowest);
  const places = chart(league, entrant, ({ place, rank }) => [place, rank], {
    y: (place) => (100 * (place - 1)) / (lowest - 1),
    ticks: [1, ...lower],
  });
  const measure = MEASURES[league.rounds[league.rounds.length - 1].rank_by];
  const scale = scaleFor(
    placings.flatMap((it) => measure.interval(it) ?? [measure.value(it)]),
    4,
  );
  const figures = chart(league, entrant, (it) => [measure.value(it), measure.interval(it)], {
    y: (value) => 100 - scale.at(value),
    ticks: scale.ticks,
  });
  return html(
    "div",
    { class: "panels" },
    panel("Its place", places),
    panel(`Its ${measure.noun}`, figures),
  );
}

/**
 * A table with its newest rows in view.
 * @param {string} noun What a row is.
 * @param {string[]} headings
 * @param {Child[][]} rows Oldest first.
 */
function foldedTable(noun, headings, rows) {
  const lines = rows.toReversed().map((cells, index) => {
    const hidden = index >= MOST_ROWS;
    return html("tr", { hidden }, ...cells.map((cell) => html("td", {}, cell)));
  });
  const top = html("tr", {}, ...headings.map((text) => html("th", { scope: "col" }, text)));
  const table = html("table", {}, html("thead", {}, top), html("tbody", {}, ...lines));
  const more = html(
    "button",
    { type: "button", class: "plain" },
    `All ${counted(rows.length, noun)}`,
  );
  const unfold = () => {
    for (const line of lines) line.hidden = false;
    more.remove();
  };
  more.addEventListener("click", unfold);
  addEventListener("beforeprint", unfold);
  return html("div", { class: "card folded-table" }, table, rows.length > MOST_ROWS && more);
}

/**
 * @param {League} league
 * @param {Entrant & Badge} entrant
 */
export function roundHistory(league, entrant) {
  if (league.rounds.length < 2) return undefined;
  const rows = placingsOf(league, entrant.name).map((placing) => {
    const { round, place, placed_last, move, mean, interval, win_share } = placing;
    const range = rangeOf(placing);
    const revision = revisionIn(entrant, round.number);
    /** @type {(main: string, aside: Child) => HTMLElement} */
    const cell = (main, aside) =>
      html("span", {}, html("strong", {}, main), " ", html("span", { class: "aside" }, aside));
    return [
      cell(roundName(round), dateOf(round)),
      html(
        "span",
        {},
        cell(ordinal(place), `${range ? `(${range}) ` : ""}of ${round.bots}`),
        placed_last && html("p", { class: "loss" }, `It ${WHY_PLACED_LAST[placed_last]}.`),
      ),
      html("span", {}, moveSign(move), " ", revision && chip(`v${revision.number}`, "fresh")),
      cell(fixed(mean), interval && `± ${fixed(interval[1] - mean)}`),
      percent(win_share, 1),
    ];
  });
  return section(
    "rounds",
    "Round by round",
    `A bar spans the range of its place, or a 95% interval, and a ring marks a new version. The figures also change when the field does.${rankingNote(league)}`,
    charts(league, entrant),
    foldedTable("round", ["When", "Place", "Change", "Mean", "Wins"], rows),
  );
}

/** @param {Entrant} entrant */
export function versions({ versions: all }) {
  if (all.length === 0) return undefined;
  const rows = all.map(({ number, round, file, sha256 }) => [
    html("strong", {}, `${number}`),
    `${round}`,
    html(
      "div",
      { class: "source" },
      file !== null && html("code", {}, file),
      html("code", { class: "aside" }, sha256),
    ),
  ]);
  const hasFiles = all.some(({ file }) => file !== null);
  return section(
    "versions",
    "Versions",
    "Each revision that has played, with one hash for all of its files.",
    foldedTable("version", ["Version", "Since round", hasFiles ? "Source and hash" : "Hash"], rows),
  );
}
