/** Finds each label a free place near its owner. It knows nothing of the canvas. */
import { clamp } from "#src/ui/scale.js";

/** @typedef {{ width: number, height: number }} Size */
/** @typedef {Size & { x: number, y: number }} Box */
/** @typedef {{ box: Box, slot?: number, callout?: number }} Place Beside its owner, or a callout. */
/**
 * @typedef {Size & Omit<Place, "box"> & { x: number, y: number, radius: number }} Request The
 *   label's size, the place that it had, and its owner.
 */

const DIRECTIONS = [0, 6, 3, 9, 1, 7, 11, 5, 2, 8, 10, 4].map((hour) => (hour * Math.PI) / 6);
const DISTANCES = [5, 24, 46, 70, 96];
const SLOTS = DISTANCES.flatMap((distance) => DIRECTIONS.map((angle) => ({ distance, angle })));
const SPACING = 2;

/**
 * @param {Box} a
 * @param {Box} b
 */
export function overlap(a, b) {
  return (
    a.x < b.x + b.width + SPACING &&
    b.x < a.x + a.width + SPACING &&
    a.y < b.y + b.height + SPACING &&
    b.y < a.y + a.height + SPACING
  );
}

/**
 * The square around a round thing.
 * @param {{ x: number, y: number, radius: number }} thing
 * @returns {Box}
 */
export function boxAround({ x, y, radius }) {
  return { x: x - radius, y: y - radius, width: 2 * radius, height: 2 * radius };
}

/**
 * @param {Request} request
 * @param {number} slot
 * @param {Size} stage
 * @returns {Box}
 */
function boxInSlot({ x, y, radius, width, height }, slot, stage) {
  const { distance, angle } = SLOTS[slot];
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const side = Math.abs(cos) < 0.01 ? 0 : Math.sign(cos);
  return {
    x: clamp(
      x + cos * (radius + distance) + ((side - 1) * width) / 2,
      SPACING,
      stage.width - width - SPACING,
    ),
    y: clamp(
      y + sin * (radius + distance) + ((sin - 1) * height) / 2,
      SPACING,
      stage.height - height - SPACING,
    ),
    width,
    height,
  };
}

/**
 * Earlier requests choose first. Each keeps the slot that it had while that is free, so labels do
 * not flicker, and one with no room is left out rather than drawn over another.
 * @param {Request[]} requests
 * @param {Box[]} obstacles
 * @param {Size} stage
 * @returns {Map<Request, Place>}
 */
export function layOut(requests, obstacles, stage) {
  const taken = [...obstacles];
  /** @param {Box} box */
  const isFree = (box) => !taken.some((other) => overlap(box, other));

  const places = new Map();
  for (const request of requests) {
    const nearest = SLOTS.findIndex((_, slot) => isFree(boxInSlot(request, slot, stage)));
    if (nearest < 0) continue;
    const held = request.slot ?? nearest;
    const keeps =
      SLOTS[held].distance <= SLOTS[nearest].distance && isFree(boxInSlot(request, held, stage));
    const slot = keeps ? held : nearest;
    const box = boxInSlot(request, slot, stage);
    taken.push(box);
    places.set(request, { box, slot });
  }
  return places;
}

/**
 * Gives each of `notable` that has no place the nearest one, whatever lesser label is there.
 * @param {Map<Request, Place>} places
 * @param {Request[]} notable
 * @param {Box[]} obstacles
 * @param {Size} stage
 */
export function placeOverOthers(places, notable, obstacles, stage) {
  const kept = notable.flatMap((request) => places.get(request)?.box ?? []);
  const unplaced = notable.filter((request) => !places.has(request));
  const taken = [...obstacles, ...kept, ...notable.map(boxAround)];
  for (const [request, place] of layOut(unplaced, taken, stage)) {
    for (const [other, { box }] of places) if (overlap(box, place.box)) places.delete(other);
    places.set(request, place);
  }
}
