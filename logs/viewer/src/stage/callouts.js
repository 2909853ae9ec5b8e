/**
 * Fixed places for labels, in an arc on each side of the crowd around the balloon. Labels that
 * followed their players through the scrum would hide it, and never stand still to be read.
 */
import { overlap } from "#src/stage/layout.js";
import { clamp } from "#src/ui/scale.js";

/** @import { Box, Place, Request, Size } from "#src/stage/layout.js" */
/** @typedef {{ x: number, y: number, radius: number }} Arena The middle of the action, in pixels. */

const ROWS = [0.5, -0.5, 1.5, -1.5, 2.5, -2.5, 3.5, -3.5];
const STATIONS = ROWS.flatMap((row) => [-1, 1].map((side) => ({ row, side })));
const ROW_HEIGHT = 25;
const SMALLEST_CROWD = 3;
/** A player keeps its station until it is this many radii away, so that labels seldom move. */
const LEASH = 1.9;

/**
 * @param {Arena} arena
 * @param {Size} label
 * @param {number} station
 * @param {Size} stage
 * @returns {Box}
 */
function boxAt(arena, { width, height }, station, stage) {
  const { row, side } = STATIONS[station];
  const x = arena.x + side * arena.radius * (1 - 0.03 * row ** 2) - (side < 0 ? width : 0);
  const y = arena.y + row * ROW_HEIGHT - height / 2;
  return { x: clamp(x, 2, stage.width - width - 2), y, width, height };
}

/**
 * @param {Request[]} requests
 * @param {Arena} arena
 * @param {Box[]} obstacles
 * @param {Size} stage
 * @returns {Map<Request, Place>} A place for each member of the crowd, as far as there is room.
 */
export function stationCrowd(requests, arena, obstacles, stage) {
  /** @type {Map<Request, Place>} */
  const places = new Map();
  /** @param {Request} request */
  const radiiAway = ({ x, y }) => Math.hypot(x - arena.x, y - arena.y) / arena.radius;
  const holders = requests.filter((one) => one.station !== undefined && radiiAway(one) < LEASH);
  const joiners = requests.filter((one) => !holders.includes(one) && radiiAway(one) < 1);
  if (holders.length === 0 && joiners.length < SMALLEST_CROWD) return places;

  const taken = [...obstacles];
  /**
   * Takes the nearest of `stations` that is free.
   * @param {Request} request
   * @param {number[]} stations
   */
  const settle = (request, stations) => {
    /** @param {Place} place */
    const distance = ({ box }) =>
      Math.hypot(
        clamp(request.x, box.x, box.x + box.width) - request.x,
        box.y + box.height / 2 - request.y,
      );
    const [place] = stations
      .map((station) => ({ station, box: boxAt(arena, request, station, stage) }))
      .filter(({ box }) => box.y >= 0 && box.y + box.height <= stage.height)
      .filter(({ box }) => !taken.some((other) => overlap(box, other)))
      .sort((a, b) => distance(a) - distance(b));
    if (!place) return;
    places.set(request, place);
    taken.push(place.box);
  };
  for (const holder of holders) settle(holder, [holder.station ?? 0]);
  const unplaced = [...holders.filter((holder) => !places.has(holder)), ...joiners];
  for (const request of unplaced) settle(request, [...STATIONS.keys()]);
  return places;
}
