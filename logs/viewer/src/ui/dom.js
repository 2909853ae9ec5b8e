/** Builds elements. Strings only ever become text nodes or attribute values, never markup. */
import { escapeControls } from "#src/ui/text.js";

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */

/**
 * @param {Element} parent
 * @param {...Child} children Absent ones are skipped.
 */
export function fill(parent, ...children) {
  const present = children.filter((child) => typeof child === "string" || child instanceof Node);
  parent.replaceChildren(
    ...present.map((child) => (child instanceof Node ? child : escapeControls(child))),
  );
}

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function withContent(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === false) continue;
    const text = value === true ? "" : String(value);
    element.setAttribute(
      name,
      name === "title" || name === "aria-label" ? escapeControls(text) : text,
    );
  }
  if (children.length > 0) fill(element, ...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {...Child} children
 */
export function html(tag, attributes = {}, ...children) {
  return withContent(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {...Child} children
 */
export function svg(tag, attributes = {}, ...children) {
  return withContent(
    document.createElementNS("http://www.w3.org/2000/svg", tag),
    attributes,
    children,
  );
}

/**
 * A chart that stretches to its box. Its coordinates run from 0 to 100 each way.
 * @param {...Child} children
 */
export function plot(...children) {
  const attributes = {
    class: "plot",
    viewBox: "0 0 100 100",
    preserveAspectRatio: "none",
    "aria-hidden": "true",
  };
  return svg("svg", attributes, ...children);
}

/**
 * @param {Attributes} attributes
 * @param {() => void} onClick
 * @param {...Child} children
 */
export function button(attributes, onClick, ...children) {
  const element = html("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", onClick);
  return element;
}

/**
 * Leaves unchanged text alone, which spares a layout on most frames of playback.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) fill(element, text);
}

/**
 * A list of labelled values. Absent values are left out.
 * @param {[string, Child][]} entries
 */
export function facts(entries) {
  const known = entries.filter(([, value]) => value);
  const items = known.map(([label, value]) =>
    html("div", {}, html("dt", {}, label), html("dd", {}, value)),
  );
  return html("dl", { class: "facts" }, ...items);
}

/**
 * "A, B and C", or "A, B and 7 others".
 * @param {Node[]} items
 * @param {number} most
 * @returns {Child[]}
 */
export function listed(items, most) {
  const rest = items.length - most;
  const shown = rest > 1 ? [...items.slice(0, most), `${rest} others`] : items;
  return shown.flatMap((item, index) => [
    index > 0 && (index === shown.length - 1 ? " and " : ", "),
    item,
  ]);
}

/**
 * A message, with its `quoted commands` set as code.
 * @param {string} text
 */
export function withCodeSpans(text) {
  return text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? html("code", {}, part) : part));
}

/** @param {string} text */
export function notice(text) {
  return html("p", { class: "notice", role: "status" }, ...withCodeSpans(text));
}
