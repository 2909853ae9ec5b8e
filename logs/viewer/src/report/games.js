/** The games of a report: those in the page, and the command for the others. */
import { embeddedGame } from "#src/log/embedded.js";
import { faultsAfterTheEnd, lastFaultNotes } from "#src/report/faults.js";
import { isLinkToOtherRun } from "#src/report/game-dialog.js";
import { runId } from "#src/report/results.js";

/** @import { AbsentGame, HeldGame } from "#src/report/game-dialog.js" */
/** @import { Run, StoredRun } from "#src/report/results.js" */

/**
 * It is for the page's own folder, whose name the page cannot know.
 * @param {StoredRun} stored
 * @param {number} number
 */
export function watchCommand({ stored_command }, number) {
  return `${stored_command} . --game ${number}`;
}

/**
 * @param {Run} run
 * @param {StoredRun} stored
 * @param {number} number
 * @returns {HeldGame | AbsentGame}
 */
export function findGame({ results, holds, badges }, stored, number) {
  const title = `Game ${number}`;
  if (isLinkToOtherRun(runId(results), holds(number))) {
    const reason = "This link was made for another game: the page has been overwritten since.";
    return { title, reason };
  }
  if (!stored.played.some(([start, end]) => start <= number && number < end))
    return { title, reason: `This run has not played a game ${number}.` };

  const effect = stored.kept.includes(number)
    ? "opens the whole game as it was scored"
    : "plays the whole game again, with the bots as they are now";
  const game = {
    title,
    command: watchCommand(stored, number),
    aboutCommand: `In the folder that holds this report, this command ${effect}:`,
  };
  if (holds(number)) {
    const notes = lastFaultNotes(faultsAfterTheEnd(results), number);
    const read = () => embeddedGame(`game-${number}`);
    return { ...game, notes, steps: results.steps, badges, read };
  }
  const caveat =
    results.reproducible || stored.kept.includes(number)
      ? ""
      : " Some games of this run do not repeat, so this one may come out differently.";
  return { ...game, reason: `To stay small, this page holds only some of the games.${caveat}` };
}
