/** The report of a run in which each game seats only some of the field. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { hardToRead, numberIn, overflowsSideways, PHONE, visit } from "./support/pages.js";
import { run, tableIn, withData } from "./support/reports.js";

const { report, results } = run("tables", "contest Shepherd Champion --table 4 --games 300");
const { standings } = results;

test("rates are of the games that a bot played, and head-to-head of those it shared", async () => {
  const page = await visit(report);
  const [board, points, duels] = await Promise.all(
    ["leaderboard", "points", "head-to-head"].map((section) => tableIn(page, section)),
  );
  for (const [place, { games, credits, hits, beat, met }] of standings.entries()) {
    assert.ok(games < 150);
    assert.equal(numberIn(board[place].at(-1)), games);
    assert.ok(Math.abs(numberIn(points[place][3]) - (3 * credits) / games) < 0.051);
    assert.ok(Math.abs(numberIn(points[place][4]) - hits / games) < 0.051);
    for (const rival of beat.keys())
      if (rival !== place)
        assert.ok(
          Math.abs(numberIn(duels[place][1 + rival]) - (100 * beat[rival]) / met[rival]) < 1,
        );
  }
  const line = await page.locator("#turn-order .series").first().getAttribute("points");
  assert.equal(line.split(" ").length, 4);
});

test("a bot's view says who helps and hurts it, and whom it does", async () => {
  const [a, b, c] = standings.map(({ name }) => name);
  const influence = [
    { of: b, on: a, points: 25, interval: [20, 30] },
    { of: a, on: c, points: -7, interval: [-9, -5] },
  ];
  const page = await visit(withData(report, { results: { ...results, influence } }), {
    fragment: `#bot=${a}`,
    ...PHONE,
  });
  const effects = [`${b}helps${a}+25.0+20.0 to +30.0`, `${a}hurts${c}−7.0−9.0 to −5.0`];
  const listIn = (hasText) => page.locator(".panel", { hasText }).locator("li").allTextContents();
  assert.deepEqual(
    [await listIn("Who helps"), await listIn("Whom it")],
    effects.map((it) => [it]),
  );
  assert.deepEqual(await page.locator("#influence li").allTextContents(), effects);
  assert.equal(await overflowsSideways(page), false);
});

test("on a phone an effect has room for two long names", async () => {
  const influence = [{ of: "AngryPenguin", on: "BackAndForth", points: 25, interval: [20, 30] }];
  const page = await visit(withData(report, { results: { ...results, influence } }), PHONE);
  assert.deepEqual(await hardToRead(page), []);
});

test("bots that never met, or never sat, get no figure", async () => {
  const page = await visit(run("few", "contest Shepherd --table 2 --games 8 --shard 1/4").report);
  assert.match(await page.locator("main").textContent(), /leave out \d bots that played no game/);
  assert.ok((await tableIn(page, "head-to-head")).flat().includes("–"));
  for (let index = 0; index <= 8; index++) {
    await page.getByLabel("Choose a bot").selectOption({ index });
    assert.doesNotMatch(await page.locator("main").textContent(), /NaN|undefined|null|not finite/);
  }
});
