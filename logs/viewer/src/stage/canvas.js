/** The few canvas strokes that the stage is made of. */
import { SHAPES } from "#src/ui/badges.js";

/** @import { Game, Point } from "#src/log/game.js" */
/** @import { Camera, Pixel } from "#src/stage/camera.js" */
/** @import { Badge } from "#src/ui/badges.js" */
/** @import { Palette } from "#src/ui/theme.js" */

/**
 * @typedef {object} Scene All that one picture needs.
 * @property {CanvasRenderingContext2D} context
 * @property {Camera} camera
 * @property {Palette} palette
 * @property {Game} game
 * @property {Badge[]} badges
 * @property {number} time
 * @property {number} step
 * @property {number | undefined} selected
 */
/**
 * @typedef {{ fill?: string | CanvasGradient, stroke?: string, width?: number, dash?: number[],
 *   alpha?: number }} PaintStyle
 */

const SHAPE_PATHS = SHAPES.map((shape) => new Path2D(shape));
const RING_CORNERS = 96;

/**
 * @param {Scene} scene
 * @param {number} player
 */
export function colourOfPlayer({ palette }, player) {
  return palette.bots[player];
}

/**
 * @param {Scene} scene
 * @param {number} player
 */
export function shapeOfPlayer({ badges }, player) {
  return SHAPE_PATHS[badges[player].colourIndex % SHAPE_PATHS.length];
}

/**
 * @param {Scene} scene
 * @param {Path2D} path
 * @param {PaintStyle} ink
 */
export function paint({ context }, path, { fill, stroke, width = 1, dash = [], alpha = 1 }) {
  context.globalAlpha = Math.max(0, alpha);
  if (fill) {
    context.fillStyle = fill;
    context.fill(path);
  }
  if (stroke) {
    context.strokeStyle = stroke;
    context.lineWidth = width;
    context.setLineDash(dash);
    context.stroke(path);
  }
  context.globalAlpha = 1;
}

/**
 * A shape of radius 1, put in place.
 * @param {Path2D} shape
 * @param {Pixel} centre
 * @param {number} radius
 * @param {number} angle
 */
export function placed(shape, { x, y }, radius, angle = 0) {
  const [cos, sin] = [radius * Math.cos(angle), radius * Math.sin(angle)];
  const path = new Path2D();
  path.addPath(shape, { a: cos, b: sin, c: -sin, d: cos, e: x, f: y });
  return path;
}

/** @param {Pixel[]} pixels */
export function line(...pixels) {
  const path = new Path2D();
  for (const { x, y } of pixels) path.lineTo(x, y);
  return path;
}

/**
 * @param {Pixel} centre
 * @param {number} radius
 * @param {number} squash Its height over its width.
 */
export function disc({ x, y }, radius, squash = 1) {
  const path = new Path2D();
  path.ellipse(x, y, radius, radius * squash, 0, 0, 2 * Math.PI);
  return path;
}

/**
 * @param {{ x: number, y: number, width: number, height: number }} box
 * @param {number} radius
 */
export function rounded({ x, y, width, height }, radius) {
  const path = new Path2D();
  path.roundRect(x, y, width, height, radius);
  return path;
}

/**
 * A level circle in the world.
 * @param {Scene} scene
 * @param {Point} centre
 * @param {number} radius
 * @param {(angle: number) => number} wobble Scales the radius at each angle.
 */
export function ring({ camera }, { x, y, z }, radius, wobble = () => 1) {
  const corners = Array.from({ length: RING_CORNERS + 1 }, (_, corner) => {
    const angle = (corner / RING_CORNERS) * 2 * Math.PI;
    const reach = radius * wobble(angle);
    return camera.project({ x: x + reach * Math.cos(angle), y: y + reach * Math.sin(angle), z });
  });
  return line(...corners);
}

/**
 * @param {Pixel} from
 * @param {Pixel} to
 * @returns {[Path2D, Path2D]} The shaft and the head.
 */
export function arrow(from, to) {
  const angle = Math.atan2(to.y - from.y, to.x - from.x);
  /** @param {number} side */
  const headCorner = (side) => ({
    x: to.x - 9 * Math.cos(angle + side),
    y: to.y - 9 * Math.sin(angle + side),
  });
  return [line(from, to), line(headCorner(-0.5), to, headCorner(0.5))];
}

/**
 * @param {Scene} scene
 * @param {string} text
 * @param {Pixel} at
 * @param {{ colour: string, size?: number, align?: CanvasTextAlign, halo?: boolean, alpha?: number }} style
 */
export function write(
  scene,
  text,
  { x, y },
  { colour, size = 12, align = "center", halo = false, alpha = 1 },
) {
  const { context, palette } = scene;
  useFont(scene, size);
  context.textAlign = align;
  context.globalAlpha = Math.max(0, alpha);
  if (halo) {
    context.strokeStyle = palette.card;
    context.lineWidth = 4;
    context.setLineDash([]);
    context.strokeText(text, x, y);
  }
  context.fillStyle = colour;
  context.fillText(text, x, y);
  context.globalAlpha = 1;
}

/**
 * @param {Scene} scene
 * @param {number} size
 */
export function useFont({ context, palette }, size) {
  context.font = `600 ${size}px ${palette.font}`;
}
