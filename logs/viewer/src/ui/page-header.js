import { html } from "#src/ui/dom.js";
import { logo } from "#src/ui/icons.js";
import { escapeControls } from "#src/ui/text.js";
import { themeButton } from "#src/ui/theme.js";

/** @param {string} subject */
export function setTitle(subject) {
  document.title = `${escapeControls(subject)} · Water Balloon Wars`;
}

/**
 * The bar at the top of every page.
 * @param {HTMLElement} subject What the page shows.
 * @param {...HTMLElement} tools
 */
export function pageHeader(subject, ...tools) {
  return html(
    "header",
    { class: "page-header" },
    logo(),
    html("div", { class: "page-header-text" }, html("strong", {}, "Water Balloon Wars"), subject),
    ...tools,
    themeButton(),
  );
}
