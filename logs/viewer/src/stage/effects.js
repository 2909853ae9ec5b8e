/** Hits and splashes. Each lasts past its own step, so that a paused step still shows it. */
import { colourOfPlayer, disc, line, paint, ring } from "#src/stage/canvas.js";
import { between, LANDING_STEPS_EARLY, onGround, playerAt } from "#src/stage/motion.js";
import { clamp } from "#src/ui/scale.js";

/** @import { Drop } from "#src/log/game.js" */
/** @import { Scene } from "#src/stage/canvas.js" */

const HIT_STEPS = 1.9;
const SPLASH_STEPS = 3;
const SPARKS = 7;
const DROPLETS = 39;

/**
 * Scatter that looks random and is the same at every viewing.
 * @param {number} key
 * @returns {number} From 0 to 1.
 */
function pseudoRandom(key) {
  return Math.abs(Math.sin(key * 12.9898) * 43758.5453) % 1;
}

/**
 * The drops of the last `steps` steps, each with how far along it is, from 0 to 1.
 * @param {Scene} scene
 * @param {number} steps
 */
function recentDrops({ game, time }, steps) {
  const now = time + LANDING_STEPS_EARLY;
  return game
    .dropsBetween(now - steps, now)
    .map((drop) => ({ drop, progress: (now - drop.step) / steps }));
}

/** @param {Scene} scene */
export function drawHits(scene) {
  const { camera, game, time } = scene;
  for (let step = Math.max(1, Math.ceil(time + 1 - HIT_STEPS)); step <= Math.ceil(time); step++) {
    const progress = (time - (step - 1)) / HIT_STEPS;
    const struck = camera.project(game.balloon(step - 1));
    for (let player = 0; player < game.playerCount; player++) {
      if (!game.didHit(step, player)) continue;
      const ink = { stroke: colourOfPlayer(scene, player), width: 3, alpha: 1 - progress ** 2 };
      paint(scene, line(camera.project(game.position(step, player)), struck), {
        ...ink,
        width: 5 * (1 - progress),
      });
      const radius = clamp(struck.size, 6, 24) * (0.7 + 1.3 * progress);
      for (let spark = 0; spark < SPARKS; spark++) {
        const angle = (2 * Math.PI * (spark + pseudoRandom(player + 1))) / SPARKS;
        const ends = [radius, radius * 1.35].map((out) => ({
          x: struck.x + out * Math.cos(angle),
          y: struck.y + out * Math.sin(angle),
        }));
        paint(scene, line(...ends), ink);
      }
    }
  }
}

/** @param {Scene} scene */
export function drawBursts(scene) {
  for (const { drop, progress } of recentDrops(scene, SPLASH_STEPS)) {
    const centre = onGround(scene.game.balloon(drop.step));
    const spread = spreadAt(progress);
    /** @param {number} angle */
    const lobes = (angle) =>
      1 +
      0.22 * Math.cos(8 * angle) * Math.sin(1.5 * angle + drop.step) ** 2 +
      0.1 * Math.cos(8 * angle);
    paint(scene, ring(scene, centre, 4.5 * spread, lobes), {
      fill: scene.palette.water,
      alpha: 0.5 * (1 - progress) ** 2,
    });
    for (const radius of [9, 11]) {
      paint(scene, ring(scene, centre, radius * spread), {
        stroke: scene.palette.water,
        width: 2,
        alpha: 0.8 * (1 - spread),
      });
    }
  }
}

/** @param {Scene} scene */
export function drawSpray(scene) {
  for (const { drop, progress } of recentDrops(scene, SPLASH_STEPS))
    drawDroplets(scene, drop, spreadAt(progress), 1 - progress ** 2);
}

/**
 * Water leaves fast and settles slowly.
 * @param {number} progress
 */
function spreadAt(progress) {
  return 1 - (1 - progress) ** 5;
}

/**
 * Every third droplet flies at the player who was splashed.
 * @param {Scene} scene
 * @param {Drop} drop
 * @param {number} spread
 * @param {number} alpha
 */
function drawDroplets(scene, { step, player }, spread, alpha) {
  const { camera, game, palette } = scene;
  const centre = onGround(game.balloon(step));
  for (let droplet = 0; droplet < DROPLETS; droplet++) {
    const chance = pseudoRandom(step + droplet * 0.37);
    const angle = (2 * Math.PI * droplet) / DROPLETS + step;
    const isAimed = player !== undefined && droplet % 3 === 0;
    const aim = isAimed ? playerAt(game, scene.time, player) : centre;
    const scatter = isAimed ? chance : 4 + 7 * chance;
    const landing = {
      x: aim.x + scatter * Math.cos(angle),
      y: aim.y + scatter * Math.sin(angle),
      z: 0,
    };
    const flown = spread ** (0.5 + chance);
    const spot = camera.project({
      ...between(centre, landing, flown),
      z: (10 + 22 * chance) * flown * (1 - flown),
    });
    const radius = clamp(spot.size, 5, 24) * (0.34 - 0.18 * chance);
    paint(scene, disc(spot, radius, 1.2), { fill: palette.water, stroke: palette.card, alpha });
  }
}
