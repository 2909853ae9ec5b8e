/** The report page. Its address chooses a bot, as `#bot=Weakling`, or a game, as `#game=12`. */
import { embeddedJson, isEmbedded } from "#src/log/embedded.js";
import { botView } from "#src/report/bot-view.js";
import { distributions } from "#src/report/distributions.js";
import { faults } from "#src/report/faults.js";
import { findGame } from "#src/report/games.js";
import { headToHead } from "#src/report/head-to-head.js";
import { influences } from "#src/report/influence.js";
import { leaderboard } from "#src/report/leaderboard.js";
import { botChooser, highlight } from "#src/report/parts.js";
import { points } from "#src/report/points.js";
import { reproduce } from "#src/report/reproduce.js";
import { runId } from "#src/report/results.js";
import { caveats, summary } from "#src/report/summary.js";
import { GameDialog } from "#src/report/game-dialog.js";
import { turnOrder } from "#src/report/turn-order.js";
import { addressFields, fragmentOf, numberInAddress, onAddressChange } from "#src/ui/address.js";
import { button, fill, html, notice } from "#src/ui/dom.js";
import { counted } from "#src/ui/format.js";
import { badgesFor } from "#src/ui/badges.js";
import { pageHeader, setTitle } from "#src/ui/page-header.js";

/** @import { Results, Run, StoredRun } from "#src/report/results.js" */

const results = /** @type {Results} */ (embeddedJson("results"));
const stored = /** @type {StoredRun} */ (embeddedJson("run"));
const id = runId(results);
/** @type {Run} */
const run = {
  results,
  badges: badgesFor(results.standings.map(({ name }) => name)),
  evidence: /** @type {Run["evidence"]} */ (embeddedJson("evidence")),
  holds: (game) => isEmbedded(`game-${game}`),
  link: (fields) => fragmentOf(fields.game === undefined ? fields : { run: id, ...fields }),
};
const title = `Tournament of ${counted(run.badges.length, "bot")} over ${counted(results.games, "game")}`;

const charts = [leaderboard, distributions, points, headToHead, influences, turnOrder, faults];
const drawn = results.games > 0 ? charts.flatMap((chart) => chart(run) ?? []) : [];
const sections = [...drawn, reproduce(run, stored)];
const contents = sections.map((section) => {
  const goThere = () => {
    section.scrollIntoView();
    section.focus({ preventScroll: true });
  };
  return button({}, goThere, section.querySelector("h2")?.textContent);
});
const opening = html("div", { class: "opening", tabindex: -1 });
const main = html("main", {}, opening, html("nav", {}, ...contents), ...sections);
const chooser = botChooser("Choose a bot", run.badges, (bot) => {
  location.hash = fragmentOf({ bot });
});
/** @type {string | null | undefined} */
let chosen;
/** @type {Map<string | null | undefined, HTMLElement>} The link that left each view, by its bot. */
const linksFollowed = new Map();

/** @param {string | null} name */
function choose(name) {
  chosen = name;
  const botIndex = run.badges.findIndex((badge) => badge.name === name);
  fill(
    opening,
    name !== null && botIndex < 0 && notice(`This run has no bot named ${name}.`),
    botIndex < 0 ? summary(run, title) : botView(run, botIndex, title),
    ...caveats(results),
  );
  for (const section of sections) highlight(section, botIndex);
  chooser.value = botIndex < 0 ? "" : String(botIndex);
  setTitle(opening.querySelector("h1")?.textContent ?? title);
}

main.addEventListener("click", ({ target, ctrlKey, metaKey }) => {
  if (ctrlKey || metaKey || !(target instanceof Element)) return;
  const link = target.closest("a:not(.game-link)");
  if (!(link instanceof HTMLElement)) return;
  linksFollowed.set(chosen, link);
  // After the link has been followed, so that the way back returns to the same row.
  setTimeout(() => {
    scrollTo(0, 0);
    opening.focus({ preventScroll: true });
  });
});
document.body.append(pageHeader(html("span", {}, "Report"), chooser), main);
choose(addressFields().get("bot"));
onAddressChange(() => {
  // While a game is on, `bot` is the one selected in it.
  const name = addressFields().get("bot");
  if (numberInAddress("game") !== undefined || name === chosen) return;
  choose(name);
  // In the menu, the arrow keys go on to the next bot.
  if (document.activeElement === chooser) return;
  const link = linksFollowed.get(name);
  (link?.isConnected ? link : opening).focus({ preventScroll: true });
});
new GameDialog((number) => findGame(run, stored, number));
