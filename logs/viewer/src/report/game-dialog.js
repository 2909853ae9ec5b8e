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
 * @property {number} steps
 * @property {string[]} notes Shown above it.
 * @property {() => Game | Promise<Game>} read
 */

/**
 * @typedef {object} AbsentGame
 * @property {string} title
 * @property {string} [command] Opens it, if it is known which game it is.
 * @property {string} reason
 */

/** @param {AbsentGame} game */
function absenceNote({ command, reason }) {
  if (command === undefined) return [html("p", {}, reason)];
  const step = numberInAddress("step");
  const name = addressFields().get("bot");
  const select = name ? [" and select ", named({ name })] : [];
  return [
    html("p", {}, `${reason} This command opens it, with every action:`),
    commandLine(command),
    step !== undefined && html("p", {}, `Then go to step ${whole(step)}`, ...select, "."),
  ];
}

/** Only a game that was played in a page has put an `id` in the address. */
export function wasLinkCopiedFromGame() {
  return addressFields().has("id");
}

/** Puts itself in the page, and is open whenever the address names a game. */
export class GameDialog {
  #element = html("dialog", { class: "game-dialog", "aria-label": "Replay" });
  #badges;
  #find;
  /** @type {HeldGame | AbsentGame | undefined} */
  #current;
  /** @type {ReturnType<typeof createReplay> | undefined} */
  #replay;
  /** Whether the step back in the history is the page underneath. */
  #cameFromPage = false;

  /**
   * @param {Badge[]} badges How the page shows its bots.
   * @param {(number: number) => HeldGame | AbsentGame} find Looks up the address's game.
   */
  constructor(badges, find) {
    this.#badges = badges;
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
    if (wanted?.title === this.#current?.title) return;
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
  #play({ title, command, steps, notes }, game) {
    game.isCut = game.steps < steps;
    const cut = `This replay is cut after step ${whole(game.steps)} of ${whole(steps)}, to keep the page small. For all of it:`;
    this.#replay = createReplay(game, this.#element, this.#badges);
    this.#show(title, [
      this.#replay.linkNotice,
      game.isCut && html("div", { class: "cut" }, notice(cut), commandLine(command)),
      ...notes.map(notice),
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
