// Node loads this before any program that wbw starts. A global is the one way to offer the kit to
// modules of both types with nothing installed. A program that never uses it never loads it.
"use strict";

const { readFileSync } = require("node:fs");
const { isMainThread } = require("node:worker_threads");
require("./math_random.js");

const USE_OF_THE_KIT = /^[ \t]*wbw\.serve\(|^(const|let|var) .*require\(["']wbw["']\)/m;

// In a file that uses the kit, the lines above that use must not touch the protocol's streams either.
if (process.env.WBW_KITS && isMainThread && USE_OF_THE_KIT.test(mainSource())) {
  require("./protocol.js").getConnection();
}

Object.defineProperty(globalThis, "wbw", {
  configurable: true,
  get: () => replace(require("./index.js")),
  set: replace,
});

/** Empty where Node was given no file by its full name. */
function mainSource() {
  try {
    return readFileSync(process.argv[1], "utf8");
  } catch {
    return "";
  }
}

/** @param {unknown} value */
function replace(value) {
  Object.defineProperty(globalThis, "wbw", { value, writable: true });
  return value;
}
