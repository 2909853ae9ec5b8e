/** Finds each label a free place near its owner. It knows nothing of the canvas. */

/** @typedef {{ x: number, y: number, width: number, height: number }} Box */
/** @typedef {{ x: number, y: number, radius: number, width: number, height: number, slot?: number }} Request */

const DIRECTIONS = [0, 6, 3, 9, 1, 7, 11, 5, 2, 8, 10, 4].map((hour) => (hour * Math.PI) / 6);
const DISTANCES = [5, 24, 46, 70];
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
 * @returns {Box}
 */
function boxInSlot({ x, y, radius, width, height }, slot) {
  const { distance, angle } = SLOTS[slot];
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const side = Math.abs(cos) < 0.01 ? 0 : Math.sign(cos);
  return {
    x: x + cos * (radius + distance) + ((side - 1) * width) / 2,
    y: y + sin * (radius + distance) + ((sin - 1) * height) / 2,
    width,
    height,
  };
}

/**
 * Earlier requests choose first. Each keeps the slot that it had while that is free, so labels do
 * not flicker, and one with no room is left out rather than drawn over another.
 * @param {Request[]} requests
 * @param {Box[]} obstacles
 * @param {{ width: number, height: number }} stage
 * @returns {({ box: Box, slot: number } | undefined)[]}
 */
export function layOut(requests, obstacles, stage) {
  const taken = [...obstacles];
  /** @param {Box} box */
  const isFree = (box) =>
    box.x >= 0 && box.y >= 0 && box.x + box.width <= stage.width && box.y + box.height <= stage.height &&
    !taken.some((other) => overlap(box, other));

  return requests.map((request) => {
    const nearest = SLOTS.findIndex((_, slot) => isFree(boxInSlot(request, slot)));
    if (nearest < 0) return undefined;
    const held = request.slot ?? nearest;
    const keeps = SLOTS[held].distance <= SLOTS[nearest].distance && isFree(boxInSlot(request, held));
    const slot = keeps ? held : nearest;
    const box = boxInSlot(request, slot);
    taken.push(box);
    return { box, slot };
  });
}
