/** The games of every round. Each is a file beside the pages, which is loaded when it is watched. */
import { readClip } from "#src/log/clip-reader.js";
import { LogError } from "#src/log/limits.js";
import { lastFaultNotes } from "#src/report/faults.js";
import { isLinkToOtherRun } from "#src/report/game-dialog.js";
import { roundName } from "#src/site/league.js";
import { addressFields, numberInAddress } from "#src/ui/address.js";
import { badgesFor } from "#src/ui/badges.js";
import { html } from "#src/ui/dom.js";

/** @import { AbsentGame, HeldGame } from "#src/report/game-dialog.js" */
/** @import { League, Round } from "#src/site/league.js" */

/**
 * The file is a script that leaves its text on its own element, since a page that is opened from the
 * disk may load nothing else.
 * @param {string} src
 */
async function loadGame(src) {
  const script = document.head.appendChild(html("script", { src }));
  await new Promise((done) => {
    script.addEventListener("load", done);
    script.addEventListener("error", done);
  });
  script.remove();
  const { clip } = script.dataset;
  if (clip === undefined) throw new LogError(`its file, ${src}, could not be loaded`);
  return readClip([clip]);
}

/**
 * Each entrant in its own colour, under the name that it had in a round.
 * @param {League} league
 * @param {Round} round
 */
function badgesIn({ entrants }, round) {
  const formerNames = new Map(Object.entries(round.former_names));
  return badgesFor(entrants.map(({ name }) => formerNames.get(name) ?? name));
}

/**
 * The game of this number in the round that the address names.
 * @param {League} league
 * @param {number} number
 * @returns {HeldGame | AbsentGame}
 */
export function findGame(league, number) {
  const wanted = numberInAddress("round");
  if (wanted === undefined) {
    const reason = "This link names no round, so it is not known which game it was for.";
    return { title: `Game ${number}`, reason };
  }
  const round = league.rounds.find((it) => it.number === wanted);
  if (!round) {
    const reason = `This link was for round ${wanted}, which the league does not have. The host may have taken it back.`;
    return { title: `Round ${wanted}, game ${number}`, reason };
  }
  const title = `${roundName(round)}, game ${number}`;
  const { folder, numbers } = round.game_files;
  const isHeld = numbers.includes(number);
  // Once a round has lost its games, a link that names no run cannot be checked.
  const canBeChecked = numbers.length > 0 || addressFields().has("run");
  if (canBeChecked && isLinkToOtherRun(round.id, isHeld)) {
    const reason = `This link was made for another game: round ${wanted} has been played again since.`;
    return { title, reason };
  }
  if (number >= round.games) return { title, reason: `Round ${wanted} has no game ${number}.` };

  const game = {
    title,
    command: `${round.watch_command} --game ${number}`,
    aboutCommand: "In a copy of the league's folder, this command opens it:",
  };
  if (isHeld) {
    const notes = lastFaultNotes(round.faults_after_the_end, number);
    const read = () => loadGame(`${folder}/${number}.js`);
    return { ...game, notes, steps: round.steps, badges: badgesIn(league, round), read };
  }
  const reason = `This link is for round ${wanted}. To stay small, the site does not keep this game.`;
  return { ...game, reason };
}
