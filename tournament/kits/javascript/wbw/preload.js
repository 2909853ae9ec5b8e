// Node loads this before any program that wbw starts. A global is the one way to offer the kit to
// modules of both types with nothing installed. A program that never uses it never loads it.
"use strict";

require("./math_random.js");

// The file is known to use the kit, so the lines above that use must not touch the protocol either.
if (process.env.WBW_USES_KIT) {
  delete process.env.WBW_USES_KIT;
  require("./protocol.js").getConnection();
}

Object.defineProperty(globalThis, "wbw", {
  configurable: true,
  get: () => replace(require("./index.js")),
  set: replace,
});

/** @param {unknown} value */
function replace(value) {
  Object.defineProperty(globalThis, "wbw", { value, writable: true });
  return value;
}
