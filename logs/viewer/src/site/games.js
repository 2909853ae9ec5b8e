/** The games of every round. Each is a file beside the pages, which is loaded when it is watched. */
import { readClip } from "#src/log/clip-reader.js";
import { LogError } from "#src/log/limits.js";
import { faultsAfterTheEnd } from "#src/report/faults.js";
import { wasLinkCopiedFromGame } from "#src/report/game-dialog.js";
import { roundName } from "#src/site/league.js";
import { numberInAddress } from "#src/ui/address.js";
import { html } from "#src/ui/dom.js";

/** @import { AbsentGame, HeldGame } from "#src/report/game-dialog.js" */
/** @import { Results } from "#src/report/results.js" */
/** @import { League } from "#src/site/league.js" */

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
 * The game of this number in the round that the address names.
 * @param {League} league
 * @param {Results | null} latest
 * @param {number} number
 * @returns {HeldGame | AbsentGame}
 */
export function findGame({ rounds }, latest, number) {
  const wanted = numberInAddress("round");
  if (wanted === undefined) {
    const reason = "This link names no round, so it is not known which game it was for.";
    return { title: `Game ${number}`, reason };
  }
  const round = rounds.find((it) => it.number === wanted);
  if (!round) {
    const reason = `This link was for round ${wanted}, which the league does not have. The host may have taken it back.`;
    return { title: `Round ${wanted}, game ${number}`, reason };
  }
  const title = `${roundName(round)}, game ${number}`;
  const command = `${round.watch_command} --game ${number}`;
  const { folder, numbers } = round.game_files;
  if (numbers.includes(number)) {
    const notes = latest && round === rounds.at(-1) ? faultsAfterTheEnd(latest, number) : [];
    const read = () => loadGame(`${folder}/${number}.js`);
    return { title, command, notes, steps: round.steps, read };
  }
  if (wasLinkCopiedFromGame() && numbers.length > 0) {
    const reason = `This link was made for another game: round ${wanted} has been played again since.`;
    return { title, reason };
  }
  const reason = `This link is for round ${wanted}. To stay small, the site does not keep this game, but the league's own folder does.`;
  return { title, command, reason };
}
