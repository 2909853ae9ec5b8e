/** The front page. */
import { headToHead } from "#src/report/head-to-head.js";
import { influences } from "#src/report/influence.js";
import { leaderboardColumns, leaderboardKey } from "#src/report/leaderboard.js";
import { botTable, gameLink, section } from "#src/report/parts.js";
import { caveats, faulted, headline, leadSentence } from "#src/report/summary.js";
import { placingsOf, entrantNamed, moveOf, revisionIn, roundName } from "#src/site/league.js";
import { roundChanges } from "#src/site/round-changes.js";
import {
  authorAndLink,
  chip,
  dateOf,
  entrantTag,
  moveSign,
  placeInWords,
} from "#src/site/parts.js";
import { ranksOverTime } from "#src/site/ranks.js";
import { setAside } from "#src/site/set-aside.js";
import { commandLine } from "#src/ui/copy.js";
import { html } from "#src/ui/dom.js";
import { counted } from "#src/ui/format.js";

/** @import { Column } from "#src/report/parts.js" */
/** @import { Run, Standing } from "#src/report/results.js" */
/** @import { Round, Site } from "#src/site/league.js" */

/** Longer standings would hide that anything follows them. */
const MOST_WITHOUT_CONTENTS = 12;

/**
 * @param {Site} site
 * @param {Standing} standing
 */
function remarks(site, { name, repeats, placed_last }) {
  const entrant = entrantNamed(site, name);
  const revision = revisionIn(entrant, site.league.round);
  return [
    placed_last && chip(`placed last: ${placed_last}`, "warning"),
    revision && chip(`version ${revision.number}`, "fresh"),
    entrant.plays_last_good && chip("last good version", "warning"),
    !repeats && chip("does not repeat", "warning"),
    entrant.house && chip("house"),
    ...authorAndLink(entrant),
  ].filter(Boolean);
}

/**
 * @param {Site} site
 * @param {Run} run
 */
function standings(site, run) {
  const { league } = site;
  const [place, bot, ...figures] = leaderboardColumns(run);
  /** @type {Column[]} */
  const moves = [
    { heading: "Move", kind: "move", cell: ({ name }) => moveSign(moveOf(league, name)) },
  ];
  /** @type {Column} */
  const about = {
    heading: html("span", { class: "screen-reader-only" }, "About"),
    kind: "remarks",
    cell: (standing) => html("div", {}, ...remarks(site, standing)),
  };
  const hasMoves = league.rounds.length > 1;
  const table = botTable(run, [place, ...(hasMoves ? moves : []), bot, about, ...figures]);
  const isComparable = league.rounds.at(-2)?.rank_by === run.results.rank_by;
  const aboutMoves = isComparable
    ? "A move is grey where it may be chance."
    : "The round before was ranked in another way, so no move is counted from it.";
  const key = `${leaderboardKey(run.results)} ${hasMoves ? aboutMoves : ""}`;
  const explanation = "Choose a bot for its games, and all of its figures.";
  return section("standings", "Standings", explanation, table, html("p", { class: "aside" }, key));
}

/** @param {Site} site */
function formerEntrants(site) {
  const rows = site.league.entrants.flatMap(({ name, playing }) => {
    const last = playing ? undefined : placingsOf(site.league, name).at(-1);
    if (!last) return [];
    const words = `${placeInWords(last)} in round ${last.round.number}`;
    return [html("li", {}, entrantTag(site, name), html("span", { class: "aside" }, words))];
  });
  if (rows.length === 0) return undefined;
  const explanation = "These played in earlier rounds, and keep their names and their pages.";
  const list = html("ul", { class: "card former" }, ...rows);
  return section("former", "Not playing", explanation, list);
}

/** @param {Run} run */
function method({ results }) {
  const { games, steps, table, seed, watch_command } = results;
  const seats = table ? `at tables of ${table}` : "with every bot in each";
  return section(
    "method",
    "Method",
    `${counted(games, "game")} of ${counted(steps, "step")} ${seats}, from seed ${seed}. ` +
      "Each bot's page can play its best, worst and faulted games. In a copy of the league's folder, this opens any other by its number:",
    commandLine(`${watch_command} --game 0`),
  );
}

/**
 * @param {Site} site
 * @param {Run} run
 * @param {Round} round
 */
function opening(site, run, round) {
  const { results } = run;
  const [{ name, best }] = results.standings;
  const size = `${counted(round.bots, "bot")}, ${counted(round.games, "game")}`;
  const bestGame = gameLink(run, { game: best.game, bot: name }, "Watch the leader's best game");
  return html(
    "div",
    { class: "summary" },
    html("p", { class: "overline" }, `${roundName(round)} · ${dateOf(round)} · ${size}`),
    html("h1", {}, site.league.title),
    html("p", { class: "headline" }, ...headline(results)),
    leadSentence(results),
    html("p", { class: "links large" }, bestGame),
  );
}

/**
 * @param {Site} site
 * @param {Run | undefined} run The latest round.
 */
export function frontPage(site, run) {
  const { title, rounds } = site.league;
  const round = rounds.at(-1);
  if (!run || !round) {
    const nothing = html("p", { class: "lead-sentence" }, "No round has been played.");
    return [html("div", { class: "summary" }, html("h1", {}, title), nothing), setAside(site)];
  }
  const notices = [faulted(run), ...caveats(run.results)].filter(Boolean);
  const sections = [
    ranksOverTime(site),
    setAside(site),
    influences(run),
    headToHead(run),
    formerEntrants(site),
    method(run),
  ].flatMap((it) => it ?? []);
  const contents = sections.map((it) =>
    html("a", { href: `#${it.id}` }, it.querySelector("h2")?.textContent),
  );
  return [
    opening(site, run, round),
    round.bots > MOST_WITHOUT_CONTENTS &&
      html("nav", { "aria-label": "After the standings" }, ...contents),
    standings(site, run),
    roundChanges(site),
    notices.length > 0 && html("div", {}, ...notices),
    ...sections,
  ];
}
