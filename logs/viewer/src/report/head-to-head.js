import { heatMap } from "#src/report/heat-map.js";
import { botColumn, botLink, botTable, panel, section } from "#src/report/parts.js";
import { pairRecord, played } from "#src/report/results.js";
import { html } from "#src/ui/dom.js";
import { counted, fixed, whole } from "#src/ui/format.js";
import { named } from "#src/ui/badges.js";

/** @import { Column } from "#src/report/parts.js" */
/** @import { Run } from "#src/report/results.js" */

/** With more bots than this, cells shrink and the headings stand upright. */
const MOST_WIDE_COLUMNS = 9;
/** With more, figures would not fit across a page, and the cells would take seconds to lay out. */
const MOST_COLUMNS = 44;

/**
 * Only "never" and "always" show as 0 and 100.
 * @param {{ won: number, games: number }} pairRecord
 */
export function percentage({ won, games }) {
  if (games === 0) return "–";
  const text = fixed((100 * won) / games, 0);
  if (text === "0" && won > 0) return "<1";
  return text === "100" && won < games ? ">99" : text;
}

/**
 * @param {Run} run
 * @param {number} botIndex
 * @param {number} rival
 */
function inWords({ results, badges }, botIndex, rival) {
  const { won, games } = pairRecord(results, botIndex, rival);
  const pair = [
    named(badges[botIndex]),
    games > 0 ? " outscored " : " never met ",
    named(badges[rival]),
  ];
  return games > 0 ? [...pair, ` in ${whole(won)} of ${counted(games, "game")}`] : pair;
}

/** @param {Run} run */
function matrix(run) {
  /** @type {Column[]} */
  const columns = played(run.results).map(({ botIndex: rival }) => ({
    heading: html("div", { "data-bot": rival }, botLink(run, rival)),
    kind: "pair",
    cell: (_, botIndex) => {
      if (botIndex === rival) return undefined;
      const met = pairRecord(run.results, botIndex, rival);
      // Shaded by wins less losses, so that ties count for neither side.
      const lead = (met.won - met.lost) / (met.games || 1);
      const shade = `color-mix(in srgb, var(--${lead > 0 ? "gain" : "loss"}-fill) ${Math.round(80 * Math.abs(lead))}%, var(--inset))`;
      const title = `${whole(met.won)} of ${counted(met.games, "game")}`;
      return html(
        "div",
        { style: `background:${shade}`, title, "data-bot": rival },
        percentage(met),
      );
    },
  }));
  const table = botTable(run, [botColumn(run), ...columns]);
  table.classList.add("matrix", columns.length > MOST_WIDE_COLUMNS ? "dense" : "sparse");
  table.style.setProperty("--columns", String(columns.length));
  // In a frame that scrolls sideways, headings stick to the frame's top, which may be off the screen.
  addEventListener("scroll", () => {
    const above = Math.max(0, -table.getBoundingClientRect().top);
    table.querySelector("thead")?.style.setProperty("--above", `${above}px`);
  });
  return table;
}

/**
 * @param {Run} run
 * @param {number} botIndex
 */
export function rivalsPanel(run, botIndex) {
  const rows = played(run.results).flatMap(({ botIndex: rival }) => {
    if (rival === botIndex) return [];
    const met = pairRecord(run.results, botIndex, rival);
    const [won, lost] = [met.won, met.lost].map((count) => (100 * count) / (met.games || 1));
    const title = `Ahead in ${whole(met.won)} and behind in ${whole(met.lost)} of ${counted(met.games, "game")}`;
    const split = html("i", { style: `--won:${won}%;--lost:${lost}%`, title });
    const share = html("span", {}, percentage(met), met.games > 0 && "%");
    return [html("li", {}, botLink(run, rival), split, share)];
  });
  if (rows.length === 0) return undefined;
  const card = panel("How often it outscored each rival", html("ol", { class: "rivals" }, ...rows));
  card.classList.toggle("wide", rows.length > MOST_WIDE_COLUMNS);
  return card;
}

/** @param {Run} run */
export function headToHead(run) {
  const { standings, table } = run.results;
  if (standings.length < 2) return undefined;
  const games = table ? "their shared games" : "games";
  const [explanation, chart] =
    standings.length > MOST_COLUMNS
      ? [
          `Bots go down and across in the leaderboard's order. Blue is where the bot of the row outscored the bot of the column more often than the reverse, and orange where less often. A bot's own view lists its figures.`,
          heatMap(run, (botIndex, rival) => inWords(run, botIndex, rival)),
        ]
      : [
          `The percentage of ${games} in which the bot of the row outscored the bot of the column. A tie counts for neither.`,
          matrix(run),
        ];
  return section("head-to-head", "Head to head", explanation, chart);
}
