/** A page of a league's site: an entrant's if one is named in it, or else the front page. */
import { embeddedJson, isEmbedded } from "#src/log/embedded.js";
import { botChooser } from "#src/report/parts.js";
import { GameDialog } from "#src/report/game-dialog.js";
import { entrantPage } from "#src/site/entrant-page.js";
import { frontPage } from "#src/site/front-page.js";
import { findGame } from "#src/site/games.js";
import { addressOf, entrantNamed, FRONT_PAGE } from "#src/site/league.js";
import { html } from "#src/ui/dom.js";
import { badgesFor } from "#src/ui/badges.js";
import { pageHeader, setTitle } from "#src/ui/page-header.js";

/** @import { Results, Run } from "#src/report/results.js" */
/** @import { League, Site } from "#src/site/league.js" */

const league = /** @type {League} */ (embeddedJson("league"));
const results = /** @type {Results | null} */ (embeddedJson("results"));
const own = isEmbedded("entrant") ? String(embeddedJson("entrant")) : undefined;
const badges = badgesFor(league.entrants.map(({ name }) => name));
/** @type {Site} */
const site = {
  league,
  entrants: new Map(
    league.entrants.map((it, colourIndex) => [it.name, { ...it, ...badges[colourIndex] }]),
  ),
  own,
};

/**
 * @param {Results} latest
 * @returns {Run}
 */
function runOf(latest) {
  return {
    results: latest,
    badges: latest.standings.map(({ name }) => entrantNamed(site, name)),
    evidence: own === undefined ? [] : /** @type {Run["evidence"]} */ (embeddedJson("evidence")),
    holds: (game) => league.rounds[league.rounds.length - 1].game_files.numbers.includes(game),
    link: (fields) => addressOf(site, fields),
  };
}

const run = results ? runOf(results) : undefined;
const chooser = botChooser("Find a bot", badges, (name) => {
  // The browser would restore the choice on the way back, and it could not be made again.
  chooser.selectedIndex = 0;
  location.href = addressOf(site, { bot: name });
});
const parts = own === undefined ? frontPage(site, run) : entrantPage(site, run, own);
document.body.classList.add("report-page");
document.body.append(
  pageHeader(
    html("span", {}, own === undefined ? "League" : html("a", { href: FRONT_PAGE }, league.title)),
    chooser,
  ),
  html("main", {}, ...parts),
);
setTitle(own === undefined ? league.title : `${own} · ${league.title}`);
new GameDialog((number) => findGame(league, number));
