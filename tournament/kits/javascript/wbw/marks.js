// Notes and drawings. Nothing here throws: a game must go the same whether recorded or not.
"use strict";

const { format } = require("node:util");
const { MARKS, getConnection, shortened } = require("./protocol.js");

// One more than a turn keeps, so that wbw sees that there were too many, and says so.
const MAX_MARKS = 65;
const MAX_CHARACTERS = 501;
const NOT_FINITE = { note: "(a drawing with a NaN or an infinity is left out)" };

/** @param {number} slot @param {unknown[]} values */
function note(slot, values) {
  let text;
  try {
    text = format(...values);
  } catch {
    text = "(a note is left out: it could not be formatted)";
  }
  add(slot, { note: shortened(text, MAX_CHARACTERS) });
}

/**
 * @param {number} slot @param {string} shape
 * @param {import("./geometry.js").Point[]} points @param {number[]} sizes
 */
function draw(slot, shape, points, ...sizes) {
  const numbers = [...points.flatMap((point) => [point?.x, point?.y]), ...sizes];
  if (numbers.some((number) => typeof number !== "number")) {
    note(slot, [`(a ${shape} is left out: give each point as {x, y})`]);
  } else {
    add(slot, numbers.every(Number.isFinite) ? { [shape]: numbers } : NOT_FINITE);
  }
}

/** @param {number} slot @param {object} mark */
function add(slot, mark) {
  const connection = getConnection();
  const sent = connection.marksSent.get(slot) ?? [];
  if (sent.length < MAX_MARKS && !sent.includes(mark)) {
    connection.marksSent.set(slot, [...sent, mark]);
    connection.queueJson(MARKS, { slot, marks: [mark] });
  }
}

module.exports = { draw, note };
