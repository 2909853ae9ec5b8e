/** The keyboard. One table both binds the keys and lists them. */
import { ZOOM_FACTOR } from "#src/replay/viewport.js";
import { html } from "#src/ui/dom.js";
import { iconButton } from "#src/ui/icons.js";

/** @import { ReplayState } from "#src/replay/state.js" */
/** @import { Viewport } from "#src/replay/viewport.js" */
/** @typedef {[label: string, keys: Record<string, (event: KeyboardEvent) => void>]} Shortcut */

const PAN_PIXELS = 60;
const ORBIT_RADIANS = 0.15;
/** @type {Record<string, string>} */
const KEY_LABELS = { " ": "Space", ArrowLeft: "←", ArrowRight: "→", Escape: "Esc" };
/** @type {Record<string, string>} The same keys, without Shift. */
const ALIASES = { "=": "+", ",": "<", ".": ">" };

/**
 * @param {ReplayState} state
 * @param {Viewport} viewport
 * @param {HTMLElement} scope
 * @returns {Shortcut[]}
 */
function shortcutsFor(state, viewport, scope) {
  /** @param {number} direction */
  const step = (direction) => (/** @type {KeyboardEvent} */ event) =>
    state.seek(state.step + direction * (event.shiftKey ? 10 : 1));
  /** @type {(dx: number, dy: number) => () => void} */
  const pan = (dx, dy) => () => viewport.pan(dx * PAN_PIXELS, dy * PAN_PIXELS);
  const selectNext = () => {
    const next = (state.selected ?? -1) + 1;
    state.select(next < state.badges.length ? next : undefined);
  };
  return [
    ["Play or pause", { " ": () => state.togglePlay(), k: () => state.togglePlay() }],
    ["One step; ten with Shift", { ArrowLeft: step(-1), ArrowRight: step(1) }],
    ["Previous or next drop", { p: () => state.seekDrop(-1), n: () => state.seekDrop(1) }],
    ["Start or end", { Home: () => state.seek(0), End: () => state.seek(Infinity) }],
    ["Slower or faster", { "<": () => state.shiftSpeed(-1), ">": () => state.shiftSpeed(1) }],
    ["Top-down or 3D", { v: () => state.set({ is3d: !state.is3d }) }],
    ["Zoom", { "-": () => viewport.zoom(1 / ZOOM_FACTOR), "+": () => viewport.zoom(ZOOM_FACTOR) }],
    ["Pan", { w: pan(0, 1), a: pan(1, 0), s: pan(0, -1), d: pan(-1, 0) }],
    [
      "Orbit",
      { q: () => viewport.orbit(-ORBIT_RADIANS, 0), e: () => viewport.orbit(ORBIT_RADIANS, 0) },
    ],
    ["Follow the balloon", { f: () => viewport.recentre() }],
    ["Select the next bot, and after the last, none", { b: selectNext }],
    scope instanceof HTMLDialogElement
      ? ["Leave the game", { Escape: () => scope.close() }]
      : ["Select no bot", { Escape: () => state.select(undefined) }],
  ];
}

/**
 * Whether the focused control has its own use for the key.
 * @param {KeyboardEvent} event
 */
function isUsedByControl({ target, key }) {
  return key === " " && target instanceof Element && target.matches("button, select");
}

/**
 * Binds the keys.
 * @param {HTMLElement} scope Keys count while the focus is inside it.
 * @param {ReplayState} state
 * @param {Viewport} viewport
 * @param {AbortSignal} signal
 * @returns {HTMLDialogElement} The list of keys.
 */
export function bindShortcuts(scope, state, viewport, signal) {
  const dialog = html("dialog", { class: "shortcuts card", "aria-label": "Keyboard shortcuts" });
  const shortcuts = [
    ...shortcutsFor(state, viewport, scope),
    /** @type {Shortcut} */ (["This list", { "?": () => dialog.showModal() }]),
  ];
  const rows = shortcuts.flatMap(([label, keys]) => [
    html("dt", {}, ...Object.keys(keys).map((key) => html("kbd", {}, KEY_LABELS[key] ?? key))),
    html("dd", {}, label),
  ]);
  dialog.append(
    html(
      "header",
      {},
      html("h2", {}, "Keyboard"),
      iconButton("close", "Close", () => dialog.close()),
    ),
    html("dl", {}, ...rows),
    html(
      "p",
      { class: "aside" },
      "Drag to pan, or to orbit in 3D, where Shift-drag pans. Scroll or pinch to zoom. Click a bot to select it.",
    ),
  );

  const actions = new Map(shortcuts.flatMap(([, keys]) => Object.entries(keys)));
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (dialog.open || isUsedByControl(event)) return;
    const action =
      actions.get(event.key) ?? actions.get(ALIASES[event.key] ?? event.key.toLowerCase());
    if (!action) return;
    event.preventDefault();
    action(event);
  };
  scope.addEventListener("keydown", onKey, { signal });
  return dialog;
}
