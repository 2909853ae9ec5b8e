// Protocol 2's frames, on the process's real standard streams.
"use strict";

const fs = require("node:fs");

const [START, TURNS, END, ACTIONS, FAULT, MARKS] = [1, 2, 3, 4, 5, 6];
const HEADER_BYTES = 8;

/** Takes standard output for the protocol, and sends what the bot prints to standard error. */
class Connection {
  /** @type {Uint8Array[]} */
  #queued = [];
  #output = moveStandardOutput();
  /** In the coming reply, by slot. @type {Map<number, object[]>} */
  marksSent = new Map();

  constructor() {
    // At once, since wbw reads standard error at each reply.
    process.stdout.write = process.stderr.write = printNow;
  }

  /**
   * @param {object} declaration The answer to hello.
   * @param {(kind: number, body: Buffer) => void} onFrame
   */
  listen(declaration, onFrame) {
    /** @type {Buffer[]} */
    let chunks = [];
    let missingBytes = 0;
    let hasHello = false;
    process.stdin.on("data", (/** @type {Buffer} */ chunk) => {
      // A large frame comes in many chunks, which are joined only once.
      chunks.push(chunk);
      missingBytes -= chunk.length;
      if (missingBytes > 0) return;
      let unread = chunks.length > 1 ? Buffer.concat(chunks) : chunk;
      if (!hasHello) {
        const end = unread.indexOf("\n");
        if (end < 0) return;
        unread = unread.subarray(end + 1);
        hasHello = true;
        writeAll(this.#output, Buffer.from(`${JSON.stringify(declaration)}\n`));
      }
      while (unread.length >= frameBytes(unread)) {
        onFrame(unread.readUInt32LE(0), unread.subarray(HEADER_BYTES, frameBytes(unread)));
        unread = unread.subarray(frameBytes(unread));
      }
      missingBytes = frameBytes(unread) - unread.length;
      chunks = unread.length > 0 ? [unread] : [];
    });
  }

  /** Adds a JSON frame to the coming reply. @param {number} kind @param {object} message */
  queueJson(kind, message) {
    this.#queue(kind, Buffer.from(JSON.stringify(message)));
  }

  /** @param {Float64Array} actions */
  reply(actions = new Float64Array(0)) {
    this.#queue(ACTIONS, new Uint8Array(actions.buffer));
    writeAll(this.#output, Buffer.concat(this.#queued.splice(0)));
    this.marksSent.clear();
  }

  /** @param {number} kind @param {Uint8Array} body */
  #queue(kind, body) {
    this.#queued.push(new Uint8Array(Uint32Array.of(kind, body.length).buffer), body);
  }
}

/** The size of the first frame, as far as it is known. @param {Buffer} unread */
function frameBytes(unread) {
  return HEADER_BYTES + (unread.length < HEADER_BYTES ? 0 : unread.readUInt32LE(4));
}

/**
 * Makes descriptor 1 standard error, for native code and children, and returns the real output.
 * Node has no `dup`, so this takes Linux's /proc and pipes. Without them it moves nothing.
 */
function moveStandardOutput() {
  const reopen = (/** @type {number} */ fd) => fs.openSync(`/proc/self/fd/${fd}`, "a");
  let output;
  try {
    fs.closeSync(reopen(2));
    output = reopen(1);
  } catch {
    return 1;
  }
  fs.closeSync(1);
  reopen(2);
  return output;
}

/** A stream's `write`. @param {string | Uint8Array} chunk @param {...any} more */
function printNow(chunk, ...more) {
  const encoding = typeof more[0] === "function" ? undefined : more[0];
  writeAll(2, typeof chunk === "string" ? Buffer.from(chunk, encoding) : chunk);
  more.find((it) => typeof it === "function")?.();
  return true;
}

/** @param {number} fd @param {Uint8Array} bytes */
function writeAll(fd, bytes) {
  for (let written = 0; written < bytes.length;) {
    try {
      written += fs.writeSync(fd, bytes, written);
    } catch (error) {
      // Node makes its pipes non-blocking, so a full one must be waited for.
      if (/** @type {NodeJS.ErrnoException} */ (error).code !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 0.2);
    }
  }
}

/** A body's numbers, copied only if it does not lie as they must. @param {Buffer} body */
function numbersOf(body) {
  const { buffer, byteOffset } = body.byteOffset % 8 === 0 ? body : new Uint8Array(body);
  return new Float64Array(buffer, byteOffset, body.length / 8);
}

/** @type {Connection | undefined} */
let connection;

/** The process's one connection. */
const getConnection = () => (connection ??= new Connection());

/**
 * The start of a text, without lone surrogates, which UTF-8 cannot hold.
 * @param {string} text @param {number} characters
 */
function shortened(text, characters) {
  const start = [...text.slice(0, 2 * characters)].slice(0, characters);
  return Buffer.from(start.join("")).toString();
}

module.exports = { END, FAULT, MARKS, START, TURNS, getConnection, numbersOf, shortened };
