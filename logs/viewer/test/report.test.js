import assert from "node:assert/strict";
import { test } from "node:test";
import { isOnScreen, numberIn, overflowsSideways, PHONE, visit } from "./support/pages.js";
import { run, tableIn, withData } from "./support/reports.js";
import { readScratch, wbw } from "./support/wbw.js";

const { report, results } = run("contest", "@contest --games 200");
const { standings, games } = results;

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
    const range = standing.rank[0] === standing.rank[1] ? [] : standing.rank;
    assert.deepEqual(rank.match(/\d+/g).map(Number), [standing.place, ...range]);
    assertNear(mean, standing.mean);
    assertNear(wins, 100 * standing.win_share);
    interval.split(" to ").forEach((end, index) => assertNear(end, standing.interval[index]));
    assert.ok(Math.abs(whiskers[place] - zero - unit * standing.interval[0]) < 0.01);
  }
});

test("a run that is ranked by wins leads with them", async () => {
  const byWins = run("wins", "contest --games 100 --steps 200 --rank-by wins");
  const page = await visit(byWins.report);
  assert.match(await page.locator("h1").textContent(), /by [\d.]+ percentage points/);
  const rows = await tableIn(page, "leaderboard");
  for (const [row, [, name, wins, , interval, mean]] of rows.entries()) {
    const standing = byWins.results.standings[row];
    assert.equal(name, standing.name);
    assertNear(wins, 100 * standing.win_share);
    assertNear(interval.split(" to ")[1], 100 * standing.win_interval[1]);
    assertNear(mean, standing.mean);
  }
});

test("equal wins are no tie where the mean decides, and the page says that it does", async () => {
  const level = run("level", "Weakling Repeller --games 2 --steps 100 --rank-by wins");
  const [first, second] = level.results.standings;
  assert.deepEqual([first.win_share, first.place, second.place], [second.win_share, 1, 2]);
  const page = await visit(level.report);
  assert.equal(
    await page.locator("h1").textContent(),
    `${first.name} leads on mean score: level on wins`,
  );
  assert.match(await page.locator("#leaderboard").textContent(), /mean score breaks a tie/);
});

