/** Who helps and hurts whom, which only sampled tables can show. */
import { botLink, panel, section } from "#src/report/parts.js";
import { html } from "#src/ui/dom.js";
import { signed } from "#src/ui/format.js";

/** @import { Influence, Run } from "#src/report/results.js" */

const NONE = "No effect is large enough to tell from chance.";

/**
 * @param {Run} run
 * @param {Influence[]} effects
 */
function effectList(run, effects) {
  const places = new Map(run.badges.map(({ name }, botIndex) => [name, botIndex]));
  const rows = effects
    .toSorted((a, b) => Math.abs(b.points) - Math.abs(a.points))
    .map(({ of, on, points, interval }) => {
      const [giver, taker] = [of, on].map((name) => places.get(name) ?? 0);
      return html(
        "li",
        { "data-bot": taker },
        botLink(run, giver),
        html("span", { class: "aside" }, points > 0 ? "helps" : "hurts"),
        botLink(run, taker),
        html("strong", { class: points > 0 ? "gain" : "loss" }, signed(points)),
        html("span", { class: "aside" }, interval.map((end) => signed(end)).join(" to ")),
      );
    });
  return html("ul", { class: "effects" }, ...rows);
}

/**
 * @param {Run} run
 * @param {number} botIndex
 */
export function influencePanels(run, botIndex) {
  const { influence, table, standings } = run.results;
  if (!table) return [];
  const { name } = standings[botIndex];
  const taken = influence.filter(({ on }) => on === name);
  const given = influence.filter(({ of }) => of === name);
  return [
    panel(
      "Who helps and hurts it",
      taken.length > 0 ? effectList(run, taken) : html("p", { class: "aside" }, NONE),
    ),
    given.length > 0 && panel("Whom it helps and hurts", effectList(run, given)),
  ];
}

/** The rest are in the views of the bots that they bear on. */
const MOST_LISTED = 20;

/** @param {Run} run */
export function influences(run) {
  const { influence, table } = run.results;
  if (!table) return undefined;
  const largest = influence
    .toSorted((a, b) => Math.abs(b.points) - Math.abs(a.points))
    .slice(0, MOST_LISTED);
  const extent =
    largest.length < influence.length
      ? `These are the ${MOST_LISTED} largest of ${influence.length} clear effects; a bot's own view has all of its own.`
      : "Only clear effects are listed.";
  return section(
    "influence",
    "Who helps whom",
    `How a bot's mean differs with another at its table, with a 95% interval. ${largest.length > 0 ? extent : NONE}`,
    largest.length > 0 && html("div", { class: "card panel" }, effectList(run, largest)),
  );
}
