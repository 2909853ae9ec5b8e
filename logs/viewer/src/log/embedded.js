/** The data that `wbw` wrote into this page. */
import { JsonReader } from "#src/log/json-reader.js";
import { feed } from "#src/log/read.js";

/**
 * Takes a block of data out of the page, which frees its memory once it is read.
 * @param {string} id
 */
function takeText(id) {
  const block = document.getElementById(`${id}-data`);
  block?.remove();
  return block?.textContent ?? undefined;
}

/**
 * @param {string} id
 * @returns {unknown}
 */
export function embeddedJson(id) {
  return JSON.parse(takeText(id) ?? "null");
}

/** @returns {{ game: import("#src/log/game.js").Game, title: string } | undefined} */
export function embeddedGame() {
  const log = takeText("log");
  if (log === undefined) return undefined;
  const reader = new JsonReader();
  feed(reader, log);
  const game = reader.finish();
  const { title, warnings } = /** @type {{ title: string, warnings: string[] }} */ (embeddedJson("notes"));
  game.warnings.push(...warnings);
  return { game, title };
}
