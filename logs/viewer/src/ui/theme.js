/** Light and dark. The style sheet holds the colours; the canvas reads them from there. */
import { html } from "#src/ui/dom.js";
import { iconButton } from "#src/ui/icons.js";
import { colourOf } from "#src/ui/badges.js";

/** @import { Badge } from "#src/ui/badges.js" */

const STORAGE_KEY = "wbw-theme";
const { dataset } = document.documentElement;
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const changes = new EventTarget();
prefersDark.addEventListener("change", () => changes.dispatchEvent(new Event("change")));

/** @param {(storage: Storage) => void} use */
function withStorage(use) {
  try {
    use(localStorage);
  } catch {
    // The browser forbids it, so the choice lasts only as long as the page.
  }
}

export function themeButton() {
  withStorage((storage) => (dataset.theme = storage.getItem(STORAGE_KEY) ?? ""));
  return iconButton("theme", "Switch between light and dark", () => {
    const isDark = dataset.theme ? dataset.theme === "dark" : prefersDark.matches;
    const theme = isDark ? "light" : "dark";
    dataset.theme = theme;
    withStorage((storage) => storage.setItem(STORAGE_KEY, theme));
    changes.dispatchEvent(new Event("change"));
  });
}

/**
 * @param {() => void} listener
 * @param {AbortSignal} [signal]
 */
export function onThemeChange(listener, signal) {
  changes.addEventListener("change", listener, { signal });
}

/** @typedef {ReturnType<typeof readPalette>} Palette */

/** @param {Badge[]} badges */
export function readPalette(badges) {
  // A custom property keeps its `light-dark()` unresolved until an element uses it.
  const probe = document.body.appendChild(html("span"));
  /** @param {string} colour */
  const resolve = (colour) => {
    probe.style.color = colour;
    return getComputedStyle(probe).color;
  };
  /** @param {string} name */
  const read = (name) => resolve(`var(--${name})`);
  const palette = {
    font: getComputedStyle(probe).fontFamily,
    bots: badges.map(({ colourIndex }) => resolve(colourOf(colourIndex))),
    ink: read("ink"),
    muted: read("muted"),
    card: read("card"),
    water: read("water"),
    wet: read("wet"),
    rule: read("rule"),
    gain: read("gain"),
    loss: read("loss"),
    lawn: read("lawn"),
    darkLawn: read("dark-lawn"),
    chalk: read("chalk"),
    sky: read("sky"),
    shadow: read("shadow"),
  };
  probe.remove();
  return palette;
}
