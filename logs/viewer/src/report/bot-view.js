/** One bot's own view: how it did, and why. */
import { extremeLink, scoresPanel } from "#src/report/distributions.js";
import { faultCard, faultLink } from "#src/report/faults.js";
import { rivalsPanel } from "#src/report/head-to-head.js";
import { influencePanels } from "#src/report/influence.js";
import { MEASURES } from "#src/report/measures.js";
import { pointsPanel } from "#src/report/points.js";
import { played, rangeOf, WHY_PLACED_LAST } from "#src/report/results.js";
import { margin } from "#src/report/summary.js";
import { turnPanel } from "#src/report/turn-order.js";
import { facts, html, listed } from "#src/ui/dom.js";
import { fixed, ordinal, percent, whole } from "#src/ui/format.js";
import { badgeIcon, named } from "#src/ui/badges.js";

/** @import { Run } from "#src/report/results.js" */

/**
 * Its place, and the gaps to its neighbours.
 * @param {Run} run
 * @param {number} botIndex
 */
function standingInWords({ results, link }, botIndex) {
  const own = results.standings[botIndex];
  const { value, gapUnit } = MEASURES[results.rank_by];
  const unit = results.rank_by === "wins" ? ` ${gapUnit}` : "";
  // Between a bot that is placed last and one that is not, the figures decide nothing.
  const field = played(results).filter(
    ({ standing }) => !standing.placed_last === !own.placed_last,
  );
  const index = field.findIndex((it) => it.botIndex === botIndex);
  const neighbours = [field[index - 1], field[index + 1]].filter(Boolean).map(({ standing }) => {
    const lead = value(own) - value(standing);
    const level = own.place === standing.place ? "level with " : "level on wins with ";
    const gap = lead === 0 ? level : `${margin(lead)}${unit} ${lead < 0 ? "behind" : "ahead of"} `;
    return html(
      "span",
      {},
      gap,
      html("a", { href: link({ bot: standing.name }) }, named(standing)),
    );
  });
  const range = rangeOf(own);
  return html(
    "p",
    { class: "lead-sentence" },
    html("strong", {}, ordinal(own.place)),
    range && ` (${range})`,
    ` of ${whole(results.standings.length)}`,
    neighbours.length > 0 && ": ",
    ...listed(neighbours, 2),
    ".",
    own.placed_last &&
      ` It is placed after the others, since it ${WHY_PLACED_LAST[own.placed_last]}.`,
  );
}

/**
 * Everything under the bot's name.
 * @param {Run} run
 * @param {number} botIndex
 */
export function botDetails(run, botIndex) {
  const standing = run.results.standings[botIndex];
  const { name, mean, interval, win_share, games, faults, first_faults } = standing;
  if (games === 0) return [html("p", { class: "lead-sentence" }, "It has played no game.")];
  const entry = run.results.bots.find((bot) => bot.name === name);
  return [
    standingInWords(run, botIndex),
    facts([
      ["Mean", fixed(mean) + (interval ? ` ± ${fixed(interval[1] - mean)}` : "")],
      ["Wins", percent(win_share, 1)],
      ["Games", whole(games)],
      ["Faults", whole(faults)],
      ["Speed / strength / luck", entry && [entry.speed, entry.strength, entry.luck].join(" / ")],
    ]),
    html(
      "p",
      { class: "links large" },
      extremeLink(run, standing, "best", "Best: "),
      extremeLink(run, standing, "worst", "Worst: "),
      first_faults[0] && faultLink(run, name, first_faults[0], "First fault"),
    ),
    faultCard(run, botIndex),
    html(
      "div",
      { class: "panels" },
      pointsPanel(run, botIndex),
      scoresPanel(run, botIndex),
      ...influencePanels(run, botIndex),
      turnPanel(run, botIndex),
      rivalsPanel(run, botIndex),
    ),
  ];
}

/**
 * @param {Run} run
 * @param {number} botIndex
 * @param {string} title Of the whole report.
 */
export function botView(run, botIndex, title) {
  const badge = run.badges[botIndex];
  return html(
    "div",
    { class: "summary bot-view" },
    html("p", { class: "overline" }, html("a", { href: run.link({}) }, `← ${title}`)),
    html("h1", {}, badgeIcon(badge.colourIndex), named(badge)),
    ...botDetails(run, botIndex),
  );
}
