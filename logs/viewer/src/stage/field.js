/** The ground: a mown lawn to show motion against, the starting circle, and drying puddles. */
import { SEAT_RADIUS } from "#src/log/rules.js";
import { line, paint, ring, rounded } from "#src/stage/canvas.js";
import { LANDING_STEPS_EARLY, onGround } from "#src/stage/motion.js";
import { roundSize } from "#src/ui/scale.js";

/** @import { Scene } from "#src/stage/canvas.js" */
/** @import { Camera } from "#src/stage/camera.js" */

const DRYING_STEPS = 45;
const PUDDLE_RADIUS = 2.4;
/** In 3D the lawn fades into the sky this many spans ahead. */
const HAZE_SPANS = 1.9;
const MOST_TILES_EACH_WAY = 40;
const TILE_CORNERS = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
];

/**
 * The side of a square of lawn, in units.
 * @param {Camera} camera
 */
export function tileSize(camera) {
  return roundSize(camera.span / 8);
}

/** @param {Scene} scene */
export function drawField(scene) {
  const { camera, palette } = scene;
  const stage = rounded({ x: 0, y: 0, width: camera.width, height: camera.height }, 0);
  paint(scene, stage, { fill: palette.lawn });
  paint(scene, darkTiles(camera), { fill: palette.darkLawn });
  const origin = { x: 0, y: 0, z: 0 };
  for (const radius of [SEAT_RADIUS, 0.3])
    paint(scene, ring(scene, origin, radius), { stroke: palette.chalk, width: 2.5 });
  drawPuddles(scene);
  if (camera.tilt > 0) drawHaze(scene);
}

/** @param {Camera} camera */
function darkTiles(camera) {
  const size = tileSize(camera);
  const seen = (Math.hypot(camera.width, camera.height) / camera.scale) * (0.6 + 0.7 * camera.tilt);
  const each = Math.min(MOST_TILES_EACH_WAY, Math.ceil(seen / size));
  // Counted from an even tile near the target, which keeps the pattern fixed to the ground.
  const [west, south] = [camera.target.x, camera.target.y].map(
    (place) => 2 * Math.round(place / size / 2),
  );
  const tiles = new Path2D();
  for (let row = -each; row <= each; row++) {
    for (let column = -each + ((row + each) & 1); column <= each; column += 2) {
      const corners = TILE_CORNERS.map(([dx, dy]) =>
        camera.project({ x: (west + column + dx) * size, y: (south + row + dy) * size, z: 0 }),
      );
      if (corners.some((corner) => camera.shows(corner, -size * corner.size)))
        tiles.addPath(line(...corners));
    }
  }
  return tiles;
}

/** @param {Scene} scene */
function drawPuddles(scene) {
  const { game, time, palette } = scene;
  for (const { step } of game.dropsBetween(time - DRYING_STEPS, time + LANDING_STEPS_EARLY)) {
    const age = time + LANDING_STEPS_EARLY - step;
    /** @param {number} angle */
    const wobble = (angle) =>
      1 + 0.11 * Math.sin(3 * angle + step) + 0.07 * Math.sin(5 * angle + 2 * step);
    const puddle = ring(
      scene,
      onGround(game.balloon(step)),
      PUDDLE_RADIUS * Math.min(1, Math.sqrt(age)),
      wobble,
    );
    paint(scene, puddle, { fill: palette.water, alpha: 0.38 * (1 - age / DRYING_STEPS) ** 2 });
  }
}

/** @param {Scene} scene */
function drawHaze(scene) {
  const { context, camera, palette } = scene;
  const [far, near] = [HAZE_SPANS, HAZE_SPANS / 3].map(
    (spans) => camera.project(camera.groundAt(0, spans * camera.span)).y,
  );
  if (!(near > 0 && Number.isFinite(far - near))) return;
  const haze = context.createLinearGradient(0, far, 0, near);
  haze.addColorStop(0, palette.sky);
  haze.addColorStop(1, palette.sky.replace(")", ", 0)"));
  paint(scene, rounded({ x: 0, y: 0, width: camera.width, height: near }, 0), {
    fill: haze,
    alpha: camera.tilt,
  });
}
