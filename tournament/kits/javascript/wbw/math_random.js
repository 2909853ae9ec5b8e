// Makes `Math.random` draw from the current game's own generator. Games take turns in one process,
// so one shared generator would make each depend on the others.
"use strict";

/** The generator's owner. Until the kit is used, there is none. */
const current = { game: /** @type {{random(): number} | null} */ (null) };

// At once, since a library may keep the function as it loads, before the bot has used the kit.
const unseeded = Math.random;
Math.random = function random() {
  return current.game ? current.game.random() : unseeded();
};

module.exports = { current };
