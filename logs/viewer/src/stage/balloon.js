/** The balloon, with its trail, its shadow and the stem that joins the two. */
import { HITTING_HEIGHT, START_HEIGHT } from "#src/log/rules.js";
import { colourOfPlayer, disc, line, paint, placed, ring } from "#src/stage/canvas.js";
import { balloonAt, LANDING_STEPS_EARLY, onGround } from "#src/stage/motion.js";
import { BALLOON_SHAPE } from "#src/ui/icons.js";
import { clamp, mix } from "#src/ui/scale.js";

/** @import { Scene } from "#src/stage/canvas.js" */

const OUTLINE = new Path2D(BALLOON_SHAPE);
const TRAIL_STEPS = 9;
const RADIUS = 1;

/** @param {Scene} scene */
export function drawBalloonShadow(scene) {
  const { camera, palette } = scene;
  const balloon = balloonAt(scene.game, scene.time);
  const altitude = clamp(balloon.z / START_HEIGHT, 0, 1);
  const shadow = ring(scene, onGround(balloon), RADIUS * mix(0.9, 1.5, altitude));
  paint(scene, shadow, {
    fill: palette.shadow,
    alpha: mix(0.5, 0.16, altitude) * balloon.fullness,
  });
  paint(scene, disc(camera.project(onGround(balloon)), 2), { fill: palette.ink, alpha: 0.7 });
}

/**
 * Where the balloon shows, and how large. From above it grows with height, as if nearer.
 * @param {Scene} scene
 */
export function balloonOnScreen({ camera, game, time }) {
  const balloon = balloonAt(game, time);
  const spot = camera.project(balloon);
  const nearness = mix(1 + (0.6 * clamp(balloon.z, 0, 60)) / START_HEIGHT, 1.15, camera.tilt);
  const radius = clamp(RADIUS * spot.size, 7, 34) * nearness * Math.sqrt(balloon.fullness);
  return { balloon, x: spot.x, y: spot.y, radius };
}

/** @param {Scene} scene */
export function drawBalloon(scene) {
  const { camera, context, game, palette, step } = scene;
  const { balloon, x, y, radius } = balloonOnScreen(scene);
  drawTrail(scene);
  if (!camera.shows({ x, y }, -camera.height)) return;

  // The stem is solid where the balloon is low enough to hit.
  const foot = camera.project(onGround(balloon));
  const limit = camera.project({ ...balloon, z: Math.min(balloon.z, HITTING_HEIGHT) });
  const alpha = 0.5 * balloon.fullness;
  paint(scene, line(foot, limit), { stroke: palette.ink, width: 1.5, alpha });
  paint(scene, line(limit, { x, y }), { stroke: palette.ink, dash: [2, 5], alpha });
  paint(scene, line({ x: limit.x - 4, y: limit.y }, { x: limit.x + 4, y: limit.y }), {
    stroke: palette.ink,
    alpha,
  });

  const gloss = context.createRadialGradient(x - radius / 3, y - radius / 4, 0, x, y, radius * 1.2);
  gloss.addColorStop(0, "#a5e8ff");
  gloss.addColorStop(0.55, "#27a7f0");
  gloss.addColorStop(1, "#0b69c7");
  const body = placed(OUTLINE, { x, y }, radius, 0.14 * Math.sin(scene.time * 1.3));
  const hitter = game.lastHitter(step);
  if (hitter !== undefined) paint(scene, body, { stroke: colourOfPlayer(scene, hitter), width: 7 });
  paint(scene, body, { fill: gloss, stroke: palette.card, width: 1.5 });
  paint(scene, disc({ x: x - 0.42 * radius, y: y - 0.12 * radius }, 0.13 * radius, 1.9), {
    fill: "#fff",
    alpha: 0.8,
  });
}

/** @param {Scene} scene */
function drawTrail(scene) {
  const { camera, game, time, palette } = scene;
  const launched = game.drops[game.dropsBy(time + LANDING_STEPS_EARLY) - 1]?.step ?? 0;
  let head = camera.project(balloonAt(game, time));
  for (let step = Math.floor(time); step >= Math.max(launched, time - TRAIL_STEPS); step--) {
    const tail = camera.project(game.balloon(step));
    const freshness = 1 - (time - step) / TRAIL_STEPS;
    paint(scene, line(head, tail), {
      stroke: palette.water,
      width: 1 + 4 * freshness,
      alpha: 0.55 * freshness,
    });
    head = tail;
  }
}
