/** How a bot is shown: a colour of its own, a shape, and a name that is cut where it says least. */
import { html, svg } from "#src/ui/dom.js";
import { escapeControls, lettersOf } from "#src/ui/text.js";

/** The style sheet has this many colours. Later ones are spread around the colour wheel. */
const CHOSEN_COLOURS = 12;
const GOLDEN_ANGLE = 137.508;
/** A name this short fits anywhere. */
const SHORT_NAME = 8;
const LONG_NAME = 14;
const USUAL_TAIL = 3;
/** Names that differ within this many letters are told apart by their heads. */
const SHARED_START = 3;

/** Circle, square, diamond, hexagon and triangle, each about 1 in radius. */
export const SHAPES = [
  "M-1 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0z",
  "M-.6-.9h1.2q.3 0 .3.3v1.2q0 .3-.3.3h-1.2q-.3 0-.3-.3v-1.2q0-.3.3-.3z",
  "M-.2-1.1q.2-.2.4 0l.9.9q.2.2 0 .4l-.9.9q-.2.2-.4 0l-.9-.9q-.2-.2 0-.4z",
  "M-.55-.95h1.1l.55.95-.55.95h-1.1l-.55-.95z",
  "M-.2-1.1q.2-.3.4 0l.95 1.65q.15.3-.2.3h-1.9q-.35 0-.2-.3z",
];

/**
 * @typedef {object} Badge
 * @property {string} name
 * @property {number} colourIndex Picks its colour and its shape.
 * @property {string[]} head The letters of the name that give way first.
 * @property {string[]} tail The rest, from just before where it differs from the most similar name.
 */

/**
 * @param {string[]} names All different. Their order picks their colours.
 * @returns {Badge[]}
 */
export function badgesFor(names) {
  const spellings = names.map((name) => lettersOf(escapeControls(name)));
  return spellings.map((letters, colourIndex) => {
    const cut = cutIn(letters, spellings);
    return {
      name: names[colourIndex],
      colourIndex,
      head: letters.slice(0, cut),
      tail: letters.slice(cut),
    };
  });
}

/**
 * Where a name's tail starts. Versions are numbered at the end, so a long name keeps that anyway.
 * @param {string[]} letters
 * @param {string[][]} spellings
 */
function cutIn(letters, spellings) {
  const differences = spellings.map((other) => letters.findIndex((it, at) => it !== other[at]));
  const shared = Math.max(...differences);
  if (shared > SHARED_START && letters.length > SHORT_NAME) return shared - 1;
  return letters.length > LONG_NAME ? letters.length - USUAL_TAIL : letters.length;
}

/**
 * The name in about `most` letters, for where the browser cannot do the cutting.
 * @param {Badge} badge
 * @param {number} most
 */
export function shortName({ head, tail }, most) {
  /** @type {(letters: string[], room: number) => string[]} */
  const within = (letters, room) =>
    letters.length > room ? [...letters.slice(0, room - 1), "…"] : letters;
  const end = within(tail, Math.max(most / 2, most - head.length));
  return [...within(head, most - end.length), ...end].join("");
}

/** @param {number} colourIndex */
export function colourOf(colourIndex) {
  if (colourIndex < CHOSEN_COLOURS) return `var(--bot-${colourIndex})`;
  const hue = ((colourIndex * GOLDEN_ANGLE) % 360).toFixed(1);
  return `oklch(calc(var(--bot-lightness) + ${(colourIndex % 3) / 10}) 0.14 ${hue})`;
}

/**
 * A bot's icon and name.
 * @param {Badge} badge
 */
export function nameTag({ name, colourIndex, head, tail }) {
  const parts = [head, tail].map((part) => part.length > 0 && html("span", {}, part.join("")));
  return html(
    "span",
    { class: "name-tag", title: name },
    badgeIcon(colourIndex),
    html("bdi", {}, ...parts),
  );
}

/**
 * A name inside a sentence, whose order it cannot change, whichever way it is written.
 * @param {{ name: string }} bot
 */
export function named({ name }) {
  return html("bdi", {}, name);
}

/** @param {number} colourIndex */
export function badgeIcon(colourIndex) {
  const shape = svg("path", {
    d: SHAPES[colourIndex % SHAPES.length],
    fill: colourOf(colourIndex),
  });
  return svg(
    "svg",
    { class: "badge-icon", viewBox: "-1.25 -1.25 2.5 2.5", "aria-hidden": "true" },
    shape,
  );
}
