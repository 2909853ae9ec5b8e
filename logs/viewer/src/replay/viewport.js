/** The stage with its camera controls and overlays. */
import { caption, resultCard, leaders } from "#src/replay/overlays.js";
import { watchGestures } from "#src/stage/gestures.js";
import { Stage } from "#src/stage/stage.js";
import { button, html } from "#src/ui/dom.js";
import { iconButton } from "#src/ui/icons.js";
import { onThemeChange, readPalette } from "#src/ui/theme.js";

/** @import { ReplayState } from "#src/replay/state.js" */

export const ZOOM_FACTOR = 1.4;
const RADIANS_A_PIXEL = 0.006;

export class Viewport {
  #overlays;
  #state;
  #viewButtons;
  #followButton = iconButton("follow", "Follow the balloon", () => this.recentre());

  /**
   * @param {ReplayState} state
   * @param {AbortSignal} signal
   */
  constructor(state, signal) {
    const stage = new Stage(state);
    this.stage = stage;
    this.#state = state;
    this.#viewButtons = ["Top-down", "3D"].map((label, index) =>
      button({}, () => state.set({ is3d: index === 1 }), label),
    );
    const views = html(
      "div",
      { class: "toolbar views", role: "group", "aria-label": "View" },
      ...this.#viewButtons,
    );
    const cameraButtons = html(
      "div",
      { class: "toolbar camera-buttons", role: "group", "aria-label": "Camera" },
      iconButton("zoomOut", "Zoom out", () => this.zoom(1 / ZOOM_FACTOR)),
      iconButton("zoomIn", "Zoom in", () => this.zoom(ZOOM_FACTOR)),
      this.#followButton,
    );
    const board = leaders(state);
    this.#overlays = [board, caption(state), resultCard(state)];
    this.element = html(
      "div",
      { class: "viewport card", tabindex: 0, role: "group", "aria-label": "Stage" },
      stage.canvas,
      views,
      cameraButtons,
      ...this.#overlays.map(({ element }) => element),
    );

    watchGestures(stage.canvas, {
      drag: (dx, dy, { shiftKey, buttons }) =>
        state.is3d && !shiftKey && buttons === 1
          ? this.orbit(-dx * RADIANS_A_PIXEL, dy * RADIANS_A_PIXEL)
          : this.pan(dx, dy),
      zoom: (factor) => this.zoom(factor),
      tap: ({ offsetX, offsetY }) => state.select(stage.playerAt(offsetX, offsetY)),
    });
    onThemeChange(() => {
      stage.palette = readPalette(state.badges);
      state.onChange();
    }, signal);

    const sizes = new ResizeObserver(([{ contentRect }]) => {
      Object.assign(stage.camera, { width: contentRect.width, height: contentRect.height });
      stage.covered = [board.element, views, cameraButtons].map((bar) => ({
        x: bar.offsetLeft,
        y: bar.offsetTop,
        width: bar.offsetWidth,
        height: bar.offsetHeight,
      }));
      stage.draw(state, 0);
    });
    sizes.observe(stage.canvas);
    signal.addEventListener("abort", () => sizes.disconnect());
  }

  update() {
    const { is3d, following } = this.#state;
    for (const overlay of this.#overlays) overlay.update();
    this.#viewButtons.forEach((view, index) =>
      view.setAttribute("aria-pressed", String(index === Number(is3d))),
    );
    this.#followButton.setAttribute("aria-pressed", String(following === "balloon"));
  }

  /** @param {number} factor */
  zoom(factor) {
    this.stage.camera.zoom(factor);
    this.#state.onChange();
  }

  /**
   * @param {number} dx
   * @param {number} dy
   */
  pan(dx, dy) {
    this.stage.camera.pan(dx, dy);
    this.#state.set({ following: undefined });
  }

  /**
   * @param {number} turn
   * @param {number} rise
   */
  orbit(turn, rise) {
    this.stage.camera.orbit(turn, rise);
    this.#state.set({ is3d: true, orbiting: false });
  }

  /** Returns to the balloon; if already there, to the first zoom. */
  recentre() {
    if (this.#state.following === "balloon") this.stage.camera.resetZoom();
    this.#state.set({ following: "balloon" });
  }
}
