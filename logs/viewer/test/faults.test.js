/** Faults in a report, by kind and place. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { pick, press, shownStep, visit } from "./support/pages.js";
import { run, withData } from "./support/reports.js";
import { readScratch, scratch, view, wbw, writeScratch } from "./support/wbw.js";

const STEPS = 20;

writeScratch(
  "shaky.js",
  `wbw.serve(class Shaky extends wbw.Player {
    static stats = { speed: 3, strength: 2, luck: 5 };
    act(view) {
      if (view.step === 3 && view.rng.unit() < 0.2) throw new Error("too wet");
      if (view.step === 9 && view.rng.unit() < 0.2) throw new Error("too wet");
      this.isSore = view.rng.unit() < 0.4;
      return view.chase(1);
    }
    gameOver() {
      if (this.isSore) throw new Error("sore loser");
    }
  });`,
);
const { report, results } = run("shaky", `Weakling shaky.js --games 40 --steps ${STEPS}`);
const shaky = results.standings.find(({ name }) => name === "Shaky");

test("each kind has its place, its count and an example that plays", async () => {
  assert.equal(new Set(shaky.fault_kinds.map(({ place }) => place)).size, 3);
  const page = await visit(report);
  for (const { place, count, step, message } of shaky.fault_kinds) {
    const entry = page.locator("#faults .fault-entry", {
      hasText: `at ${place}, in ${count} games`,
    });
    await entry.locator(".game-link").click();
    assert.equal(await shownStep(page), Math.min(step + 1, STEPS));
    const shown = page.locator(step < STEPS ? ".action-box" : ".game-dialog .notice");
    assert.ok((await shown.textContent()).includes(message));
    await press(page, "Close the game");
    await page.waitForURL(/report.html$/);
  }
});

test("a run from before kinds were kept lists its first faults", async () => {
  const standings = results.standings.map((standing) => ({ ...standing, fault_kinds: [] }));
  const page = await visit(withData(report, { results: { ...results, standings } }));
  assert.equal(await page.locator("#faults .game-link").count(), shaky.first_faults.length);
  assert.ok((await page.locator("#faults").textContent()).includes(shaky.first_faults[0].message));
});

test("a field too large for every bot's games still has its faults' examples", async () => {
  const field = `${"contest ".repeat(7)}shaky.js`;
  const page = await visit(run("large", `${field} --games 9 --steps 900`).report);
  const examples = page.locator("#faults .fault-entry:has(code)");
  assert.ok((await examples.count()) > 1);
  assert.equal(await examples.getByTitle(/^Watch game/).count(), await examples.count());
});

test("the commonest kinds come first, each under its own message, and the rest are counted", async () => {
  writeScratch(
    "fickle.js",
    `wbw.serve(class Fickle extends wbw.Player {
      static stats = { speed: 3, strength: 2, luck: 5 };
      act(view) {
        const roll = view.rng.unit();
        if (roll > 0.7) return view.flee();
        const rare = "alpha " + "abcdefghijklmno"[Math.floor(15 * view.rng.unit())];
        throw new Error(roll < 0.2 ? "zulu" : roll < 0.3 ? "yankee" : rare);
      }
    });`,
  );
  const fickle = run("fickle", "Weakling fickle.js --games 200 --steps 1");
  const { faults } = fickle.results.standings.find(({ name }) => name === "Fickle");
  const page = await visit(fickle.report);
  const lines = await page.locator("#faults .fault-entry > p:has(code)").allTextContents();
  assert.deepEqual(
    lines.slice(0, 2).map((line) => line.split(" ").at(-1)),
    ["zulu", "yankee"],
  );
  const counts = lines.map((line) => Number(line.match(/in (\d+) game/)[1]));
  assert.deepEqual(
    counts,
    counts.toSorted((a, b) => b - a),
  );
  const leftOut = faults - counts.reduce((a, b) => a + b);
  const text = await page.locator("#faults").textContent();
  assert.ok(text.includes(`leaves out ${leftOut} of its ${faults} faults`), text);
  assert.doesNotMatch(await (await visit(report)).locator("#faults").textContent(), /leaves out/);
});

test("a traceback names the bot's file, and no folder of this machine", async () => {
  const page = await visit(report);
  assert.match(await page.locator("#faults pre").first().textContent(), /shaky\.js:\d/);
  for (const text of await page.locator("#faults pre").allTextContents())
    assert.doesNotMatch(text, /(^|[\s("']|file:\/\/)\/\w/);
  assert.ok(!readScratch("shaky/report.html").includes(scratch("")));
});

test("a game says where a bot's notes stop and why, in a report and from its log", async () => {
  writeScratch(
    "wild.js",
    `wbw.serve(class Wild extends wbw.Player {
      static stats = { speed: 3, strength: 2, luck: 5 };
      act(view) {
        view.note("thinking");
        return view.step < 5 ? view.flee() : wbw.move(performance.now() % 1, 1);
      }
    });`,
  );
  const wild = run("wild", "Weakling wild.js --games 40 --steps 100");
  const { best, worst } = wild.results.standings.find(({ name }) => name === "Wild");
  const game = Math.max(best.game, worst.game);
  wbw("play", "--run", "wild", "--game", String(game), "--out", "wild.json");
  const picked = await visit(view());
  await pick(picked, scratch("wild.json"));
  const pages = [
    await visit(wild.report, { fragment: `#game=${game}` }),
    await visit(view("wild.json")),
    picked,
  ];
  for (const page of pages)
    assert.match(
      await page.locator(".notice", { hasText: "notes" }).textContent(),
      /Wild's notes .* stop at step 5: ./,
    );
});

test("a bot that is placed last for its time is said to be, and gives the leader no margin", async () => {
  const [first, second] = results.standings;
  const standings = [first, { ...second, mean: first.mean + 5, placed_last: "budget" }];
  const page = await visit(withData(report, { results: { ...results, standings } }));
  assert.equal(await page.locator("h1").textContent(), `${first.name} is the only bot that works`);
  await page.getByLabel("Choose a bot").selectOption(second.name);
  for (const part of [".lead-sentence", "#leaderboard .explanation"])
    assert.match(await page.locator(part).textContent(), /stopped for being over its time budget/);
});
