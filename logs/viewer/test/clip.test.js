import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { readClip } from "#src/log/clip-reader.js";
import { readLog } from "#src/log/read.js";
import { fixed, percent } from "#src/ui/format.js";
import { jsonLog } from "./support/logs.js";
import { play, view, writeScratch } from "./support/wbw.js";

const clipOf = (log) =>
  [...readFileSync(view(log), "utf8").matchAll(/class="game-data">([^<]*)/g)].map(([, it]) => it);

function contents(game) {
  const frames = Array.from({ length: game.steps + 1 }, (_, step) => [
    [game.balloon(step), game.velocity(step), game.lastHitter(step)],
    game.header.players.map((_player, seat) => [
      game.position(step, seat),
      game.score(step, seat),
      game.action(step, seat),
      game.marks(step, seat),
    ]),
  ]);
  return [game.header, game.drops, game.faults, frames];
}

/** Equal, but for the fourth decimal place. A move is the difference of two rounded positions. */
function assertClose(packed, logged, path) {
  if (typeof logged === "object") {
    for (const key of new Set([...Object.keys(packed), ...Object.keys(logged)]))
      assertClose(packed[key], logged[key], `${path}.${key}`);
  } else if (!(Math.abs(packed - logged) <= 2.01e-4)) {
    assert.equal(packed, logged, path);
  }
}

const extremes = jsonLog(
  ["Zoé 🎈", "B"],
  [1.7e308, 1.7e308, 0.00004, -13.1072, 1e12, 1e12 + 1, -0.00006].map((x, step) => ({
    positions: [
      [x, -x],
      [step / 3, 0],
    ],
    scores: [999_999_999_999_999 - step, -step],
    balloon: [x, 0, 10.000001],
    actions: [step > 0 ? { hit: [null, x, 1], discarded: "too_high" } : {}, { move: [2, 2] }],
    faults: [{ player: 1, cause: "panic", message: "a\nb < c" }],
    marks: [
      { player: 0, note: "é\n" },
      { player: 1, circle: [x, 0, 1] },
      { player: 1, arc: 1 },
    ],
  })),
);
const logs = {
  "a JSON log": play("log.json", "Player1 Player2 contest --seed 7"),
  "log.out": play("log.out", "--seed 7"),
  "a log of extremes": writeScratch("extremes.json", extremes),
};
for (const [name, log] of Object.entries(logs)) {
  test(`a page holds all of ${name}, to four places`, async () =>
    assertClose(
      contents(readClip(clipOf(log))),
      contents(await readLog(new Blob([readFileSync(log)]))),
      name,
    ));
}

test("1,000 steps of 8 players take under 100 KB", () => {
  const { length } = clipOf(play("eight.json", "contest Champion --seed 1")).join("");
  assert.ok(length > 10_000 && length < 100_000, `${length} bytes`);
});

test("a clip from a newer release is refused by name", () =>
  assert.throws(() => readClip(['{"clip":2}\n']), /newer wbw/));

test("a figure in a page is shown as it is from the log, and not rounded twice", async () => {
  const shown = (game) => [
    game.drops.map(({ odds }) => odds.map((chance) => percent(chance, 1))),
    Array.from({ length: game.steps }, (_, step) => fixed(game.balloon(step).z, 2)),
  ];
  const log = play("three.json", "contest --seed 3");
  assert.deepEqual(
    shown(readClip(clipOf(log))),
    shown(await readLog(new Blob([readFileSync(log)]))),
  );
});
