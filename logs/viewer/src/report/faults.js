import { botLink, gameLink, section } from "#src/report/parts.js";
import { causesIn } from "#src/report/results.js";
import { html } from "#src/ui/dom.js";
import { counted, whole } from "#src/ui/format.js";

/** @import { FaultKind, FaultNote, Results, Run, Standing } from "#src/report/results.js" */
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
 * Its kinds of fault, the commonest first. A run from before kinds were kept has only its first
 * faults, which are listed with no count.
 * @param {Standing} standing
 * @returns {FaultKind[]}
 */
function kindsOf({ fault_kinds, first_faults, faults: total }) {
  const kinds = fault_kinds.toSorted((a, b) => (b.count ?? 0) - (a.count ?? 0) || a.game - b.game);
  if (kinds.reduce((sum, { count = 0 }) => sum + count, 0) === total) return kinds;
  for (const fault of first_faults) {
    const isListed = kinds.some((it) => it.game === fault.game || it.message === fault.message);
    if (!isListed) kinds.push(fault);
  }
  return kinds;
}

/**
 * @param {Run} run
 * @param {string} bot
 * @param {FaultNote} fault
 */
function momentLink(run, bot, fault) {
  const when = fault.step < run.results.steps ? ` step ${fault.step}` : " at its end";
  return faultLink(run, bot, fault, `Game ${fault.game}`, html("small", {}, when));
}

/**
 * @param {Run} run
 * @param {string} bot
 * @param {FaultKind} kind
 * @param {boolean} open Whether to unfold its traceback.
 */
function kindEntry(run, bot, kind, open) {
  const { cause, message, place, count, game } = kind;
  const kept = run.evidence.find((it) => it.name === bot && it.game === game);
  return html(
    "div",
    { class: "fault-entry" },
    html(
      "p",
      {},
      html("strong", {}, cause),
      place && html("span", {}, " at ", html("bdi", {}, place)),
      count !== undefined && `, in ${counted(count, "game")}`,
      ": ",
      html("code", {}, message),
    ),
    kept &&
      html(
        "details",
        { open },
        html("summary", {}, `What it wrote in game ${game}`),
        html("pre", {}, kept.evidence),
      ),
    html("p", { class: "links" }, momentLink(run, bot, kind)),
  );
}

/**
 * @param {Run} run
 * @param {number} botIndex
 */
function entries(run, botIndex) {
  const standing = run.results.standings[botIndex];
  const { name, first_faults } = standing;
  const kinds = kindsOf(standing);
  const others = first_faults.filter(({ game }) => kinds.every((kind) => kind.game !== game));
  const links = others.map((fault) => momentLink(run, name, fault));
  return [
    ...kinds.map((kind, index) => kindEntry(run, name, kind, index === 0)),
    links.length > 0 &&
      html(
        "div",
        { class: "fault-entry" },
        html("p", { class: "aside" }, "Other early faults"),
        html("p", { class: "links" }, ...links),
      ),
  ];
}

/**
 * A log ends with its last step, so only the results know of the faults that came after.
 * @param {Results} results
 * @param {number} game
 */
export function faultsAfterTheEnd({ standings, steps }, game) {
  return standings.flatMap(({ name, fault_kinds, first_faults = [] }) => {
    const fault = [...fault_kinds, ...first_faults].find((it) => it.game === game);
    if (!fault || fault.step < steps) return [];
    return `${name} faulted after the last step (${fault.cause}): ${fault.message}`;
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
      ? "A bot that faults stands still for the rest of that game. Each kind of fault has an example."
      : "None. No bot panicked, crashed, ran out of time or broke the protocol.";
  return section("faults", "Faults", explanation, ...cards);
}
