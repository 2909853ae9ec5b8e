/** How the report opens: who won, by how much, and what went wrong. */
import { percentage } from "#src/report/head-to-head.js";
import { MEASURES, valueText } from "#src/report/measures.js";
import { gameLink } from "#src/report/parts.js";
import { pairRecord, played } from "#src/report/results.js";
import { facts, html, listed, notice } from "#src/ui/dom.js";
import { counted, fixed, whole } from "#src/ui/format.js";
import { named } from "#src/ui/badges.js";

/** @import { Results, Run } from "#src/report/results.js" */
/** @import { Child } from "#src/ui/dom.js" */

/** With fewer games than this, an unclear lead says more of the games than of the bots. */
const ENOUGH_GAMES = 30;
const MOST_NAMED = 8;

/**
 * A gap between two figures, with a second place where one would show none.
 * @param {number} points
 */
export function margin(points) {
  return fixed(Math.abs(points), Math.abs(points) < 0.95 ? 2 : 1);
}

/**
 * Names a winner only where the statistics do.
 * @param {Results} results
 * @returns {Child[]}
 */
export function headline(results) {
  const [first, second] = played(results).map(({ standing }) => standing);
  if (!first) return ["No game has finished"];
  if (!second) return [named(first), " plays alone"];
  if (second.placed_last && !first.placed_last)
    return [named(first), " is the only bot that works"];
  const { value, gapUnit } = MEASURES[results.rank_by];
  if (first.place === second.place) return ["A tie at the top"];
  if (value(first) === value(second)) return [named(first), " leads on mean score: level on wins"];
  const lead = margin(value(first) - value(second));
  if (first.rank[1] === 1)
    return [named(first), ` ${results.partial ? "leads" : "wins"} by ${lead} ${gapUnit}`];
  const caveat = first.games < ENOUGH_GAMES ? "too few games to tell" : "too close to call";
  return [
    named(first),
    ` leads by ${lead}${results.rank_by === "wins" ? ` ${gapUnit}` : ""}: ${caveat}`,
  ];
}

/** @param {Results} results */
export function leadSentence(results) {
  const [first, second] = played(results);
  if (!second) return undefined;
  const met = pairRecord(results, first.botIndex, second.botIndex);
  const isOne = results.games === 1;
  const isByWins = results.rank_by === "wins";
  const [best, next] = [first, second].map(({ standing }) =>
    isByWins ? valueText(MEASURES.wins, standing) : fixed(standing.mean, isOne ? 0 : 1),
  );
  const result = isByWins ? `won ${best} of its games` : `${isOne ? "scored" : "averaged"} ${best}`;
  const record = ` and outscored it in ${percentage(met)}% of ${results.table ? "their shared" : "the"} games`;
  return html(
    "p",
    { class: "lead-sentence" },
    named(first.standing),
    ` ${result} against ${next} for `,
    named(second.standing),
    met.games > 1 ? `,${record}.` : ".",
  );
}

/** @param {Run} run */
export function faulted({ results, link }) {
  const faulters = results.standings.filter(({ faults }) => faults > 0);
  const items = faulters.map(({ name, faults, games }) =>
    html(
      "span",
      {},
      html("a", { href: link({ bot: name }) }, named({ name })),
      ` in ${whole(faults)} of ${counted(games, "game")}`,
    ),
  );
  const lead = html("strong", {}, `${counted(items.length, "bot")} faulted: `);
  return (
    items.length > 0 &&
    html("p", { class: "notice refusal faulted" }, lead, ...listed(items, MOST_NAMED), ".")
  );
}

/**
 * What bears on every figure in the page.
 * @param {Results} results
 */
export function caveats(results) {
  const { games, partial, standings, warnings, notes } = results;
  const absent = games > 0 ? standings.length - played(results).length : 0;
  return [
    partial &&
      notice(
        `Partial results: this is one shard or an interrupted run, with ${counted(games, "game")} played.`,
      ),
    absent > 0 && notice(`The tables leave out ${counted(absent, "bot")} that played no game.`),
    ...notes.map(notice),
    ...warnings.map((warning) => notice(`Warning: ${warning}.`)),
  ];
}

/**
 * @param {Run} run
 * @param {string} title
 */
export function summary(run, title) {
  const { results } = run;
  const { games, steps, seed, table } = results;
  return html(
    "div",
    { class: "summary" },
    html("p", { class: "overline" }, title),
    html("h1", {}, ...headline(results)),
    leadSentence(results),
    faulted(run),
    facts([
      ["Seats a game", Boolean(table) && String(table)],
      ["Steps a game", whole(steps)],
      ["Drops a game", games > 0 && fixed(results.drops_per_game)],
      ["Seed", seed],
    ]),
    games > 0 && html("p", { class: "links large" }, ...highlights(run)),
  );
}

/** @param {Run} run */
function highlights(run) {
  const [{ name, best }] = played(run.results).map(({ standing }) => standing);
  return [
    run.holds(0) && gameLink(run, { game: 0 }, "Watch the first game"),
    run.holds(best.game) &&
      best.game > 0 &&
      gameLink(run, { game: best.game, bot: name }, "The leader's best"),
  ];
}
