/** The points, lines and circles that the selected bot drew in its turn. They lie on the ground. */
import { colourOfPlayer, line, paint, ring } from "#src/stage/canvas.js";
import { between } from "#src/stage/motion.js";

/** @import { Mark } from "#src/log/game.js" */
/** @import { Scene } from "#src/stage/canvas.js" */

/** In 3D a line may pass behind the eye, where only its pieces project truly. */
const LINE_PIECES = 32;
const CROSS_PIXELS = 5;

/**
 * @param {Scene} scene
 * @param {Mark} mark
 * @returns {Path2D[]}
 */
function pathsOf(scene, { point, line: ends, circle }) {
  const { camera } = scene;
  /** @param {number[]} parts */
  const at = ([x, y]) => ({ x, y, z: 0 });
  if (circle) return [ring(scene, at(circle), circle[2])];
  if (ends) {
    const corners = Array.from({ length: LINE_PIECES + 1 }, (_, piece) =>
      camera.project(between(at(ends), at(ends.slice(2)), piece / LINE_PIECES)),
    );
    return [line(...corners)];
  }
  if (!point) return [];
  const { x, y } = camera.project(at(point));
  return [CROSS_PIXELS, -CROSS_PIXELS].map((rise) =>
    line({ x: x - CROSS_PIXELS, y: y - rise }, { x: x + CROSS_PIXELS, y: y + rise }),
  );
}

/** @param {Scene} scene */
export function drawDrawings(scene) {
  const { game, palette, selected, step } = scene;
  if (selected === undefined) return;
  const all = new Path2D();
  for (const mark of game.marks(step, selected))
    for (const path of pathsOf(scene, mark)) all.addPath(path);
  paint(scene, all, { stroke: palette.card, width: 5, alpha: 0.8 });
  paint(scene, all, { stroke: colourOfPlayer(scene, selected), width: 2.25 });
}
