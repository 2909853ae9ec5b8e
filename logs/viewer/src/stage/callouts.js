/**
 * Fixed places for labels, in an arc on each side of the crowd around the balloon. Labels that
 * followed their players through the scrum would hide it, and never stand still to be read.
 */
import { overlap } from "#src/stage/layout.js";
import { clamp } from "#src/ui/scale.js";

/** @import { Box, Place, Request, Size } from "#src/stage/layout.js" */
/** @typedef {{ x: number, y: number, radius: number }} CrowdArea The middle of the action, in pixels. */

const ROWS = [0.5, -0.5, 1.5, -1.5, 2.5, -2.5, 3.5, -3.5];
const CALLOUTS = ROWS.flatMap((row) => [-1, 1].map((side) => ({ row, side })));
const ROW_HEIGHT = 25;
const SMALLEST_CROWD = 3;
/** A player keeps its callout until it is this many radii away, so that labels seldom move. */
const RELEASE_RADII = 1.9;

/**
 * @param {CrowdArea} area
 * @param {Size} label
 * @param {number} callout
 * @param {Size} stage
 * @returns {Box}
 */
function boxAt(area, { width, height }, callout, stage) {
  const { row, side } = CALLOUTS[callout];
  const x = area.x + side * area.radius * (1 - 0.03 * row ** 2) - (side < 0 ? width : 0);
  const y = area.y + row * ROW_HEIGHT - height / 2;
  return { x: clamp(x, 2, stage.width - width - 2), y, width, height };
}

/**
 * @param {Request[]} requests
 * @param {CrowdArea} area
 * @param {Box[]} obstacles
 * @param {Size} stage
 * @returns {Map<Request, Place>} A place for each member of the crowd, as far as there is room.
 */
export function placeCallouts(requests, area, obstacles, stage) {
  /** @type {Map<Request, Place>} */
  const places = new Map();
  /** @param {Request} request */
  const radiiAway = ({ x, y }) => Math.hypot(x - area.x, y - area.y) / area.radius;
  const holders = requests.filter(
    (one) => one.callout !== undefined && radiiAway(one) < RELEASE_RADII,
  );
  const joiners = requests.filter((one) => !holders.includes(one) && radiiAway(one) < 1);
  if (holders.length === 0 && joiners.length < SMALLEST_CROWD) return places;

  const taken = [...obstacles];
  /**
   * Takes the nearest of `callouts` that is free.
   * @param {Request} request
   * @param {number[]} callouts
   */
  const settle = (request, callouts) => {
    /** @param {Place} place */
    const distance = ({ box }) =>
      Math.hypot(
        clamp(request.x, box.x, box.x + box.width) - request.x,
        box.y + box.height / 2 - request.y,
      );
    const [place] = callouts
      .map((callout) => ({ callout, box: boxAt(area, request, callout, stage) }))
      .filter(({ box }) => box.y >= 0 && box.y + box.height <= stage.height)
      .filter(({ box }) => !taken.some((other) => overlap(box, other)))
      .sort((a, b) => distance(a) - distance(b));
    if (!place) return;
    places.set(request, place);
    taken.push(place.box);
  };
  for (const holder of holders) settle(holder, [holder.callout ?? 0]);
  const unplaced = [...holders.filter((holder) => !places.has(holder)), ...joiners];
  for (const request of unplaced) settle(request, [...CALLOUTS.keys()]);
  return places;
}
