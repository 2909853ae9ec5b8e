// What a bot declares: a name, stats and parameters.
"use strict";

/**
 * A bot. Each game gets a fresh one, so its fields are its memory for that game. It has a method
 * `act(view)` that returns an action, and may have `gameOver(score)`.
 *
 * One process plays many games side by side. For a seed to replay, a bot must depend only on its
 * view, its parameters, `view.rng` and `Math.random`. An exception ends only that game for it.
 */
class Player {
  /** Unless the user overrides them. @type {import("./view.js").Stats | undefined} */
  static stats;
  /** The most games that one process plays side by side. @type {number | undefined} */
  static gamesAtOnce;
}

/**
 * @typedef {{act(view: import("./view.js").View): unknown, gameOver?(score: number): void}} Bot
 * @typedef {(new () => Bot) & Omit<typeof Player, "prototype">} BotClass
 * @typedef {{name: string, default: number, min: number, max: number}} Declared
 */

/** Gives a parameter's value while a bot is being made. @type {((it: Declared) => number) | null} */
let parameterValue = null;

/**
 * Declares a number that the user can override and `tune` can search, and returns its value.
 * Call it in a field or the constructor: `gap = wbw.parameter("gap", 3, 0, 8);`
 * @param {string} name @param {number} defaultValue @param {number} min @param {number} max
 */
function parameter(name, defaultValue, min, max) {
  if (
    typeof name !== "string" ||
    !(min <= defaultValue && defaultValue <= max && Number.isFinite(max - min))
  ) {
    throw new TypeError('a parameter has a name, a default and a finite range: ("gap", 3, 0, 8)');
  }
  if (!parameterValue) {
    throw new TypeError(
      "wbw.parameter belongs in a bot's constructor, or a field that is not static",
    );
  }
  return parameterValue({ name, default: defaultValue, min, max });
}

/** @param {BotClass} botClass @param {(it: Declared) => number} valueOf */
function construct(botClass, valueOf) {
  parameterValue = valueOf;
  try {
    return new botClass();
  } finally {
    parameterValue = null;
  }
}

/** The bot for one game. @param {BotClass} botClass @param {Record<string, number>} values */
function constructForGame(botClass, values) {
  return construct(botClass, ({ name }) => {
    if (Object.hasOwn(values, name)) return values[name];
    throw new TypeError(`a bot must declare the same parameters every time: ${name} is new`);
  });
}

/** The reply to hello, or what the bot's author should change. @param {BotClass} botClass */
function declaration(botClass) {
  if (!(botClass?.prototype instanceof Player)) {
    return "wbw.serve takes a class that extends wbw.Player: write wbw.serve(MyBot), with no new";
  }
  const { speed, strength, luck } = botClass.stats ?? {};
  if (![speed, strength, luck].every(Number.isFinite)) {
    return `${botClass.name} needs stats, as in \`static stats = { speed: 3, strength: 2, luck: 5 };\``;
  }
  /** @type {Declared[]} */
  const parameters = [];
  const bot = construct(botClass, (declared) => {
    parameters.push(declared);
    return declared.default;
  });
  if (typeof bot.act !== "function") return `${botClass.name} needs a method \`act(view)\``;
  return {
    protocol: 2,
    name: botClass.name,
    speed,
    strength,
    luck,
    parameters,
    games: botClass.gamesAtOnce,
  };
}

module.exports = { Player, declaration, constructForGame, parameter };
