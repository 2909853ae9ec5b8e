/** The front page. */
import { headToHead } from "#src/report/head-to-head.js";
import { influences } from "#src/report/influence.js";
import { leaderboardColumns } from "#src/report/leaderboard.js";
import { botTable, gameLink, section } from "#src/report/parts.js";
import { caveats, faulted, headline, leadSentence } from "#src/report/summary.js";
import { placingsOf, entrantNamed, moveOf, revisionIn } from "#src/site/league.js";
import { roundChanges } from "#src/site/round-changes.js";
import { chip, dateOf, entrantTag, moveSign } from "#src/site/parts.js";
import { ranksOverTime } from "#src/site/ranks.js";
import { setAside } from "#src/site/set-aside.js";
import { commandLine } from "#src/ui/copy.js";
import { html } from "#src/ui/dom.js";
import { counted, ordinal } from "#src/ui/format.js";

/** @import { Column } from "#src/report/parts.js" */
/** @import { Run } from "#src/report/results.js" */
/** @import { Round, Site } from "#src/site/league.js" */

/** Longer standings would hide that anything follows them. */
const MOST_WITHOUT_CONTENTS = 12;

/**
 * @param {Site} site
 * @param {string} name
 */
function remarks(site, name) {
  const entrant = entrantNamed(site, name);
  const revision = revisionIn(entrant, site.league.round);
  return [
    revision && chip(`version ${revision.number}`, "fresh"),
    entrant.ignores_seed && chip("ignores its seed", "warning"),
    entrant.house && chip("house"),
    entrant.author !== null &&
      html("span", { class: "aside" }, "by ", html("bdi", {}, entrant.author)),
  ].filter(Boolean);
}

/**
 * @param {Site} site
 * @param {Run} run
 */
function standings(site, run) {
  const { league } = site;
  const [rank, bot, ...figures] = leaderboardColumns(run);
  /** @type {Column[]} */
  const moves = [
    { heading: "Move", kind: "move", cell: ({ name }) => moveSign(moveOf(league, name)) },
  ];
  /** @type {Column} */
  const about = {
    heading: html("span", { class: "screen-reader-only" }, "About"),
    kind: "remarks",
    cell: ({ name }) => html("div", {}, ...remarks(site, name)),
  };
  const hasMoves = league.rounds.length > 1;
  const table = botTable(run, [rank, ...(hasMoves ? moves : []), bot, about, ...figures]);
  const key =
    "Bars are mean scores, and whiskers their 95% intervals. A rank is a range where the games cannot tell bots apart" +
    (hasMoves ? ", and a move is grey where it may be chance." : ".");
  const explanation = "Choose a bot for its games, and all of its figures.";
  return section("standings", "Standings", explanation, table, html("p", { class: "aside" }, key));
}

/** @param {Site} site */
function formerEntrants(site) {
  const rows = site.league.entrants.flatMap(({ name, playing }) => {
    const last = playing ? undefined : placingsOf(site.league, name).at(-1);
    if (!last) return [];
    const words = `${ordinal(last.place)} of ${last.round.bots} in round ${last.round.number}`;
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
  // The game is on the leader's own page.
  const bestGame = gameLink(
    { ...run, holds: () => true },
    { game: best.game, bot: name },
    "Watch the leader's best game",
  );
  return html(
    "div",
    { class: "summary" },
    html("p", { class: "overline" }, `Round ${round.number} · ${dateOf(round)} · ${size}`),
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
