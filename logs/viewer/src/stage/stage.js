/** The canvas: it aims the camera and paints the layers in order. */
import { drawBalloon, drawBalloonShadow } from "#src/stage/balloon.js";
import { Camera, CLOSEST_FRAMING } from "#src/stage/camera.js";
import { drawDrawings } from "#src/stage/drawings.js";
import { drawBursts, drawHits, drawSpray } from "#src/stage/effects.js";
import { drawField } from "#src/stage/field.js";
import { Framing } from "#src/stage/framing.js";
import { drawHeightGauge, drawScale, gaugeBox, scaleBox } from "#src/stage/gauges.js";
import { drawLabel, drawConnector } from "#src/stage/label.js";
import { LabelPlacer } from "#src/stage/label-placer.js";
import { smoothed } from "#src/stage/motion.js";
import { drawFigures, placeFigures } from "#src/stage/players.js";
import { drawAction, drawReach, drawSeenBalloon, seenBalloonBoxes } from "#src/stage/selection.js";
import { html } from "#src/ui/dom.js";
import { readPalette } from "#src/ui/theme.js";

/** @import { ReplayState } from "#src/replay/state.js" */
/** @import { Box } from "#src/stage/layout.js" */
/** @import { Figure } from "#src/stage/players.js" */

const ORBIT_RADIANS_A_SECOND = 0.07;
const LABEL_EASING_RATE = 14;
const TAP_RADIUS = 22;

export class Stage {
  canvas = html("canvas", { role: "img", "aria-label": "The field, the players and the balloon" });
  camera = new Camera();
  #framing;
  /** @type {Box[]} Parts of the stage that controls cover. */
  covered = [];
  #context = /** @type {CanvasRenderingContext2D} */ (
    this.canvas.getContext("2d", { alpha: false })
  );
  #labels = new LabelPlacer();
  /** @type {Figure[]} */
  #figures = [];

  /** @param {ReplayState} state */
  constructor({ game, badges }) {
    this.palette = readPalette(badges);
    this.#framing = new Framing(game);
  }

  /**
   * @param {ReplayState} state
   * @param {number} seconds Since the last picture.
   */
  draw(state, seconds) {
    const { camera, palette } = this;
    if (camera.width < 1 || camera.height < 1) return;
    const { game, badges, time, step, selected } = state;
    const scene = {
      context: this.#freshContext(),
      camera,
      palette,
      game,
      badges,
      time,
      step,
      selected,
    };
    this.#aim(state, seconds);
    const covered = [gaugeBox(camera), scaleBox(camera), ...this.covered];
    this.#figures = placeFigures(scene, covered);
    const easing = state.playing ? 1 - Math.exp(-LABEL_EASING_RATE * seconds) : 1;
    // In a moving picture the seen balloon is gone before labels could make way for it.
    const kept = state.playing ? covered : [...covered, ...seenBalloonBoxes(scene)];
    const labels = this.#labels.arrange(scene, this.#figures, kept, easing);

    drawField(scene);
    drawBursts(scene);
    drawReach(scene);
    drawBalloonShadow(scene);
    drawHits(scene);
    for (const label of labels) drawConnector(scene, label);
    drawFigures(scene, this.#figures);
    drawDrawings(scene);
    drawSpray(scene);
    drawBalloon(scene);
    drawSeenBalloon(scene);
    drawAction(scene);
    drawScale(scene);
    drawHeightGauge(scene);
    for (const label of labels) drawLabel(scene, label);
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {number | undefined} The player whose label or figure is there.
   */
  playerAt(x, y) {
    /** @param {Figure} figure */
    const distance = (figure) => Math.hypot(figure.x - x, figure.y - y);
    const near = this.#figures.filter(
      (figure) => distance(figure) <= Math.max(TAP_RADIUS, figure.radius),
    );
    return this.#labels.playerAt(x, y) ?? near.sort((a, b) => distance(a) - distance(b))[0]?.player;
  }

  #freshContext() {
    const { canvas, camera } = this;
    const [width, height] = [camera.width, camera.height].map((side) =>
      Math.round(side * devicePixelRatio),
    );
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    this.#context.setTransform(width / camera.width, 0, 0, height / camera.height, 0, 0);
    return Object.assign(this.#context, {
      lineCap: "round",
      lineJoin: "round",
      textBaseline: "middle",
    });
  }

  /**
   * @param {ReplayState} state
   * @param {number} seconds
   */
  #aim({ game, time, tilt, following, playing, orbiting }, seconds) {
    const { camera } = this;
    camera.tilt = tilt * tilt * (3 - 2 * tilt);
    if (playing && orbiting && tilt === 1) camera.orbit(ORBIT_RADIANS_A_SECOND * seconds, 0);
    if (following === "balloon") this.#framing.aim(camera, time);
    else if (following !== undefined) {
      camera.target = smoothed(game, time, (step) => game.position(step, following));
      camera.framing = CLOSEST_FRAMING;
    }
  }
}
