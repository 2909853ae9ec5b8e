/** From bytes as people save them to a game. The content decides the encoding and the format. */
import { JsonReader } from "#src/log/json-reader.js";
import { LogError, MAX_LOG_BYTES } from "#src/log/limits.js";
import { cutNames } from "#src/log/names.js";
import { TextReader } from "#src/log/text-reader.js";

/** Pieces this small are parsed and let go while the garbage collector still finds that cheap. */
const PIECE_BYTES = 2 ** 17;
const BYTES_A_READ = 2 ** 22;

/**
 * `TextDecoder` drops a byte-order mark, but does not choose its encoding by it.
 * @param {Uint8Array} start
 */
function encodingOf([first, second]) {
  if (first === 0xff && second === 0xfe) return "utf-16le";
  if (first === 0xfe && second === 0xff) return "utf-16be";
  return "utf-8";
}

/** @param {Blob} log */
async function* textOf(log) {
  /** @type {(start: number, length: number) => Promise<Uint8Array>} */
  const read = async (start, length) =>
    new Uint8Array(await log.slice(start, start + length).arrayBuffer());
  const decoder = new TextDecoder(encodingOf(await read(0, 2)));
  let next = read(0, BYTES_A_READ);
  for (let start = 0; start < log.size; start += BYTES_A_READ) {
    const bytes = await next;
    // The disk works on the next read while this one is parsed.
    next = read(start + BYTES_A_READ, BYTES_A_READ);
    for (let at = 0; at < bytes.length; at += PIECE_BYTES)
      yield decoder.decode(bytes.subarray(at, at + PIECE_BYTES), { stream: true });
  }
  yield decoder.decode();
}

/**
 * @param {Blob} log
 * @throws {LogError} If it is not a log that can be shown.
 */
export async function readLog(log) {
  if (log.size > MAX_LOG_BYTES)
    throw new LogError("it is over 1 GiB, the most that a page opens: use `wbw view`");
  /**
   * @type {JsonReader | TextReader} Until something other than white space arrives, it counts
   *   lines.
   */
  let reader = new TextReader();
  let isBlank = true;
  for await (const text of textOf(log)) {
    if (isBlank && /^\s*\{/.test(text)) reader = new JsonReader();
    isBlank &&= !/\S/.test(text);
    reader.push(text);
  }
  const game = reader.finish();
  cutNames(game);
  return game;
}
