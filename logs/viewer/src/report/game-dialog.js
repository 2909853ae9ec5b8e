/** Plays one of a run's games over the page, or gives the command that does. */
import { LogError } from "#src/log/limits.js";
import { createReplay } from "#src/replay/replay.js";
import { addressFields, fragmentOf, numberInAddress, onAddressChange } from "#src/ui/address.js";
import { commandLine } from "#src/ui/copy.js";
import { fill, html, notice } from "#src/ui/dom.js";
import { whole } from "#src/ui/format.js";
import { iconButton } from "#src/ui/icons.js";
import { named } from "#src/ui/badges.js";

/** @import { Game } from "#src/log/game.js" */
/** @import { Results, Run } from "#src/report/results.js" */
/** @import { Child } from "#src/ui/dom.js" */

/**
 * Whether the replay has the scores and faults that the results hold for it. It is a second playing,
 * which a time limit, or a bot that ignores its seed, can change.
 * @param {Results} results
 * @param {number} number
 * @param {Game} game
 */
function agrees({ standings }, number, game) {
  return game.header.players.every(({ name }, player) => {
    const standing = standings.find((it) => it.name === name);
    if (!standing) return false;
    const fault = standing.first_faults.find((it) => it.game === number && it.step < game.steps);
    const scores = [standing.best, standing.worst].filter((it) => it.game === number);
    return (
      (!fault || game.faultBy(game.steps, player)?.step === fault.step + 1) &&
      (game.isCut || scores.every(({ score }) => score === game.score(game.steps, player)))
    );
  });
}

/**
 * @param {Results} results
 * @param {number} number
 */
function watchCommand({ watch_command }, number) {
  return commandLine(`${watch_command} --game ${number}`);
}

/**
 * @param {Results} results
 * @param {number} number
 * @param {string} why It is not shown.
 */
function commandInstead(results, number, why) {
  const step = numberInAddress("step");
  const name = addressFields().get("bot");
  const select = name ? [" and select ", named({ name })] : [];
  return [
    html("p", {}, `${why} This command plays it again and opens it, with every action:`),
    watchCommand(results, number),
    step !== undefined && html("p", {}, `Then go to step ${whole(step)}`, ...select, "."),
    !results.reproducible && notice("A bot here ignores its seed, so the game may differ."),
  ];
}

/** The game that the address names. Earlier reports had one replay, whose links have only a step. */
export function gameInAddress() {
  return numberInAddress("game") ?? (addressFields().has("step") ? 0 : undefined);
}

/** Puts itself in the page, and is open whenever the address names a game. */
export class GameDialog {
  #element = html("dialog", { class: "game-dialog", "aria-label": "Replay" });
  #run;
  #read;
  /** @type {number | undefined} */
  #number;
  /** @type {ReturnType<typeof createReplay> | undefined} */
  #replay;
  /** Whether the step back in the history is the page underneath. */
  #cameFromPage = false;

  /**
   * @param {Run} run
   * @param {(number: number) => Game} read Called only for a game that the run holds, when it is
   *   watched. The game's warnings show above it.
   */
  constructor(run, read) {
    this.#run = run;
    this.#read = read;
    document.body.append(this.#element);
    // By its button, by Escape, or by a phone's back gesture.
    this.#element.addEventListener("close", () => this.#leave());
    onAddressChange(() => this.#follow(this.#number === undefined));
    this.#follow(false);
  }

  #leave() {
    if (this.#number === undefined || this.#element.open) return;
    this.#replay?.close();
    if (this.#cameFromPage) history.back();
    else location.replace(fragmentOf({ bot: addressFields().get("bot") ?? undefined }));
  }

  /** @param {boolean} cameFromPage */
  #follow(cameFromPage) {
    const number = gameInAddress();
    if (number === this.#number) return;
    this.#replay?.close();
    this.#number = number;
    this.#replay = undefined;
    this.#cameFromPage = cameFromPage;
    const { results, holds } = this.#run;
    if (number === undefined) {
      fill(this.#element);
      this.#element.close();
    } else if (!holds(number)) {
      // Only a game that the page held can have given the address an `id`.
      const why = addressFields().has("id")
        ? `This link was made for another game: the page has been overwritten since, and does not hold its own game ${number}.`
        : "To stay small, this page holds only some of the games.";
      this.#show(number, commandInstead(results, number, why));
    } else {
      try {
        this.#play(number, this.#read(number));
      } catch (error) {
        if (!(error instanceof LogError)) throw error;
        this.#show(
          number,
          commandInstead(results, number, `It cannot be shown: ${error.message}.`),
        );
      }
    }
  }

  /**
   * @param {number} number
   * @param {Game} game
   */
  #play(number, game) {
    const { results, badges } = this.#run;
    game.isCut = game.steps < results.steps;
    const cut = `This replay is cut after step ${whole(game.steps)} of ${whole(results.steps)}, to keep the page small. For all of it:`;
    this.#replay = createReplay(game, this.#element, badges);
    this.#show(number, [
      this.#replay.linkNotice,
      game.isCut && html("div", { class: "cut" }, notice(cut), watchCommand(results, number)),
      !agrees(results, number, game) &&
        notice("This game came out differently when it was played again for this page."),
      ...game.warnings.map((warning) => notice(`Note: ${warning}.`)),
      this.#replay.element,
    ]);
    this.#replay.element.focus({ preventScroll: true });
  }

  /**
   * @param {number} number
   * @param {Child[]} children
   */
  #show(number, children) {
    const close = iconButton("close", "Close the game", () => this.#element.close());
    fill(this.#element, html("header", {}, html("h2", {}, `Game ${number}`), close), ...children);
    this.#element.classList.toggle("playing", Boolean(this.#replay));
    if (!this.#element.open) this.#element.showModal();
  }
}
