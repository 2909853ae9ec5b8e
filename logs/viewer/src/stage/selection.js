/** What the selected bot can reach, and what it just tried. */
import { REACH } from "#src/log/rules.js";
import { arrow, colourOfPlayer, line, paint, placed, ring, write } from "#src/stage/canvas.js";
import { playerAt } from "#src/stage/motion.js";
import { fixed } from "#src/ui/format.js";
import { BALLOON_SHAPE } from "#src/ui/icons.js";

/** @import { Scene } from "#src/stage/canvas.js" */

const BALLOON_OUTLINE = new Path2D(BALLOON_SHAPE);
const PATH_STEPS = 12;
/** A hit is drawn this many times its force, because forces are small beside distances. */
const HIT_GAIN = 2;
const LONGEST_ARROW = 100;

/** @param {Scene} scene */
export function drawReach(scene) {
  const { camera, game, selected, time } = scene;
  if (selected === undefined) return;
  const colour = colourOfPlayer(scene, selected);
  const position = playerAt(game, time, selected);
  const reach = ring(scene, position, REACH);
  paint(scene, reach, { fill: colour, alpha: 0.16 });
  paint(scene, reach, { stroke: colour, width: 2 });

  const path = [camera.project(position)];
  for (let step = Math.floor(time); step >= Math.max(0, time - PATH_STEPS); step--) {
    path.push(camera.project(game.position(step, selected)));
  }
  if (camera.shows(path[0], -camera.width))
    paint(scene, line(...path), { stroke: colour, width: 2.5, dash: [0, 6], alpha: 0.8 });
}

/**
 * Where the selected bot saw the balloon, if it swung and missed. The stage is a step further on.
 * @param {Scene} scene
 */
export function seenBalloon({ game, selected, step }) {
  const action = selected === undefined || step === 0 ? undefined : game.action(step, selected);
  return action?.kind === "hit" && action.discarded ? game.balloon(step - 1) : undefined;
}

/**
 * What the outline of that balloon takes up, with its words.
 * @param {Scene} scene
 */
export function seenBalloonBoxes(scene) {
  const seen = seenBalloon(scene);
  const spot = seen && scene.camera.project(seen);
  return spot ? [{ x: spot.x - 34, y: spot.y - 33, width: 68, height: 44 }] : [];
}

/** @param {Scene} scene */
export function drawSeenBalloon(scene) {
  const { camera, palette } = scene;
  const seen = seenBalloon(scene);
  if (!seen) return;
  const spot = camera.project(seen);
  if (!camera.shows(spot, 0)) return;
  paint(scene, placed(BALLOON_OUTLINE, spot, 11), { fill: palette.card, alpha: 0.6 });
  paint(scene, placed(BALLOON_OUTLINE, spot, 11), {
    stroke: palette.loss,
    width: 1.5,
    dash: [3, 4],
  });
  const above = { x: spot.x, y: spot.y - 25 };
  write(scene, `it saw ${fixed(seen.z)}`, above, { colour: palette.loss, halo: true });
}

/**
 * An arrow from where the action applied. A discarded action is dashed.
 * @param {Scene} scene
 */
export function drawAction(scene) {
  const { camera, game, palette, selected, step } = scene;
  if (selected === undefined || step === 0) return;
  const action = game.action(step, selected);
  const length = action ? Math.hypot(...action.vector) : 0;
  if (!action || !(length > 0 && Number.isFinite(length))) return;

  const isHit = action.kind === "hit";
  const from =
    isHit && !action.discarded ? game.balloon(step - 1) : game.position(step - 1, selected);
  const gain = Math.min(isHit ? HIT_GAIN : 1, LONGEST_ARROW / length);
  const [dx, dy, dz = 0] = action.vector.map((part) => part * gain);
  const start = camera.project(from);
  if (!camera.shows(start, -camera.width)) return;
  const [shaft, head] = arrow(
    start,
    camera.project({ x: from.x + dx, y: from.y + dy, z: from.z + dz }),
  );
  const ink = { stroke: action.discarded ? palette.loss : palette.ink, width: 2 };
  for (const part of [shaft, head])
    paint(scene, part, { stroke: palette.card, width: 5, alpha: 0.7 });
  paint(scene, shaft, { ...ink, dash: action.discarded ? [4, 5] : [] });
  paint(scene, head, ink);
}
