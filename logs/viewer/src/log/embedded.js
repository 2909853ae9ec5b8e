/** The data that `wbw` wrote into this page. */
import { JsonReader } from "#src/log/json-reader.js";

/** @param {string} name */
function blocksOf(name) {
  return [...document.querySelectorAll(`script.${name}-data`)];
}

/**
 * @param {string} name
 * @returns {unknown}
 */
export function embeddedJson(name) {
  return JSON.parse(
    blocksOf(name)
      .map((block) => block.textContent)
      .join(""),
  );
}

/** @returns {{ game: import("#src/log/game.js").Game, title: string } | undefined} */
export function embeddedGame() {
  const blocks = blocksOf("log");
  if (blocks.length === 0) return undefined;
  const reader = new JsonReader();
  for (const block of blocks) {
    reader.push(block.textContent ?? "");
    // Frees its memory.
    block.remove();
  }
  const game = reader.finish();
  const { title, warnings } = /** @type {{ title: string, warnings: string[] }} */ (
    embeddedJson("notes")
  );
  game.warnings.push(...warnings);
  return { game, title };
}
