/** The head-to-head of a large field: a pixel for each pair. */
import { pairRecord } from "#src/report/results.js";
import { fill, html } from "#src/ui/dom.js";
import { clamp } from "#src/ui/scale.js";

/** @import { Run } from "#src/report/results.js" */
/** @import { Child } from "#src/ui/dom.js" */

/** Seen through, they suit a light page and a dark one. */
const AHEAD = [43, 140, 220];
const BEHIND = [230, 120, 45];

/**
 * @param {Run} run
 * @param {(botIndex: number, rival: number) => Child[]} describe
 */
export function heatMap({ results, badges }, describe) {
  const size = badges.length;
  const image = new ImageData(size, size);
  const leads = Array.from({ length: size * size }, (_, pair) => {
    const { won, lost, games } = pairRecord(results, Math.floor(pair / size), pair % size);
    return (won - lost) / (games || 1);
  });
  // In a crowd most games are ties, so the largest lead gets the full colour, however small it is.
  const largest = leads.reduce((most, lead) => Math.max(most, lead), 0);
  leads.forEach((lead, pair) => {
    image.data.set(lead > 0 ? AHEAD : BEHIND, 4 * pair);
    image.data[4 * pair + 3] = (255 * Math.abs(lead)) / largest;
  });
  const canvas = html("canvas", {
    width: size,
    height: size,
    role: "img",
    "aria-label": "Heat map",
  });
  canvas.getContext("2d")?.putImageData(image, 0, 0);

  const readout = html("p", {}, "Point at a pair, or tap it.");
  /** @param {MouseEvent} event */
  const read = ({ offsetX, offsetY }) => {
    const [rival, botIndex] = [offsetX, offsetY].map((offset) =>
      clamp(Math.floor((size * offset) / canvas.clientWidth), 0, size - 1),
    );
    if (botIndex !== rival) fill(readout, ...describe(botIndex, rival));
  };
  canvas.addEventListener("mousemove", read);
  canvas.addEventListener("click", read);
  const bands = badges.map((_, botIndex) =>
    html("i", {
      "data-bot": botIndex,
      style: `top:${(100 * botIndex) / size}%;height:${100 / size}%`,
    }),
  );
  return html("div", { class: "card heat-map" }, readout, html("div", {}, canvas, ...bands));
}
