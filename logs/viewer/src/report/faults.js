import { botLink, gameLink, section } from "#src/report/parts.js";
import { causesIn } from "#src/report/results.js";
import { html } from "#src/ui/dom.js";
import { counted, whole } from "#src/ui/format.js";

/** @import { FaultNote, Run } from "#src/report/results.js" */
/** @import { Child } from "#src/ui/dom.js" */

/**
 * The frame that shows a fault follows the step at which it happened.
 * @param {Run} run
 * @param {string} bot
 * @param {FaultNote} fault
 * @param {...Child} children
 */
export function faultLink(run, bot, { game, step }, ...children) {
  return gameLink(run, { game, step: step + 1, bot }, ...children);
}

/**
 * Faults that say the same are one entry. Only the first traceback is open, and none is repeated.
 * @param {Run} run
 * @param {number} botIndex
 */
function entries(run, botIndex) {
  const { name, first_faults } = run.results.standings[botIndex];
  /** @type {Map<string, FaultNote[]>} */
  const alike = new Map();
  for (const fault of first_faults) {
    const key = `${fault.cause} ${fault.message}`;
    alike.set(key, [...(alike.get(key) ?? []), fault]);
  }
  const shown = new Set();
  return [...alike.values()].map((group) => {
    const kept = run.evidence.find(
      (it) => it.name === name && group.some(({ game }) => game === it.game),
    );
    const traceback =
      kept &&
      !shown.has(kept.evidence) &&
      html(
        "details",
        { open: shown.add(kept.evidence).size === 1 },
        html("summary", {}, `What it wrote in game ${kept.game}`),
        html("pre", {}, kept.evidence),
      );
    const links = group.map((fault) =>
      faultLink(run, name, fault, `Game ${fault.game}`, html("small", {}, ` step ${fault.step}`)),
    );
    return html(
      "div",
      { class: "fault-entry" },
      html("p", {}, html("strong", {}, group[0].cause), " ", html("code", {}, group[0].message)),
      traceback,
      html("p", { class: "links" }, ...links),
    );
  });
}

/**
 * @param {Run} run
 * @param {number} botIndex
 */
export function faultCard(run, botIndex) {
  const { faults: total, faults_by_cause, games } = run.results.standings[botIndex];
  if (total === 0) return undefined;
  const causes = causesIn(faults_by_cause).map(([cause, count]) => `${cause} ${whole(count)}`);
  const tally = `${counted(total, "fault")} in ${counted(games, "game")} (${causes.join(", ")})`;
  return html(
    "div",
    { class: "card fault", "data-bot": botIndex },
    html("header", {}, botLink(run, botIndex), html("span", { class: "loss" }, tally)),
    ...entries(run, botIndex),
  );
}

/** @param {Run} run */
export function faults(run) {
  const cards = run.badges.flatMap((_, botIndex) => faultCard(run, botIndex) ?? []);
  const explanation =
    cards.length > 0
      ? "A bot that faults stands still for the rest of that game. The earliest faults are listed."
      : "None. No bot panicked, crashed, ran out of time or broke the protocol.";
  return section("faults", "Faults", explanation, ...cards);
}
