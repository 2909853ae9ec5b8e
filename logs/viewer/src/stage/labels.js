/** Name labels, each tied to its player by a line. */
import { balloonOnScreen } from "#src/stage/balloon.js";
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
import { boxAround, layOut } from "#src/stage/layout.js";
import { onGround } from "#src/stage/motion.js";
import { whole } from "#src/ui/format.js";
import { STAR_SHAPE } from "#src/ui/icons.js";
import { clamp, mix } from "#src/ui/scale.js";

/** @import { Scene } from "#src/stage/brush.js" */
/** @import { Box } from "#src/stage/layout.js" */
/** @import { Figure } from "#src/stage/players.js" */

const STAR = new Path2D(STAR_SHAPE);
const [HEIGHT, TEXT_SIZE, TEXT_INSET, STAR_ROOM] = [20, 11.5, 20, 14];
const LONGEST_NAME = 18;
/** Square pixels of stage to a label. More labels than this would hide the game. */
const ROOM_EACH = 30_000;
const FEWEST_LABELS = 8;
const WET_STEPS = 3;

export class Labels {
  /** @type {Map<number, { slot: number, dx: number, dy: number, box: Box }>} By player. */
  #shown = new Map();

  /**
   * @param {Scene} scene
   * @param {Figure[]} figures
   * @param {Box[]} obstacles
   * @param {number} glide The share of the way to its new place that a label moves in this picture.
   */
  draw(scene, figures, obstacles, glide) {
    const hitter = scene.game.lastHitter(scene.step);
    useFont(scene, TEXT_SIZE);
    const requests = this.#choose(scene, figures).map((figure) => {
      const text = labelText(scene, figure);
      const starred = figure.player === hitter;
      const width =
        TEXT_INSET + scene.context.measureText(text).width + 8 + (starred ? STAR_ROOM : 0);
      return {
        ...figure,
        text,
        starred,
        width,
        height: HEIGHT,
        slot: this.#shown.get(figure.player)?.slot,
      };
    });
    const bodies = figures.map(({ x, y, radius }) => boxAround({ x, y, radius: radius - 2 }));
    const flier = balloonOnScreen(scene);
    const shadow = scene.camera.project(onGround(flier.balloon));
    const balloon = [flier, { ...shadow, radius: Math.min(shadow.size, flier.radius) }].map(
      boxAround,
    );
    const places = layOut(requests, [...obstacles, ...bodies, ...balloon], scene.camera);

    const before = this.#shown;
    this.#shown = new Map();
    const labels = requests.flatMap((request, index) => {
      const place = places[index];
      if (!place) return [];
      const [dx, dy] = [place.box.x - request.x, place.box.y - request.y];
      const last = before.get(request.player) ?? { dx, dy };
      const offset = { dx: mix(last.dx, dx, glide), dy: mix(last.dy, dy, glide) };
      const box = { ...place.box, x: request.x + offset.dx, y: request.y + offset.dy };
      this.#shown.set(request.player, { slot: place.slot, ...offset, box });
      return [{ ...request, box }];
    });
    for (const label of labels) drawTie(scene, label, label.box);
    for (const label of labels) drawLabel(scene, label);
  }

  /**
   * The players who get a label, in the order in which they choose a place.
   * @param {Scene} scene
   * @param {Figure[]} figures
   */
  #choose({ camera, game, selected, step }, figures) {
    const most = Math.max(FEWEST_LABELS, Math.floor((camera.width * camera.height) / ROOM_EACH));
    const drop = game.drops[game.dropsBy(step) - 1];
    const notable = [drop?.player, game.lastHitter(step), selected];
    /** @param {Figure} figure */
    const fame = ({ player }) =>
      figures.length > most || player === selected ? notable.lastIndexOf(player) : -1;
    const ranked = figures.toSorted((a, b) => fame(b) - fame(a));
    const [inSight, far] = [true, false].map((wanted) =>
      ranked.filter(({ bearing }) => (bearing === undefined) === wanted),
    );
    return [...inSight.slice(0, most), ...far.slice(0, Math.max(most / 2, most - inSight.length))];
  }

  /** @param {number} player */
  boxOf(player) {
    return this.#shown.get(player)?.box;
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {number | undefined} The player whose label is there.
   */
  playerAt(x, y) {
    for (const [player, { box }] of this.#shown) {
      if (x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height)
        return player;
    }
    return undefined;
  }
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
 * @param {Figure} figure
 * @param {Box} box
 */
function drawTie(scene, { player, x, y, radius }, box) {
  const end = {
    x: clamp(x, box.x + 6, box.x + box.width - 6),
    y: clamp(y, box.y, box.y + box.height),
  };
  const outside = Math.min(1, radius / Math.hypot(end.x - x, end.y - y));
  const start = { x: mix(x, end.x, outside), y: mix(y, end.y, outside) };
  paint(scene, line(start, end), {
    stroke: colourOfPlayer(scene, player),
    width: 1.5,
    alpha: 0.85,
  });
}

/**
 * @param {Scene} scene
 * @param {{ player: number, box: Box, text: string, starred: boolean }} label
 */
function drawLabel(scene, { player, box, text, starred }) {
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