test("the key of one game speaks of intervals only if the bars have them", async () => {
  for (const [order, count] of [
    ["mean", 0],
    ["wins", 7],
  ]) {
    const page = await visit(run(`one-${order}`, `contest --games 1 --rank-by ${order}`).report);
    const key = await page.locator("#leaderboard .explanation").textContent();
    assert.equal(await page.locator("#leaderboard .interval").count(), count);
    assert.deepEqual(key.match(/\S+ intervals/g), count > 0 ? ["95% intervals"] : null);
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

test("it opens with what was played, and the winner's margin", async () => {
  const page = await visit(report);
  const margin = (standings[0].mean - standings[1].mean).toFixed(1);
  assert.equal(
    await page.locator(".overline").textContent(),
    "Tournament of 7 bots over 200 games",
  );
  assert.ok(
    (await page.title()).startsWith(`${standings[0].name} wins by ${margin} points a game`),
  );
});

test("its command reproduces the run, which is promised only if that is so", async () => {
  const page = await visit(report);
  const command = await page.locator("#reproduce .command code").first().textContent();
  wbw(...command.split(" ").slice(1), "--out", "again");
  assert.ok(readScratch("again/report.html") === readScratch("contest/report.html"));
  assert.match(await page.locator("#reproduce").textContent(), /the same results/);
  const other = await visit(withData(report, { results: { ...results, reproducible: false } }));
  assert.doesNotMatch(await other.locator("#reproduce").textContent(), /the same results/);
});

test("choosing a bot gives it a view and an address, and highlights it everywhere", async () => {
  const page = await visit(report);
  const { name, mean, credits, splashes, beat } = standings[2];
  const link = page.locator("#points .bot-link", { hasText: name });
  await link.click();
  await page.waitForFunction(() => scrollY === 0);
  assert.equal(new URL(page.url()).hash, `#bot=${name}`);
  assert.ok(await isOnScreen(page.locator("h1", { hasText: name })));
  await page.goBack();
  assert.ok(await isOnScreen(link));
  assert.equal(await page.locator(".chosen").count(), 0);

  await page.getByLabel("Choose a bot").selectOption(name);
  await page.reload();
  assertNear((await page.locator(".bot-view dd").first().textContent()).split(" ")[0], mean);
  const [gain, loss] = await page.locator(".points-bar strong").allTextContents();
  assertNear(gain, (3 * credits) / games);
  assertNear(loss, (-4 * splashes) / games);
  assertNear(
    await page.locator(".rivals li > span").first().textContent(),
    (100 * beat[0]) / games,
    0.999,
  );
  const chosen = page.locator(":is(tr, figure).chosen .bot-link");
  assert.deepEqual(await chosen.allTextContents(), Array(6).fill(name));
});

test("each bot's turn order fills its chart, whatever the leader's swings", async () => {
  const page = await visit(run("champion", "contest Shepherd Champion --games 300").report);
  const heights = await page.locator("#turn-order figure .plot").evaluateAll((plots) =>
    plots.map((plot) => {
      const [band, line] = [".band", ".series"].map((part) => plot.querySelector(part).points);
      return Math.max(...[...band, ...line].map(({ y }) => Math.abs(y - 50)));
    }),
  );
  assert.deepEqual(heights, Array(9).fill(50));
});

test("head-to-head takes the width that it has", async () => {
  const page = await visit(report);
  const widthOf = async (section) => (await page.locator(`${section} table`).boundingBox()).width;
  assert.ok((await widthOf("#head-to-head")) >= (await widthOf("#leaderboard")));
});

test("a large field's head-to-head is a map, which gives the figures of any pair", async () => {
  const large = run("large", `${"Repeller Weakling ".repeat(25)}--games 10 --steps 100`);
  const page = await visit(large.report);
  const map = page.locator(".heat-map canvas");
  const cell = (await map.boundingBox()).width / 50;
  await map.click({ position: { x: 30.5 * cell, y: 2.5 * cell } });
  const [row, column] = [2, 30].map((place) => large.results.standings[place]);
  assert.equal(
    await page.locator(".heat-map p").textContent(),
    `${row.name} outscored ${column.name} in ${row.beat[30]} of 10 games`,
  );
});

const UNUSUAL_RUNS = {
  "one game": ["--games 1", /: too few games to tell.*One game says little/],
  "two copies": ["Repeller Repeller --games 100", /: too close to call/],
  "one bot": ["Weakling --games 5", /Weakling plays alone/],
  "one step": ["Weakling Repeller --games 5 --steps 1", /A tie at the top/],
  "a shard": ["@contest --games 40 --shard 2/2", /Partial results.*20 games/],
};
for (const [name, [call, statement]] of Object.entries(UNUSUAL_RUNS)) {
  test(`the report of ${name} says what it is, and fits a phone`, async () => {
    const page = await visit(run(name, call).report, PHONE);
    assert.match(await page.locator("main").textContent(), statement);
    for (const index of [0, 1]) {
      await page.getByLabel("Choose a bot").selectOption({ index });
      assert.doesNotMatch(await page.locator("main").textContent(), /NaN|undefined|null|Infinity/);
      assert.equal(await overflowsSideways(page), false);
    }
  });
}

test("the focus follows the section bar, an opened bot and the way back", async () => {
  const page = await visit(report);
  const tabsInto = async (selector) => {
    await page.keyboard.press("Tab");
    assert.equal(await page.locator(`${selector} :focus`).count(), 1, selector);
  };
  await page.getByRole("button", { name: "Head to head" }).press("Enter");
  await tabsInto("#head-to-head");
  await page.keyboard.press("Enter");
  await page.waitForFunction(() => scrollY === 0);
  await tabsInto(".bot-view");
  await page.goBack();
  await tabsInto("#head-to-head");
});

test("a pair's head-to-head never adds up to over 100", async () => {
  const halves = structuredClone(results);
  halves.standings[0].beat[1] = 101;
  halves.standings[1].beat[0] = 99;
  const rows = await tableIn(await visit(withData(report, { results: halves })), "head-to-head");
  assert.deepEqual([rows[0][2], rows[1][1]], ["50", "50"]);
});
