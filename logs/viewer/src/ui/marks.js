/** A bot's mark is a colour and a shape, so colour alone never tells bots apart. 8 × 5 makes 40. */
import { html, svg } from "#src/ui/dom.js";

export const COLOUR_COUNT = 8;

/** Circle, square, diamond, hexagon and triangle, each about 1 in radius. */
export const SHAPES = [
  "M-1 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0z",
  "M-.6-.9h1.2q.3 0 .3.3v1.2q0 .3-.3.3h-1.2q-.3 0-.3-.3v-1.2q0-.3.3-.3z",
  "M-.2-1.1q.2-.2.4 0l.9.9q.2.2 0 .4l-.9.9q-.2.2-.4 0l-.9-.9q-.2-.2 0-.4z",
  "M-.55-.95h1.1l.55.95-.55.95h-1.1l-.55-.95z",
  "M-.2-1.1q.2-.3.4 0l.95 1.65q.15.3-.2.3h-1.9q-.35 0-.2-.3z",
];

/** @typedef {{ name: string, mark: number }} Badge How a bot is shown. */

/** @param {number} mark */
export function colourOf(mark) {
  return `var(--bot-${mark % COLOUR_COUNT})`;
}

/**
 * A bot's mark and name.
 * @param {Badge} badge
 */
export function nameTag({ name, mark }) {
  return html("span", { class: "name-tag", title: name }, markIcon(mark), html("bdi", {}, name));
}

/** @param {number} mark */
export function markIcon(mark) {
  const shape = svg("path", { d: SHAPES[mark % SHAPES.length], fill: colourOf(mark) });
  return svg(
    "svg",
    { class: "mark", viewBox: "-1.25 -1.25 2.5 2.5", "aria-hidden": "true" },
    shape,
  );
}
