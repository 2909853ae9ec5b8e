/** Plays the game that the address names over the page, or says why it cannot. */
import { LogError } from "#src/log/limits.js";
import { createReplay } from "#src/replay/replay.js";
import { addressFields, fragmentOf, numberInAddress, onAddressChange } from "#src/ui/address.js";
import { named } from "#src/ui/badges.js";
import { commandLine } from "#src/ui/copy.js";
import { fill, html, notice } from "#src/ui/dom.js";
import { whole } from "#src/ui/format.js";
import { iconButton } from "#src/ui/icons.js";

/** @import { Game } from "#src/log/game.js" */
/** @import { Badge } from "#src/ui/badges.js" */
/** @import { Child } from "#src/ui/dom.js" */

/**
 * @typedef {object} HeldGame One that the page can play.
 * @property {string} title Different for each game.
 * @property {string} command Opens all of it.
 * @property {string} aboutCommand Where to run that, and what it shows.
 * @property {number} steps
 * @property {string[]} notes Shown above it.
 * @property {Badge[]} badges How to show its bots.
 * @property {() => Game | Promise<Game>} read
 */

/**
 * @typedef {object} AbsentGame
 * @property {string} title
 * @property {string} [command] Opens it, if it is known which game it is.
 * @property {string} [aboutCommand]
 * @property {string} reason
 */

/** @param {AbsentGame} game */
function absenceNote({ command, aboutCommand, reason }) {
  if (command === undefined) return [html("p", {}, reason)];
  const step = numberInAddress("step");
  const name = addressFields().get("bot");
  const select = name ? [" and select ", named({ name })] : [];
  return [
    html("p", {}, `${reason} ${aboutCommand}`),
    commandLine(command),
    step !== undefined && html("p", {}, `Then go to step ${whole(step)}`, ...select, "."),
  ];
}

/**
 * A page may be written again with other games, so its links name their `run`. A game that has been
 * watched also has its own `id` in the address, which its replay checks.
 * @param {string} run The word for the run that the page now shows.
 * @param {boolean} isHeld Whether the page has a game of the link's number.
 */
export function isLinkToOtherRun(run, isHeld) {
  const fields = addressFields();
  if (isHeld && fields.has("id")) return false;
  return fields.has("run") ? fields.get("run") !== run : fields.has("id");
}

/** Puts itself in the page, and is open whenever the address names a game. */
export class GameDialog {
  #element = html("dialog", { class: "game-dialog", "aria-label": "Replay" });
  #find;
  /** @type {HeldGame | AbsentGame | undefined} */
  #current;
  /** @type {ReturnType<typeof createReplay> | undefined} */
  #replay;
  /** Whether the step back in the history is the page underneath. */
  #cameFromPage = false;

  /** @param {(number: number) => HeldGame | AbsentGame} find Looks up the address's game. */
  constructor(find) {
    this.#find = find;
    document.body.append(this.#element);
    // By its button, by Escape, or by a phone's back gesture.
    this.#element.addEventListener("close", () => this.#leave());
    onAddressChange(() => this.#follow(this.#current === undefined));
    this.#follow(false);
  }

  #leave() {
    if (this.#current === undefined || this.#element.open) return;
    this.#replay?.close();
    if (this.#cameFromPage) history.back();
    else location.replace(fragmentOf({ bot: addressFields().get("bot") ?? undefined }));
  }

  /** @param {boolean} cameFromPage */
  #follow(cameFromPage) {
    const number = numberInAddress("game");
    const wanted = number === undefined ? undefined : this.#find(number);
    // A replay follows the address itself.
    if (this.#replay && wanted && "read" in wanted && wanted.title === this.#current?.title) return;
    this.#replay?.close();
    this.#replay = undefined;
    this.#current = wanted;
    this.#cameFromPage = cameFromPage;
    if (wanted === undefined) {
      fill(this.#element);
      this.#element.close();
    } else if ("read" in wanted) {
      this.#open(wanted);
    } else {
      this.#show(wanted.title, absenceNote(wanted));
    }
  }

  /** @param {HeldGame} held */
  async #open(held) {
    const isWanted = () => this.#current === held && this.#element.open;
    this.#show(held.title, [html("p", {}, "Loading…")]);
    try {
      const game = await held.read();
      if (isWanted()) this.#play(held, game);
    } catch (error) {
      if (!(error instanceof LogError)) throw error;
      const reason = `It cannot be shown: ${error.message}.`;
      if (isWanted()) this.#show(held.title, absenceNote({ ...held, reason }));
    }
  }

  /**
   * @param {HeldGame} held
   * @param {Game} game
   */
  #play({ title, command, aboutCommand, steps, notes, badges }, game) {
    game.isCut = game.steps < steps;
    const cut = `This replay is cut after step ${whole(game.steps)} of ${whole(steps)}, to keep the page small. ${aboutCommand}`;
    this.#replay = createReplay(game, this.#element, badges);
    this.#show(title, [
      this.#replay.linkNotice,
      game.isCut && html("div", { class: "cut" }, notice(cut), commandLine(command)),
      ...[...notes, ...(game.header.notices ?? [])].map(notice),
      this.#replay.element,
    ]);
    this.#replay.element.focus({ preventScroll: true });
  }

  /**
   * @param {string} title
   * @param {Child[]} children
   */
  #show(title, children) {
    const close = iconButton("close", "Close the game", () => this.#element.close());
    fill(this.#element, html("header", {}, html("h2", {}, title), close), ...children);
    this.#element.classList.toggle("playing", Boolean(this.#replay));
    if (!this.#element.open) this.#element.showModal();
  }
}
