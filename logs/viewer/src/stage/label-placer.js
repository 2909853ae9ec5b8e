/** Decides which players get a label, and where. It remembers that, to keep them steady. */
import { balloonOnScreen } from "#src/stage/balloon.js";
import { placeCallouts } from "#src/stage/callouts.js";
import { recentDrop, measureLabel } from "#src/stage/label.js";
import { boxAround, layOut, placeOverOthers } from "#src/stage/layout.js";
import { onGround, smoothed } from "#src/stage/motion.js";
import { clamp } from "#src/ui/scale.js";

/** @import { Scene } from "#src/stage/canvas.js" */
/** @import { Label } from "#src/stage/label.js" */
/** @import { Box, Place } from "#src/stage/layout.js" */
/** @import { Figure } from "#src/stage/players.js" */
/** @typedef {Label & { place: Place }} Shown Its box lags behind its place while it moves there. */

/** Square pixels of stage to a label. More labels than this would hide the game. */
const AREA_PER_LABEL = 30_000;
const FEWEST_LABELS = 8;
const CROWD_RADIUS = 9.5;
/** Labels start afresh after a jump of more steps than this. */
const MOST_STEPS_KEPT = 8;

export class LabelPlacer {
  /** @type {Map<number, Shown>} By player. */
  #shown = new Map();
  #time = 0;

  /**
   * @param {Scene} scene
   * @param {Figure[]} figures
   * @param {Box[]} covered
   * @param {number} easing The share of the way to its new place that a label moves in this
   *   picture: 1 in a still one.
   * @returns {Label[]}
   */
  arrange(scene, figures, covered, easing) {
    const before = Math.abs(scene.time - this.#time) <= MOST_STEPS_KEPT ? this.#shown : undefined;
    const requests = chooseFigures(scene, figures).map((figure) => {
      const { slot, callout } = before?.get(figure.player)?.place ?? {};
      return { ...figure, ...measureLabel(scene, figure), slot, callout };
    });

    // In a moving picture, a figure may pass under a label of the crowd.
    const bodies = bodiesIn(scene, figures);
    const onScreen = requests.filter(({ bearing }) => bearing === undefined);
    const fixed = easing === 1 ? [...covered, ...bodies] : covered;
    const callouts = placeCallouts(onScreen, crowdAreaOf(scene), fixed, scene.camera);
    const others = requests.filter((request) => !callouts.has(request));
    const taken = [...covered, ...bodies, ...[...callouts.values()].map(({ box }) => box)];
    const places = new Map([...callouts, ...layOut(others, taken, scene.camera)]);
    const notable = requests.filter(({ player }) => notableIn(scene).includes(player));
    placeOverOthers(places, notable, covered, scene.camera);

    this.#time = scene.time;
    this.#shown = new Map();
    for (const request of requests) {
      const place = places.get(request);
      if (!place) continue;
      const box = easedBox(place, before?.get(request.player), easing);
      this.#shown.set(request.player, { ...request, place, box });
    }
    return [...this.#shown.values()];
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {number | undefined} The player whose label is there.
   */
  playerAt(x, y) {
    return [...this.#shown.values()].find(
      ({ box }) => x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height,
    )?.player;
  }
}

/**
 * The players whose labels always show, the most important last.
 * @param {Scene} scene
 */
function notableIn(scene) {
  const drop = recentDrop(scene);
  return [scene.game.lastHitter(scene.step), drop?.credit, drop?.player, scene.selected];
}

/**
 * The players who get a label, in the order in which they choose a place.
 * @param {Scene} scene
 * @param {Figure[]} figures
 */
function chooseFigures(scene, figures) {
  const { width, height } = scene.camera;
  const most = Math.max(FEWEST_LABELS, Math.floor((width * height) / AREA_PER_LABEL));
  // Where there is a label for everyone, a fixed order keeps them steadier.
  const notable = figures.length > most ? notableIn(scene) : [scene.selected];
  const ranked = figures.toSorted(
    (a, b) => notable.lastIndexOf(b.player) - notable.lastIndexOf(a.player),
  );
  const onScreen = ranked.filter(({ bearing }) => bearing === undefined);
  const far = ranked.filter(({ bearing }) => bearing !== undefined);
  return [...onScreen.slice(0, most), ...far.slice(0, Math.max(most / 2, most - onScreen.length))];
}

/**
 * The figures, the balloon and its shadow.
 * @param {Scene} scene
 * @param {Figure[]} figures
 */
function bodiesIn(scene, figures) {
  const balloon = balloonOnScreen(scene);
  const shadow = scene.camera.project(onGround(balloon.balloon));
  const bodies = figures.map(({ x, y, radius }) => ({ x, y, radius: radius - 2 }));
  return [...bodies, balloon, { ...shadow, radius: Math.min(shadow.size, balloon.radius) }].map(
    boxAround,
  );
}

/** @param {Scene} scene */
function crowdAreaOf({ camera, game, time }) {
  const { x, y, size } = camera.project(smoothed(game, time, (step) => game.balloon(step)));
  return { x, y: y - size, radius: clamp(CROWD_RADIUS * size, 44, camera.width / 5.5) };
}

/**
 * @param {Place} place
 * @param {Shown | undefined} last
 * @param {number} easing
 * @returns {Box}
 */
function easedBox({ box, slot, callout }, last, easing) {
  if (!last) return box;
  // In the same slot it moves with its player, and only what is left of an earlier move decays.
  const goal = last.place.slot === slot && last.place.callout === callout ? last.place.box : box;
  const x = box.x + (last.box.x - goal.x) * (1 - easing);
  return { ...box, x, y: box.y + (last.box.y - goal.y) * (1 - easing) };
}
