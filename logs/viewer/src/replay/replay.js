/** Puts a replay together, and redraws it while something changes. Both pages use it. */
import { displayNames } from "#src/log/names.js";
import { linkAddress, readAddress } from "#src/replay/address.js";
import { inspector } from "#src/replay/inspector.js";
import { lastDrop } from "#src/replay/last-drop.js";
import { scoreboard } from "#src/replay/scoreboard.js";
import { bindShortcuts } from "#src/replay/shortcuts.js";
import { ReplayState } from "#src/replay/state.js";
import { timeline } from "#src/replay/timeline.js";
import { transport } from "#src/replay/transport.js";
import { Viewport } from "#src/replay/viewport.js";
import { html } from "#src/ui/dom.js";

/** @import { Game } from "#src/log/game.js" */

/** After a stall, such as a hidden tab, playback goes on from where it was. */
const LONGEST_FRAME_SECONDS = 0.1;

/**
 * @param {Game} game
 * @param {object} options
 * @param {boolean} options.fillsPage Then it starts by itself, and takes keys from the whole page.
 * @param {Map<string, number>} [options.marks] By name, to match the rest of the page.
 * @returns {{ element: HTMLElement, close: () => void }}
 */
export function createReplay(game, { fillsPage, marks }) {
  const names = game.header.players.map(({ name }) => name);
  const badges = (marks ? names : displayNames(names)).map((name, player) => ({
    name,
    mark: marks?.get(name) ?? player,
  }));
  const state = new ReplayState(
    game,
    badges,
    !matchMedia("(prefers-reduced-motion: reduce)").matches,
  );
  if (!readAddress(state)) state.playing = fillsPage && state.animated;

  const closing = new AbortController();
  const element = html("div", { class: "replay", tabindex: -1 });
  // A button pressed with a pointer gives up the focus, or Space would press it again instead of
  // pausing.
  element.addEventListener(
    "click",
    ({ detail, target }) => {
      if (detail > 0 && target instanceof Element && target.closest("button"))
        element.focus({ preventScroll: true });
    },
    { capture: true },
  );
  const viewport = new Viewport(state, fillsPage, closing.signal);
  const shortcuts = bindShortcuts(
    fillsPage ? document.documentElement : element,
    state,
    viewport,
    closing.signal,
  );
  const deck = [transport(state, () => shortcuts.showModal()), timeline(state)];
  const side = [scoreboard(state), inspector(state), lastDrop(state)];
  element.append(
    viewport.element,
    html("div", { class: "deck card" }, ...deck.map((panel) => panel.element)),
    html("div", { class: "side" }, ...side.map((panel) => panel.element)),
    shortcuts,
  );

  const writeAddress = linkAddress(state, closing.signal);
  const updatePanels = () => {
    for (const panel of [viewport, ...deck, ...side]) panel.update();
    writeAddress();
  };
  const redraw = frameLoop(closing.signal, (seconds) => {
    const { step, playing } = state;
    const isMoving = state.advance(seconds);
    if (state.step !== step || state.playing !== playing) updatePanels();
    viewport.stage.draw(state, seconds);
    return isMoving;
  });
  state.onChange = () => {
    updatePanels();
    redraw();
  };
  // By then the caller has put the replay in the page.
  queueMicrotask(state.onChange);
  return { element, close: () => closing.abort() };
}

/**
 * Runs `draw` at each frame for as long as it returns true, so a paused replay costs nothing.
 * @param {AbortSignal} signal
 * @param {(seconds: number) => boolean} draw
 * @returns {() => void} Starts the loop if it is at rest.
 */
function frameLoop(signal, draw) {
  let isRunning = false;
  let last = 0;
  const frame = () => {
    const now = performance.now();
    isRunning = !signal.aborted && draw(Math.min(LONGEST_FRAME_SECONDS, (now - last) / 1000));
    last = now;
    if (isRunning) requestAnimationFrame(frame);
  };
  return () => {
    if (isRunning) return;
    isRunning = true;
    last = performance.now();
    requestAnimationFrame(frame);
  };
}
