// Protocol 2's frames, on the process's real standard streams.
"use strict";

const fs = require("node:fs");
const { Socket } = require("node:net");
const { Frame, HEADER_BYTES } = require("./frame.js");

const [START, TURNS, END, ACTIONS, FAULT, MARKS] = [1, 2, 3, 4, 5, 6];
const NEWLINE = 10;

/** Takes the standard streams for the protocol, and sends what the bot prints to standard error. */
class Connection {
  /** @type {Uint8Array[]} */
  #queued = [];
  #input = moveStandardInput();
  #output = moveStandardOutput();
  #received = new Frame();
  #receivedBytes = 0;
  #reply = new Frame();
  /** In the coming reply, by slot. @type {Map<number, object[]>} */
  marksSent = new Map();

  constructor() {
    // At once, since wbw reads standard error at each reply.
    process.stdout.write = process.stderr.write = printNow;
  }

  /**
   * False if the input is no pipe, as at a terminal.
   * @param {object} declaration The answer to hello.
   * @param {(kind: number, frame: Frame) => void} onFrame
   */
  listen(declaration, onFrame) {
    const received = this.#received;
    let hasHello = false;
    const callback = (/** @type {number} */ length) => {
      this.#receivedBytes += length;
      if (!hasHello) {
        const end = received.bytes.subarray(0, this.#receivedBytes).indexOf(NEWLINE);
        if (end < 0) return;
        this.#discard(end + 1);
        hasHello = true;
        writeAll(this.#output, Buffer.from(`${JSON.stringify(declaration)}\n`));
      }
      while (this.#receivedBytes >= HEADER_BYTES && this.#receivedBytes >= received.length) {
        onFrame(received.kind, received);
        this.#discard(received.length);
      }
    };
    // Node then reads straight into the frame, where a stream would make a buffer for each read.
    const options = { fd: this.#input, onread: { buffer: () => this.#room(), callback } };
    try {
      new Socket({ ...options, readable: true, writable: false });
    } catch (error) {
      if (/** @type {NodeJS.ErrnoException} */ (error).code === "ERR_INVALID_FD_TYPE") return false;
      throw error;
    }
    return true;
  }

  /** Where the next read goes. */
  #room() {
    const received = this.#received;
    received.reserve(this.#receivedBytes + 1);
    return this.#receivedBytes > 0 ? received.bytes.subarray(this.#receivedBytes) : received.bytes;
  }

  /** @param {number} length */
  #discard(length) {
    this.#received.bytes.copyWithin(0, length, this.#receivedBytes);
    this.#receivedBytes -= length;
  }

  /** Adds a JSON frame to the coming reply. @param {number} kind @param {object} message */
  queueJson(kind, message) {
    const body = Buffer.from(JSON.stringify(message));
    this.#queued.push(new Uint8Array(Uint32Array.of(kind, body.length).buffer), body);
  }

  /** The array in which the coming reply starts with so many numbers. @param {number} count */
  replyNumbers(count) {
    this.#reply.reserve(HEADER_BYTES + 8 * count);
    return this.#reply.numbers;
  }

  /** @param {number} count How many numbers it has. */
  reply(count = 0) {
    if (this.#queued.length > 0) {
      writeAll(this.#output, Buffer.concat(this.#queued.splice(0)));
      this.marksSent.clear();
    }
    this.#reply.setHeader(ACTIONS, 8 * count);
    writeAll(this.#output, this.#reply.bytes, this.#reply.length);
  }
}

/** Leaves descriptor 0 empty, and returns the real input. It needs what the next function does. */
function moveStandardInput() {
  let input;
  try {
    if (!fs.fstatSync(0).isFIFO()) return 0;
    // Without the flag, this would wait for ever if the pipe's writer had gone.
    input = fs.openSync("/proc/self/fd/0", fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
  } catch {
    return 0;
  }
  fs.closeSync(0);
  fs.openSync("/dev/null", "r");
  return input;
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
function writeAll(fd, bytes, length = bytes.length) {
  for (let written = 0; written < length;) {
    try {
      written += fs.writeSync(fd, bytes, written, length - written);
    } catch (error) {
      // Node makes its pipes non-blocking, so a full one must be waited for.
      if (/** @type {NodeJS.ErrnoException} */ (error).code !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 0.2);
    }
  }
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

module.exports = { END, FAULT, MARKS, START, TURNS, getConnection, shortened };
