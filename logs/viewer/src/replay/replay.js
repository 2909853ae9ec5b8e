/** Puts a replay together, and redraws it while something changes. Every page uses it. */
import { displayNames } from "#src/log/names.js";
import { linkAddress } from "#src/replay/address.js";
import { inspector } from "#src/replay/inspector.js";
import { lastDrop } from "#src/replay/last-drop.js";
import { scoreboard } from "#src/replay/scoreboard.js";
import { bindShortcuts } from "#src/replay/shortcuts.js";
import { ReplayState } from "#src/replay/state.js";
import { timeline } from "#src/replay/timeline.js";
import { playbackControls } from "#src/replay/playback-controls.js";
import { Viewport } from "#src/replay/viewport.js";
import { fill, html, notice } from "#src/ui/dom.js";
import { badgesFor } from "#src/ui/badges.js";

/** @import { Game } from "#src/log/game.js" */
/** @import { Badge } from "#src/ui/badges.js" */

/** After a stall, such as a hidden tab, playback goes on from where it was. */
const LONGEST_FRAME_SECONDS = 0.1;
const OTHER_GAME =
  "This link was made for another game. The page has been overwritten since, and now holds this one.";

/**
 * Colours go by the alphabet, so that a bot looks the same in every game of its line-up.
 * @param {Game} game
 * @param {Badge[]} known
 */
function badgesIn(game, known) {
  const names = displayNames(game);
  const byName = new Map([...badgesFor(names.toSorted()), ...known].map((it) => [it.name, it]));
  return names.flatMap((name) => byName.get(name) ?? []);
}

/**
 * @param {Game} game
 * @param {HTMLElement} scope Keys count while the focus is inside it.
 * @param {Badge[]} known How the rest of the page shows these bots.
 * @returns {{ element: HTMLElement, linkNotice: HTMLElement, close: () => void }} The notice belongs
 *   above the replay, and is empty unless the address is of another game.
 */
export function createReplay(game, scope, known = []) {
  const animated = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  const state = new ReplayState(game, badgesIn(game, known), animated);
  const closing = new AbortController();
  const linkNotice = html("div", { class: "link-notice" });
  const address = linkAddress(state, closing.signal, (isOtherGame) =>
    fill(linkNotice, isOtherGame && notice(OTHER_GAME)),
  );
  const element = html("div", { class: "replay", tabindex: -1 });
  // A button pressed with a pointer gives up the focus, or Space would press it again instead of
  // pausing.
  scope.addEventListener(
    "click",
    ({ detail, target }) => {
      if (detail > 0 && target instanceof Element && target.closest("button"))
        element.focus({ preventScroll: true });
    },
    { capture: true, signal: closing.signal },
  );
  const viewport = new Viewport(state, closing.signal);
  const shortcuts = bindShortcuts(scope, state, viewport, closing.signal);
  const controls = [
    playbackControls(state, address.link, () => shortcuts.showModal()),
    timeline(state),
  ];
  const side = [scoreboard(state), inspector(state), lastDrop(state)];
  element.append(
    viewport.element,
    html("div", { class: "controls card" }, ...controls.map((panel) => panel.element)),
    html("div", { class: "side" }, ...side.map((panel) => panel.element)),
    shortcuts,
  );

  const updatePanels = () => {
    for (const panel of [viewport, ...controls, ...side]) panel.update();
    address.writeSoon();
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
  return { element, linkNotice, close: () => closing.abort() };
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
