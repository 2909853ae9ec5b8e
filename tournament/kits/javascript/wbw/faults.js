// What wbw is told when a bot's code throws.
"use strict";

const path = require("node:path");
const { fileURLToPath } = require("node:url");
const { inspect } = require("node:util");
const { FAULT, getConnection, shortened } = require("./protocol.js");

// Even escaped, the texts of a fault fit in a frame.
const MAX_MESSAGE_CHARS = 300;
const MAX_EVIDENCE_CHARS = 4000;
const ADVICE =
  "wbw.move(x, y), wbw.hit(x, y, z), wbw.WAIT, or what a helper such as view.chase(1) gives";
/** A line of a stack: "at name (file:line:column)" or "at file:line:column". */
const STACK_FRAME = /^\s+at (?:.*? \((.+):(\d+):\d+\)|(.+):(\d+):\d+)$/;

/**
 * Whether it may be a lack of memory or files, which one game alone would not meet.
 * @param {unknown} error
 */
function mayBeResourceLimit(error) {
  return error instanceof RangeError || (error instanceof Error && "syscall" in error);
}

/** @param {number} slot @param {unknown} error */
function reportError(slot, error) {
  if (!(error instanceof Error)) return report(slot, `it threw ${shown(error)}`);
  const stack = String(error.stack).split("\n");
  const caller = stack.findIndex((line) => line.includes(path.join(__dirname, "batch.js")));
  report(slot, String(error).split("\n")[0], caller < 0 ? stack : stack.slice(0, caller));
}

/** @param {number} slot @param {unknown} value */
function reportWrongAction(slot, value) {
  if (value instanceof Promise) {
    // Its rejection would end the process, and the other games with it.
    value.catch(() => {});
    report(slot, `act returned a promise, and must not be async. Return ${ADVICE}`);
  } else {
    report(slot, `act returned ${shown(value)}. Return ${ADVICE}`);
  }
}

/** @param {unknown} value */
const shown = (value) => shortened(inspect(value, { depth: 1, breakLength: Infinity }), 70);

/** Ends one game for the bot. @param {number} slot @param {string} message @param {string[]} stack */
function report(slot, message, stack = []) {
  getConnection().queueJson(FAULT, {
    slot,
    cause: "crash",
    message: shortened(message, MAX_MESSAGE_CHARS),
    place: stack.map(ownPlace).find(Boolean),
    evidence: shortened(stack.join("\n"), MAX_EVIDENCE_CHARS),
  });
}

/** As in "bot.js:12", if this line of a stack is in the author's own files. @param {string} text */
function ownPlace(text) {
  const [location, line] = STACK_FRAME.exec(text)?.slice(1).filter(Boolean) ?? [""];
  const file = location.startsWith("file:///") ? fileURLToPath(location) : location;
  const isLibrary =
    path.dirname(file) === __dirname || file.split(path.sep).includes("node_modules");
  return path.isAbsolute(file) && !isLibrary ? `${path.basename(file)}:${line}` : undefined;
}

module.exports = { mayBeResourceLimit, reportError, reportWrongAction };
