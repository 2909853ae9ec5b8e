/** A name label, and the line that ties it to its player. */
import { CREDIT_POINTS, SPLASH_POINTS } from "#src/log/rules.js";
import {
  colourOfPlayer,
  line,
  paint,
  placed,
  rounded,
  shapeOfPlayer,
  useFont,
  write,
} from "#src/stage/canvas.js";
import { signed, whole } from "#src/ui/format.js";
import { STAR_SHAPE } from "#src/ui/icons.js";
import { shortName } from "#src/ui/badges.js";
import { clamp, mix } from "#src/ui/scale.js";

/** @import { Scene } from "#src/stage/canvas.js" */
/** @import { Box } from "#src/stage/layout.js" */
/** @import { Figure } from "#src/stage/players.js" */
/** @typedef {Figure & { box: Box, text: string, starred: boolean, points: number[] }} Label */

const STAR = new Path2D(STAR_SHAPE);
const HEIGHT = 20;
const TEXT_SIZE = 11.5;
const TEXT_INSET = 20;
const STAR_WIDTH = 14;
const POINTS_WIDTH = 28;
const LONGEST_NAME = 18;
const POINTS_STEPS = 3;

/**
 * The drop whose points are on show.
 * @param {Scene} scene
 */
export function recentDrop({ game, step }) {
  return game.dropsBetween(step - POINTS_STEPS, step).at(-1);
}

/**
 * The points of a drop are part of a label, so they cannot seem to belong to another.
 * @param {Scene} scene
 * @param {Figure} figure
 */
export function measureLabel(scene, { player, bearing, gap }) {
  const name = shortName(scene.badges[player], LONGEST_NAME);
  const text = bearing === undefined ? name : `${name} · ${whole(Math.round(gap))}`;
  const starred = player === scene.game.lastHitter(scene.step);
  const drop = recentDrop(scene);
  const points = [
    ...(drop?.player === player ? [-SPLASH_POINTS] : []),
    ...(drop?.credit === player ? [CREDIT_POINTS] : []),
  ];
  useFont(scene, TEXT_SIZE);
  const extras = (starred ? STAR_WIDTH : 0) + points.length * POINTS_WIDTH;
  const width = TEXT_INSET + scene.context.measureText(text).width + 8 + extras;
  return { text, starred, points, width, height: HEIGHT };
}

/**
 * @param {Scene} scene
 * @param {Label} label
 */
export function drawConnector(scene, { player, x, y, radius, box }) {
  const end = {
    x: clamp(x, box.x + 6, box.x + box.width - 6),
    y: clamp(y, box.y, box.y + box.height),
  };
  const outside = Math.min(1, radius / Math.hypot(end.x - x, end.y - y));
  const start = { x: mix(x, end.x, outside), y: mix(y, end.y, outside) };
  paint(scene, line(start, end), {
    stroke: colourOfPlayer(scene, player),
    width: 1.5,
    alpha: 0.6,
  });
}

/**
 * @param {Scene} scene
 * @param {Label} label
 */
export function drawLabel(scene, { player, box, text, starred, points }) {
  const { palette } = scene;
  const y = box.y + box.height / 2;
  // In a crowd the figures hide each other, so the label says who was splashed.
  const isSplashed = points[0] < 0;
  const stroke = player === scene.selected ? palette.ink : palette.rule;
  paint(scene, rounded(box, HEIGHT / 2), {
    fill: isSplashed ? palette.wet : palette.card,
    stroke,
    alpha: 0.95,
  });
  paint(scene, placed(shapeOfPlayer(scene, player), { x: box.x + 11, y }, 4.5), {
    fill: colourOfPlayer(scene, player),
  });
  write(
    scene,
    text,
    { x: box.x + TEXT_INSET, y: y + 0.5 },
    { colour: palette.ink, size: TEXT_SIZE, align: "left" },
  );
  const end = box.x + box.width - points.length * POINTS_WIDTH;
  if (starred) paint(scene, placed(STAR, { x: end - 12, y }, 6), { fill: palette.ink });
  points.forEach((change, index) => {
    const chip = { ...box, x: end + index * POINTS_WIDTH, width: POINTS_WIDTH };
    const fill = change < 0 ? palette.loss : palette.gain;
    paint(scene, rounded(chip, HEIGHT / 2), { fill, stroke: fill, width: 2 });
    const middle = { x: chip.x + POINTS_WIDTH / 2, y: y + 0.5 };
    write(scene, signed(change, 0), middle, { colour: palette.card, size: 14 });
  });
}
