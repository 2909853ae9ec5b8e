import assert from "node:assert/strict";
import { test } from "node:test";
import { scoresIn } from "./support/logs.js";
import {
  MARKUP,
  numberIn,
  overflowsSideways,
  PHONE,
  press,
  scrubTo,
  shownScores,
  shownStep,
  visit,
} from "./support/pages.js";
import { readScratch, scratch, wbw, writeScratch } from "./support/wbw.js";

function run(folder, call) {
  wbw("run", ...call.split(" "), "--seed", "1", "--out", folder);
  return {
    report: scratch(`${folder}/report.html`),
    results: JSON.parse(readScratch(`${folder}/results.json`)),
  };
}

const { report, results } = run("contest", "@contest --games 200");
const { standings, games } = results;

const tableIn = (page, section) =>
  page
    .locator(`#${section} tbody tr`)
    .evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));
const assertNear = (text, value, slack = 0.0501) =>
  assert.ok(Math.abs(numberIn(text) - value) <= slack, `${text} is not ${value}`);

test("the leaderboard shows the results, with interval bars to scale", async () => {
  const page = await visit(report);
  const rows = await tableIn(page, "leaderboard");
  assert.deepEqual(
    rows.map((row) => row[1]),
    standings.map(({ name }) => name),
  );
  const [zero] = await page
    .locator("#leaderboard .zero")
    .evaluateAll((lines) => lines.map((line) => line.getBBox().x));
  const whiskers = await page
    .locator("#leaderboard .interval")
    .evaluateAll((bars) => bars.map((bar) => bar.getBBox().x));
  const unit = (whiskers[0] - zero) / standings[0].interval[0];
  for (const [place, [rank, , mean, , interval, wins]] of rows.entries()) {
    const standing = standings[place];
    assert.deepEqual(rank.split("–").map(Number), [...new Set(standing.rank)]);
    assertNear(mean, standing.mean);
    assertNear(wins, 100 * standing.win_share);
    interval.split(" to ").forEach((end, index) => assertNear(end, standing.interval[index]));
    assert.ok(Math.abs(whiskers[place] - zero - unit * standing.interval[0]) < 0.01);
  }
});

test("the other sections agree with the results", async () => {
  const page = await visit(report);
  const [scores, points, duels] = await Promise.all(
    ["scores", "points", "head-to-head"].map((section) => tableIn(page, section)),
  );
  const turns = await page.locator("#turn-order figure strong").allTextContents();
  for (const [place, { name, mean, best, beat, mean_by_turn }] of standings.entries()) {
    assert.equal(numberIn(scores[place][4].split("game")[0]), best.score, name);
    assertNear(points[place][1], mean - numberIn(points[place][3]), 0.101);
    beat.forEach((count, rival) =>
      assertNear(duels[place][1 + rival], (100 * count) / games, 0.999),
    );
    assertNear(turns[2 * place], mean_by_turn[0]);
    assertNear(turns[2 * place + 1], mean_by_turn.at(-1));
  }
  assert.equal(await page.locator("#scores .histogram").count(), standings.length);
  assert.match(await page.locator("#faults").textContent(), /None/);
});

test("its commands reproduce the run and its first game", async () => {
  const page = await visit(report);
  const [whole, single] = (await page.locator("#reproduce .command code").allTextContents()).map(
    (line) => line.split(" ").slice(1),
  );
  wbw(...whole, "--out", "again");
  wbw(...single, "--out", "again.out");
  assert.ok(readScratch("again/report.html") === readScratch("contest/report.html"));
  assert.ok(readScratch("again.out") === readScratch("contest/log.out"));
});

test("it replays game 0, and takes keys only when the replay has the focus", async () => {
  const page = await visit(report);
  await page.keyboard.press("ArrowRight");
  assert.equal(await shownStep(page), 0);
  await scrubTo(page, 600);
  await press(page, "Step forward");
  await page.keyboard.press("ArrowRight");
  assert.equal(await shownStep(page), 602);
  assert.deepEqual(
    await shownScores(page),
    scoresIn(readScratch("contest/log.out").split("\n")[602]),
  );
});

test("faults are listed, with the command that replays the first", async () => {
  writeScratch(
    "quitter.js",
    `console.log('{"name":"Quitter","speed":1,"strength":1,"luck":1}');
    process.stdin.on("data", (data) => String(data).includes('"turn"') && process.exit(3));`,
  );
  const page = await visit(run("faulty", "Weakling quitter.js --games 3 --steps 20").report);
  assert.match(
    await page.locator("#faults").textContent(),
    /Quitter3 faults \(crash 3\)Game 0, step 0, crash.*wbw play .*--game 0/s,
  );
  assert.match(await page.locator("#reproduce").textContent(), /SHA-256 [\da-f]{64}/);
});

test("markup in names and warnings stays text", async () => {
  const name = JSON.stringify(MARKUP).replaceAll("<", "\\u003c");
  const html = readScratch("contest/report.html")
    .replaceAll('"Weakling"', name)
    .replace(/"warnings": ?\[\s*\]/, `"warnings":[${name}]`);
  const page = await visit(writeScratch("markup.html", html));
  assert.ok((await tableIn(page, "leaderboard")).some((row) => row[1] === MARKUP));
  assert.equal(await page.locator(".summary .notice").textContent(), MARKUP);
  assert.equal(await page.locator("img").count(), 0);
});

const UNUSUAL_RUNS = {
  "one game": ["@contest --games 1", /One game gives no intervals/],
  "one bot": ["Weakling --games 5", /Weakling plays alone/],
  "one step": ["Weakling Repeller --games 5 --steps 1", /A tie at the top/],
  "a shard": ["@contest --games 40 --shard 2/2", /Partial results.*20 games/],
  "a long game": ["@contest --games 1 --steps 20000", /replay is cut after step \d+ of 20000/],
  "forty bots": [`${"Repeller ".repeat(40)}--games 10 --steps 100`, /Repeller_40/],
};
for (const [name, [call, statement]] of Object.entries(UNUSUAL_RUNS)) {
  test(`the report of ${name} says what it is, and fits a phone`, async () => {
    const page = await visit(run(name, call).report, PHONE);
    assert.match(await page.locator("main").textContent(), statement);
    assert.doesNotMatch(await page.locator("main").textContent(), /NaN|undefined|null|Infinity/);
    assert.equal(await overflowsSideways(page), false);
  });
}
