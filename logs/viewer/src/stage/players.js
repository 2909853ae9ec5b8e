/** The players: figures that watch the balloon, or arrows at the edge when out of sight. */
import { gapBetween } from "#src/log/game.js";
import { balloonOnScreen } from "#src/stage/balloon.js";
import { colourOfPlayer, disc, line, paint, placed, shapeOfPlayer } from "#src/stage/canvas.js";
import { boxAround, overlap } from "#src/stage/layout.js";
import { playerAt } from "#src/stage/motion.js";
import { clamp } from "#src/ui/scale.js";

/** @import { Scene } from "#src/stage/canvas.js" */
/** @import { Camera, Pixel } from "#src/stage/camera.js" */
/** @import { Box } from "#src/stage/layout.js" */
/**
 * @typedef {object} Figure A player as it shows on the stage.
 * @property {number} player
 * @property {number} x
 * @property {number} y
 * @property {number} radius
 * @property {number} depth
 * @property {number} gap Its distance from the balloon.
 * @property {number} [bearing] The way its arrow points, if it is out of sight.
 */

const POINTER = new Path2D("M1.2 0L-.8 1-.35 0-.8-1z");
const POINTER_RADIUS = 9;
const EDGE = 16;
const EYE_INK = "#16202c";

/**
 * @param {Scene} scene
 * @param {Box[]} covered Parts of the stage where an arrow would be hidden.
 * @returns {Figure[]}
 */
export function placeFigures(scene, covered) {
  const { camera, game, time } = scene;
  const { balloon } = balloonOnScreen(scene);
  return scene.badges.map((_, player) => {
    const position = playerAt(game, time, player);
    const spot = camera.project(position);
    const shared = { player, depth: spot.depth, gap: gapBetween(position, balloon) };
    if (!camera.shows(spot, 0)) return { ...shared, ...atEdge(camera, spot, covered) };
    const radius = clamp(0.85 * spot.size * (1 + 0.15 * camera.tilt), 7, 24);
    return { ...shared, x: spot.x, y: spot.y - radius * camera.tilt, radius };
  });
}

/**
 * Where the line from the middle of the stage to a far spot meets the edge.
 * @param {Camera} camera
 * @param {Pixel} spot
 * @param {Box[]} covered
 */
function atEdge({ width, height }, spot, covered) {
  const bearing = Math.atan2(spot.y - height / 2, spot.x - width / 2) || 0;
  const [cos, sin] = [Math.cos(bearing), Math.sin(bearing)];
  let reach = Math.min((width / 2 - EDGE) / Math.abs(cos), (height / 2 - EDGE) / Math.abs(sin));
  const pointer = () => ({
    x: width / 2 + reach * cos,
    y: height / 2 + reach * sin,
    radius: POINTER_RADIUS,
    bearing,
  });
  while (reach > 0 && covered.some((box) => overlap(box, boxAround(pointer())))) reach -= 2;
  return pointer();
}

/**
 * @param {Scene} scene
 * @param {Figure[]} figures
 */
export function drawFigures(scene, figures) {
  const { camera, palette, selected } = scene;
  const balloon = balloonOnScreen(scene);
  const backToFront = figures.toSorted(
    (a, b) => Number(a.player === selected) - Number(b.player === selected) || b.depth - a.depth,
  );
  for (const figure of backToFront) {
    const { player, x, y, radius, bearing } = figure;
    const fill = colourOfPlayer(scene, player);
    if (bearing !== undefined) {
      paint(scene, placed(POINTER, figure, radius, bearing), {
        fill,
        stroke: palette.card,
        width: 1.5,
      });
      continue;
    }
    const feet = { x, y: y + radius * (0.25 + 0.7 * camera.tilt) };
    paint(scene, disc(feet, radius * 1.08, Math.sin(camera.pitch)), {
      fill: palette.shadow,
      alpha: 0.2,
    });
    const body = placed(shapeOfPlayer(scene, player), figure, radius);
    if (player === selected) paint(scene, body, { stroke: palette.ink, width: 6 });
    paint(scene, body, { fill, stroke: palette.card, width: 1.5 });
    if (radius >= 7) drawEyes(scene, figure, Math.atan2(balloon.y - y, balloon.x - x));
  }
}

/**
 * @param {Scene} scene
 * @param {Figure} figure
 * @param {number} gaze
 */
function drawEyes(scene, { player, x, y, radius }, gaze) {
  const [dx, dy] = [0.11 * radius * Math.cos(gaze), 0.11 * radius * Math.sin(gaze)];
  const isOut = scene.game.faultBy(scene.step, player);
  for (const side of [-1, 1]) {
    const eye = { x: x + side * 0.3 * radius + dx, y: y + dy };
    paint(scene, disc(eye, 0.27 * radius), { fill: "#fff" });
    const lid = [-0.16, 0.16].map((end) => ({ x: eye.x + end * radius, y: eye.y }));
    if (isOut) paint(scene, line(...lid), { stroke: EYE_INK, width: 1.5 });
    else paint(scene, disc({ x: eye.x + dx, y: eye.y + dy }, 0.14 * radius), { fill: EYE_INK });
  }
}
