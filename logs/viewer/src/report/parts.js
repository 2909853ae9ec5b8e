/** The pieces that the report's sections share. */
import { played } from "#src/report/results.js";
import { html, plot, svg } from "#src/ui/dom.js";
import { whole } from "#src/ui/format.js";
import { icon } from "#src/ui/icons.js";
import { nameTag } from "#src/ui/badges.js";

/** @import { Run, Standing } from "#src/report/results.js" */
/** @import { Child } from "#src/ui/dom.js" */
/** @import { Badge } from "#src/ui/badges.js" */
/** @import { Scale } from "#src/ui/scale.js" */
/**
 * @typedef {object} Column
 * @property {Child} heading
 * @property {string} [kind] Its class: `bot`, `rank`, `chart`, or `detail`, which on a narrow page
 *   goes on a line of its own under the others, with its heading before it.
 * @property {(standing: Standing, botIndex: number) => Child} cell
 */

/** A table of more rows than this is laid out only once it is near the screen. */
const LONG_TABLE = 60;

/**
 * @param {string} id
 * @param {string} title
 * @param {string} explanation
 * @param {...Child} children
 */
export function section(id, title, explanation, ...children) {
  return html(
    "section",
    { id, tabindex: -1 },
    html("h2", {}, title),
    html("p", { class: "explanation" }, explanation),
    ...children,
  );
}

/**
 * A card with a heading.
 * @param {string} title
 * @param {...Child} children
 */
export function panel(title, ...children) {
  return html("div", { class: "card panel" }, html("h3", {}, title), ...children);
}

/**
 * A bot's name, which leads to its view.
 * @param {Run} run
 * @param {number} botIndex
 */
export function botLink({ badges, link }, botIndex) {
  const href = link({ bot: badges[botIndex].name });
  return html("a", { class: "bot-link", href }, nameTag(badges[botIndex]));
}

/**
 * A menu of bots by the alphabet. An option's value is its bot's index.
 * @param {string} label
 * @param {Badge[]} badges
 * @param {(name: string | undefined) => void} onChoice
 */
export function botChooser(label, badges, onChoice) {
  const options = [...badges.entries()]
    .sort(([, a], [, b]) => a.name.localeCompare(b.name, "en", { numeric: true }))
    .map(([value, { name }]) => html("option", { value }, name));
  const none = html("option", { value: "" }, label);
  const chooser = html("select", { "aria-label": label }, none, ...options);
  chooser.addEventListener("change", () => onChoice(badges[Number.parseInt(chooser.value)]?.name));
  return chooser;
}

/**
 * Leads to a game, or to the command for it if the page does not hold it.
 * @param {Run} run
 * @param {{ game: number, step?: number, bot?: string }} moment
 * @param {...Child} children
 */
export function gameLink({ holds, link }, moment, ...children) {
  const isHeld = holds(moment.game);
  const title = `${isHeld ? "Watch" : "Get the command for"} game ${moment.game}`;
  const attributes = { class: "game-link", href: link(moment), title };
  return html("a", attributes, icon(isHeld ? "play" : "prompt"), html("span", {}, ...children));
}

/**
 * @param {Run} run
 * @returns {Column}
 */
export function botColumn(run) {
  return { heading: "Bot", kind: "bot", cell: (_, botIndex) => botLink(run, botIndex) };
}

/**
 * A table with a row for each bot. `data-bot` marks whatever `highlight` should pick out.
 * @param {Run} run
 * @param {Column[]} columns
 */
export function botTable({ results }, columns) {
  const headings = columns.map(({ heading, kind }) =>
    html("th", { scope: "col", class: kind }, heading),
  );
  const rows = played(results).map(({ standing, botIndex }) => {
    const cells = columns.map(({ heading, cell, kind }) =>
      html(
        kind === "bot" ? "th" : "td",
        {
          class: kind,
          scope: kind === "bot" && "row",
          "data-label": kind === "detail" && String(heading),
        },
        cell(standing, botIndex),
      ),
    );
    return html("tr", { "data-bot": botIndex }, ...cells);
  });
  const table = html(
    "table",
    {},
    html("thead", {}, html("tr", {}, ...headings)),
    html("tbody", {}, ...rows),
  );
  const kind = rows.length > LONG_TABLE ? "card table-frame long" : "card table-frame";
  return html("div", { class: kind, style: `--rows:${rows.length}` }, table);
}

/**
 * @param {HTMLElement} root
 * @param {number} botIndex Of the chosen bot, or −1.
 */
export function highlight(root, botIndex) {
  for (const element of root.querySelectorAll("[data-bot]"))
    element.classList.toggle("chosen", element.getAttribute("data-bot") === String(botIndex));
}

/**
 * Where it is too narrow for all its labels, the styles keep every second, or fourth, from zero.
 * @param {Scale} scale
 */
export function axis({ ticks, at }) {
  const spacing = at(ticks[1] ?? 0) - at(ticks[0]);
  const labels = ticks.map((tick, index) => {
    const every = [8, 4, 2].find((it) => (index - ticks.indexOf(0)) % it === 0) ?? 1;
    const style = `left:${at(tick)}%;--room:${every * spacing}cqw`;
    return html("span", { class: tick !== 0 && "optional", style }, whole(tick));
  });
  const letters = Math.max(...ticks.map((tick) => whole(tick).length));
  return html("div", { class: "axis", style: `--label:${letters}ch` }, ...labels);
}

/**
 * A chart over the lines of its scale.
 * @param {Scale} scale
 * @param {SVGElement[]} shapes
 */
export function withGrid({ ticks, at }, shapes) {
  const grid = svg("path", {
    class: "grid",
    d: ticks.map((tick) => `M${at(tick)} 0V100`).join(""),
  });
  return plot(grid, svg("path", { class: "zero", d: `M${at(0)} 0V100` }), ...shapes);
}

/**
 * A column of small charts on one scale, with the axis as its heading.
 * @param {Scale} scale
 * @param {(standing: Standing, botIndex: number) => SVGElement[]} draw
 * @returns {Column}
 */
export function chartColumn(scale, draw) {
  return {
    heading: axis(scale),
    kind: "chart",
    cell: (standing, botIndex) => withGrid(scale, draw(standing, botIndex)),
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
