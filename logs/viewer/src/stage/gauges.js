/** The height gauge and the scale of the lawn. */
import { HITTING_HEIGHT, START_HEIGHT } from "#src/log/rules.js";
import { disc, paint, rounded, write } from "#src/stage/canvas.js";
import { tileSize } from "#src/stage/field.js";
import { balloonAt } from "#src/stage/motion.js";
import { seenBalloon } from "#src/stage/selection.js";
import { counted, fixed } from "#src/ui/format.js";
import { clamp, mix } from "#src/ui/scale.js";

/** @import { Scene } from "#src/stage/canvas.js" */
/** @import { Camera } from "#src/stage/camera.js" */
/** @import { Box } from "#src/stage/layout.js" */

const MARGIN = 12;
const GAUGE_TOP = START_HEIGHT + 4;

/**
 * @param {Camera} camera
 * @returns {Box}
 */
export function gaugeBox(camera) {
  const height = clamp(camera.height * 0.3, 120, 200);
  return { x: MARGIN, y: camera.height - MARGIN - height, width: 54, height };
}

/** @param {Scene} scene */
export function drawHeightGauge(scene) {
  const { camera, game, palette, step, time } = scene;
  const box = gaugeBox(camera);
  const middle = box.x + box.width / 2;
  const track = box.x + 36;
  /** @param {number} z */
  const level = (z) => mix(box.y + box.height - 14, box.y + 46, clamp(z / GAUGE_TOP, 0, 1));
  /** @param {number} z */
  const bar = (z) =>
    rounded({ x: track - 3, y: level(z), width: 6, height: level(0) - level(z) }, 3);

  paint(scene, rounded(box, 10), { fill: palette.card, alpha: 0.9 });
  write(scene, "Height", { x: middle, y: box.y + 14 }, { colour: palette.muted, size: 11 });
  write(
    scene,
    fixed(game.balloon(step).z),
    { x: middle, y: box.y + 30 },
    { colour: palette.ink, size: 14 },
  );
  paint(scene, bar(GAUGE_TOP), { fill: palette.muted, alpha: 0.2 });
  paint(scene, bar(HITTING_HEIGHT), { fill: palette.water, alpha: 0.5 });
  for (const z of [0, HITTING_HEIGHT, START_HEIGHT]) {
    write(
      scene,
      String(z),
      { x: track - 11, y: level(z) },
      { colour: palette.muted, size: 11, align: "right" },
    );
  }
  const seen = seenBalloon(scene);
  if (seen) {
    const ink = { fill: palette.card, stroke: palette.loss, width: 1.5 };
    paint(scene, disc({ x: track, y: level(seen.z) }, 5), ink);
  }
  paint(scene, disc({ x: track, y: level(balloonAt(game, time).z) }, 6.5), {
    fill: palette.water,
    stroke: palette.card,
    width: 2,
  });
  return box;
}

/**
 * @param {Camera} camera
 * @returns {Box}
 */
export function scaleBox(camera) {
  return { x: 2 * MARGIN + 50, y: camera.height - MARGIN - 12, width: 110, height: 16 };
}

/** @param {Scene} scene */
export function drawScale(scene) {
  const { camera, palette } = scene;
  const box = scaleBox(camera);
  const at = { x: box.x, y: box.y + box.height / 2 };
  write(scene, `1 square = ${counted(tileSize(camera), "unit")}`, at, {
    colour: palette.muted,
    size: 11,
    align: "left",
  });
}
