/** An entrant's page. */
import { botDetails } from "#src/report/bot-view.js";
import { roundHistory, versions } from "#src/site/history.js";
import { placingsOf, entrantNamed, FRONT_PAGE, moveOf, roundName } from "#src/site/league.js";
import { authorAndLink, chip, dateOf, moveSign, placeInWords } from "#src/site/parts.js";
import { asideCard } from "#src/site/set-aside.js";
import { html, notice } from "#src/ui/dom.js";
import { fixed } from "#src/ui/format.js";
import { badgeIcon, named } from "#src/ui/badges.js";

/** @import { Run } from "#src/report/results.js" */
/** @import { Entrant, League, Site } from "#src/site/league.js" */

const DOES_NOT_REPEAT =
  "This bot plays the same game in different ways: it ignores its seed, or carries state from one game to the next. The games here are those that counted.";

/** @param {number} milliseconds */
function duration(milliseconds) {
  if (milliseconds >= 1000) return `${fixed(milliseconds / 1000)} s`;
  if (milliseconds < 0.01) return "under 0.01 ms";
  return `${Number(milliseconds.toPrecision(2))} ms`;
}

/**
 * @param {League} league
 * @param {Entrant} entrant
 */
function byline(league, entrant) {
  const { name, house, versions: all, ms_per_game } = entrant;
  const version = all.at(-1);
  return html(
    "p",
    { class: "byline" },
    ...authorAndLink(entrant),
    house && chip("house bot"),
    version && chip(`version ${version.number}`),
    ms_per_game !== null && chip(`${duration(ms_per_game)} a game`),
    moveSign(moveOf(league, name)),
  );
}

/**
 * @param {League} league
 * @param {string} name
 */
function absence(league, name) {
  const last = placingsOf(league, name).at(-1);
  const then = last
    ? ` It last played in round ${last.round.number}, and was ${placeInWords(last)}.`
    : "";
  return html(
    "p",
    { class: "lead-sentence" },
    html("strong", {}, `Not in round ${league.round}.`),
    then,
  );
}

/**
 * @param {Site} site
 * @param {Run | undefined} run The latest round.
 * @param {string} name
 */
export function entrantPage(site, run, name) {
  const { league } = site;
  const entrant = entrantNamed(site, name);
  const botIndex = run?.badges.findIndex((badge) => badge.name === name) ?? -1;
  const round = league.rounds.at(-1);
  const back = round ? `← Standings · ${roundName(round)} · ${dateOf(round)}` : "← Standings";
  const aside = league.set_aside.filter((entry) => entry.name === name);
  const [leadSentence, ...details] =
    run && botIndex >= 0 ? botDetails(run, botIndex) : [absence(league, name)];
  const opening = html(
    "div",
    { class: "summary bot-view" },
    html("p", { class: "overline" }, html("a", { href: FRONT_PAGE }, back)),
    html("h1", {}, badgeIcon(entrant.colourIndex), named(entrant)),
    byline(league, entrant),
    leadSentence,
    run?.results.standings[botIndex]?.repeats === false && notice(DOES_NOT_REPEAT),
    aside.length > 0 && html("h2", {}, "Set aside at the check-in"),
    ...aside.map((entry) => asideCard(site, entry, true)),
    ...details,
  );
  return [opening, roundHistory(league, entrant), versions(entrant)];
}
