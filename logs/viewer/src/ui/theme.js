/** Light and dark. The style sheet holds the colours; the canvas reads them from there. */
import { html } from "#src/ui/dom.js";
import { iconButton } from "#src/ui/icons.js";
import { COLOUR_COUNT } from "#src/ui/marks.js";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const changes = new EventTarget();
prefersDark.addEventListener("change", () => changes.dispatchEvent(new Event("change")));

export function themeButton() {
  return iconButton("theme", "Switch between light and dark", () => {
    const { style } = document.documentElement;
    const dark = style.colorScheme ? style.colorScheme === "dark" : prefersDark.matches;
    style.colorScheme = dark ? "light" : "dark";
    changes.dispatchEvent(new Event("change"));
  });
}

/**
 * @param {() => void} listener
 * @param {AbortSignal} signal
 */
export function onThemeChange(listener, signal) {
  changes.addEventListener("change", listener, { signal });
}

/** @typedef {ReturnType<typeof readPalette>} Palette */

export function readPalette() {
  // A custom property keeps its `light-dark()` unresolved until an element uses it.
  const probe = document.body.appendChild(html("span"));
  /** @param {string} name */
  const read = (name) => {
    probe.style.color = `var(--${name})`;
    return getComputedStyle(probe).color;
  };
  const palette = {
    font: getComputedStyle(probe).fontFamily,
    bots: Array.from({ length: COLOUR_COUNT }, (_, index) => read(`bot-${index}`)),
    ink: read("ink"),
    muted: read("muted"),
    card: read("card"),
    water: read("water"),
    wet: read("wet"),
    rule: read("rule"),
    gain: read("gain"),
    loss: read("loss"),
    lawn: read("lawn"),
    mown: read("mown"),
    chalk: read("chalk"),
    sky: read("sky"),
    shadow: read("shadow"),
  };
  probe.remove();
  return palette;
}
