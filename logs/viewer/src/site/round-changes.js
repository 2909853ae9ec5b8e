/** What changed since the round before. */
import { panel } from "#src/report/parts.js";
import { moveOf, placingIn, revisionIn } from "#src/site/league.js";
import { entrantLink, moveSign } from "#src/site/parts.js";
import { facts, html, listed } from "#src/ui/dom.js";
import { whole } from "#src/ui/format.js";

/** @import { Entrant, Site } from "#src/site/league.js" */

const MOST_NAMED = 4;

/**
 * The longest climb that is more than chance.
 * @param {Site} site
 */
function biggestRise(site) {
  const rises = site.league.entrants.flatMap(({ name }) => {
    const move = moveOf(site.league, name);
    return move?.kind === "moved" && move.is_clear && move.places > 0 ? [{ name, move }] : [];
  });
  const [best] = rises.sort((a, b) => b.move.places - a.move.places);
  return best && html("span", {}, entrantLink(site, best.name), " ", moveSign(best.move));
}

/** @param {Site} site */
export function roundChanges(site) {
  const { league } = site;
  const before = league.rounds.at(-2);
  /** @param {(entrant: Entrant) => unknown} test */
  const those = (test) => {
    const links = league.entrants.filter(test).map(({ name }) => entrantLink(site, name));
    return links.length > 0 && html("span", {}, ...listed(links, MOST_NAMED));
  };
  const aside = league.set_aside.length;
  const asideText = `${whole(aside)} ${aside === 1 ? "entry" : "entries"}`;
  const list = facts([
    ["Best climb", biggestRise(site)],
    ["New", those(({ name }) => moveOf(league, name)?.kind === "new")],
    ["Revised", those((entrant) => entrant.playing && revisionIn(entrant, league.round))],
    ["Back", those(({ name }) => moveOf(league, name)?.kind === "back")],
    ["Out", those(({ name, playing }) => !playing && placingIn(before, name))],
    ["Set aside", aside > 0 && html("a", { href: "#set-aside" }, asideText)],
  ]);
  if (!list.hasChildNodes()) return undefined;
  const card = panel("In this round", list);
  card.classList.add("round-changes");
  return card;
}
