/** The pieces that the report's sections share. */
import { button, html, plot, svg } from "#src/ui/dom.js";
import { whole } from "#src/ui/format.js";
import { nameTag } from "#src/ui/marks.js";

/** @import { Standing } from "#src/report/results.js" */
/** @import { Child } from "#src/ui/dom.js" */
/** @import { Scale } from "#src/ui/scale.js" */
/**
 * @typedef {object} Column
 * @property {Child} heading
 * @property {string} [kind] Its class: `bot`, `chart`, `text`, or `roomy` to leave it out on a phone.
 * @property {(standing: Standing, place: number) => Child} cell
 */

/**
 * @param {string} id
 * @param {string} title
 * @param {string} explanation
 * @param {...Child} children
 */
export function section(id, title, explanation, ...children) {
  return html(
    "section",
    { id },
    html("h2", {}, title),
    html("p", { class: "explanation" }, explanation),
    ...children,
  );
}

/** @type {Column} A bot's mark is its place in the standings. */
export const BOT_COLUMN = {
  heading: "Bot",
  kind: "bot",
  cell: ({ name }, place) => nameTag({ name, mark: place }),
};

/**
 * A table with a row for each bot.
 * @param {Standing[]} standings
 * @param {Column[]} columns
 */
export function botTable(standings, columns) {
  const headings = columns.map(({ heading, kind }) =>
    html("th", { scope: "col", class: kind }, heading),
  );
  const rows = standings.map((standing, place) => {
    const cells = columns.map(({ cell, kind }) =>
      html(
        kind === "bot" ? "th" : "td",
        { class: kind, scope: kind === "bot" && "row" },
        cell(standing, place),
      ),
    );
    return html("tr", {}, ...cells);
  });
  const table = html(
    "table",
    {},
    html("thead", {}, html("tr", {}, ...headings)),
    html("tbody", {}, ...rows),
  );
  return html("div", { class: "card table-frame" }, table);
}

/**
 * A column of small charts on one scale, with the axis as its heading.
 * @param {Scale} scale
 * @param {(standing: Standing, place: number) => SVGElement[]} draw
 * @returns {Column}
 */
export function chartColumn(scale, draw) {
  const labels = scale.ticks.map((tick) =>
    html("span", { style: `left:${scale.at(tick)}%` }, whole(tick)),
  );
  const grid = () =>
    scale.ticks.map((tick) =>
      svg("path", { class: tick === 0 ? "zero" : "grid", d: `M${scale.at(tick)} 0V100` }),
    );
  return {
    heading: html("div", { class: "axis" }, ...labels),
    kind: "chart",
    cell: (standing, place) => plot(...grid(), ...draw(standing, place)),
  };
}

/**
 * A level bar between two values, in the middle of its row.
 * @param {Scale} scale
 * @param {number} from
 * @param {number} to
 * @param {Record<string, string | number>} attributes
 */
export function bar(scale, from, to, attributes) {
  const [left, right] = [scale.at(from), scale.at(to)].sort((a, b) => a - b);
  return svg("rect", { x: left, width: right - left, y: 27, height: 46, ...attributes });
}

/**
 * A dot that stays round however its chart is stretched.
 * @param {number} x
 * @param {number} y
 */
export function dot(x, y) {
  return svg("path", { class: "dot", d: `M${x} ${y}h0` });
}

/**
 * A command, with a button to copy it.
 * @param {string} command
 */
export function commandLine(command) {
  // Each word is a box, so that no line ends inside `--seed`.
  const words = command.split(/( )/).map((word) => (word === " " ? word : html("span", {}, word)));
  const code = html("code", {}, ...words);
  const copy = button(
    { class: "plain" },
    async () => {
      try {
        await navigator.clipboard.writeText(command);
        copy.textContent = "Copied";
      } catch {
        // A page served over plain HTTP has no clipboard.
        getSelection()?.selectAllChildren(code);
        copy.textContent = "Selected";
      }
    },
    "Copy",
  );
  return html("div", { class: "command" }, code, copy);
}
