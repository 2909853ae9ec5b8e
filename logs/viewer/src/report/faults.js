import { botLink, gameLink, section } from "#src/report/parts.js";
import { causesIn } from "#src/report/results.js";
import { html } from "#src/ui/dom.js";
import { counted, whole } from "#src/ui/format.js";

/** @import { FaultKind, FaultNote, Results, Run, Standing } from "#src/report/results.js" */
/** @import { Child } from "#src/ui/dom.js" */
/** @typedef {{ name: string, game: number, cause: string, message: string }} LastFault */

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
function kindsOf({ fault_kinds, first_faults }) {
  if (fault_kinds.length === 0) return first_faults;
  return fault_kinds.toSorted((a, b) => (b.count ?? 0) - (a.count ?? 0) || a.game - b.game);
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
      place &&
        !message.endsWith(` at ${place}`) &&
        html("span", {}, " at ", html("bdi", {}, place)),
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
  const { name, first_faults, faults: total } = standing;
  const kinds = kindsOf(standing);
  const others = first_faults.filter(({ game }) => kinds.every((kind) => kind.game !== game));
  const links = others.map((fault) => momentLink(run, name, fault));
  const leftOut = total - kinds.reduce((sum, { count = 1 }) => sum + count, 0);
  return [
    ...kinds.map((kind, index) => kindEntry(run, name, kind, index === 0)),
    leftOut > 0 &&
      html(
        "p",
        { class: "fault-entry" },
        `This list leaves out ${whole(leftOut)} of its ${counted(total, "fault")}.`,
      ),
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
 * @returns {LastFault[]}
 */
export function faultsAfterTheEnd({ standings, steps }) {
  return standings.flatMap(({ name, fault_kinds, first_faults }) => {
    const byGame = new Map([...fault_kinds, ...first_faults].map((fault) => [fault.game, fault]));
    return [...byGame.values()].filter(({ step }) => step >= steps).map((it) => ({ ...it, name }));
  });
}

/**
 * @param {LastFault[]} lastFaults
 * @param {number} game
 */
export function lastFaultNotes(lastFaults, game) {
  return lastFaults
    .filter((fault) => fault.game === game)
    .map(
      ({ name, cause, message }) => `${name} faulted after the last step (${cause}): ${message}`,
    );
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
      ? "A bot that faults stands still for the rest of that game. Its commonest kinds of fault come first."
      : "None. No bot panicked, crashed, ran out of time or broke the protocol.";
  return section("faults", "Faults", explanation, ...cards);
}
