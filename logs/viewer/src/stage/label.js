/** A name label, and the line that ties it to its player. */
import {
  colourOfPlayer,
  line,
  paint,
  placed,
  rounded,
  shapeOfPlayer,
  useFont,
  write,
} from "#src/stage/brush.js";
import { whole } from "#src/ui/format.js";
import { STAR_SHAPE } from "#src/ui/icons.js";
import { clamp, mix } from "#src/ui/scale.js";

/** @import { Scene } from "#src/stage/brush.js" */
/** @import { Box } from "#src/stage/layout.js" */
/** @import { Figure } from "#src/stage/players.js" */
/** @typedef {Figure & { box: Box, text: string, starred: boolean }} Label */

const STAR = new Path2D(STAR_SHAPE);
const [HEIGHT, TEXT_SIZE, TEXT_INSET, STAR_ROOM] = [20, 11.5, 20, 14];
const LONGEST_NAME = 18;
const WET_STEPS = 3;

/**
 * @param {Scene} scene
 * @param {Figure} figure
 */
export function measureLabel(scene, figure) {
  const text = labelText(scene, figure);
  const starred = figure.player === scene.game.lastHitter(scene.step);
  useFont(scene, TEXT_SIZE);
  const width = TEXT_INSET + scene.context.measureText(text).width + 8 + (starred ? STAR_ROOM : 0);
  return { text, starred, width, height: HEIGHT };
}

/**
 * @param {Scene} scene
 * @param {Figure} figure
 */
function labelText({ badges }, { player, bearing, gap }) {
  const letters = [...badges[player].name];
  // Cut in the middle, since copies of a bot differ only at the end.
  const name =
    letters.length > LONGEST_NAME
      ? letters.toSpliced(LONGEST_NAME - 5, letters.length - LONGEST_NAME + 1, "…")
      : letters;
  return bearing === undefined ? name.join("") : `${name.join("")} · ${whole(Math.round(gap))}`;
}

/**
 * @param {Scene} scene
 * @param {Label} label
 */
export function drawTie(scene, { player, x, y, radius, box }) {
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
export function drawLabel(scene, { player, box, text, starred }) {
  const { game, palette, step } = scene;
  const y = box.y + box.height / 2;
  // In a crowd the figures hide each other, so the label says who was splashed.
  const isWet = game.dropsBetween(step - WET_STEPS, step).some((drop) => drop.player === player);
  const stroke = player === scene.selected ? palette.ink : palette.rule;
  paint(scene, rounded(box, HEIGHT / 2), {
    fill: isWet ? palette.wet : palette.card,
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
  if (starred)
    paint(scene, placed(STAR, { x: box.x + box.width - 12, y }, 6), { fill: palette.ink });
}
