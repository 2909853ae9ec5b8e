/**
 * Fixed places for labels, in an arc on each side of the crowd around the balloon. Labels that
 * followed their players through the crowd would hide it, and never stand still to be read.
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
const KEEP_CALLOUT_RADII = 1.9;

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
  const withCallout = requests.filter(
    (one) => one.callout !== undefined && radiiAway(one) < KEEP_CALLOUT_RADII,
  );
  const entering = requests.filter((one) => !withCallout.includes(one) && radiiAway(one) < 1);
  if (withCallout.length === 0 && entering.length < SMALLEST_CROWD) return places;

  const taken = [...obstacles];
  /**
   * Takes the nearest of `callouts` that is free.
   * @param {Request} request
   * @param {number[]} callouts
   */
  const takeNearest = (request, callouts) => {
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
  for (const request of withCallout) takeNearest(request, [request.callout ?? 0]);
  const unplaced = [...withCallout.filter((request) => !places.has(request)), ...entering];
  for (const request of unplaced) takeNearest(request, [...CALLOUTS.keys()]);
  return places;
}
