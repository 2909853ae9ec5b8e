/** From a report to its games. */
import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { test } from "node:test";
import { scoresIn } from "./support/logs.js";
import {
  isOnScreen,
  numberIn,
  press,
  scrubTo,
  shownScores,
  shownStep,
  visit,
} from "./support/pages.js";
import { run, withData } from "./support/reports.js";
import { readScratch, scratch, watch, writeScratch } from "./support/wbw.js";

const { report, results } = run("contest", "contest --games 200");

writeScratch(
  "quitter.js",
  `console.log('{"name":"Quitter","speed":1,"strength":1,"luck":1}');
  let turns = 0;
  require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
    if (JSON.parse(line).type !== "turn") return;
    if (turns++ === 7) throw new RangeError("too wet");
    console.log("{}");
  });`,
);
const faulty = run("faulty", "Weakling quitter.js --games 6 --steps 20");

test("the first game opens over the report, with an address, and closes to the same place", async () => {
  const page = await visit(report);
  assert.equal(await page.locator(".replay").count(), 0);
  await page.getByText("Watch the first game").click();
  await scrubTo(page, 600);
  await page.keyboard.press("ArrowRight");
  await page.waitForURL(/#run=\w+&game=0&id=\w+&step=601$/);
  assert.deepEqual(
    await shownScores(page),
    scoresIn(readScratch("contest/log.out").split("\n")[601]),
  );
  await page.keyboard.press("Escape");
  await page.waitForURL(/report.html$/);
  await page.goForward();
  assert.equal(await shownStep(page), 601);
  await page.goBack();
  assert.ok(await isOnScreen(page.locator("h1")));
});

test("a game that was opened by its address closes to its bot's view", async () => {
  const page = await visit(report, { fragment: "#game=0&step=256&bot=Weakling" });
  assert.equal(await shownStep(page), 256);
  await press(page, "Close the game");
  await page.waitForURL(/#bot=Weakling$/);
  assert.ok(await isOnScreen(page.locator("h1", { hasText: "Weakling" })));
});

test("a game that the page lacks gives the command that opens it", async () => {
  const { name, best } = results.standings[0];
  const page = await visit(withData(report, { [`game-${best.game}`]: null }), {
    fragment: `#bot=${name}`,
  });
  await page.getByRole("link", { name: /^Best:/ }).click();
  const command = await page.locator(".game-dialog .command code").textContent();
  const replay = await visit(watch(command, "contest"), { fragment: `#step=1000&bot=${name}` });
  assert.equal(numberIn(await replay.locator(".standing strong").textContent()), best.score);
  assert.match(await replay.locator(".action-box").textContent(), /at its step 999/);
});

test("that command opens the stored game, though the bot has been edited or deleted", async () => {
  const write = (action) =>
    writeScratch(
      "edited.js",
      `wbw.serve(class Edited extends wbw.Player {
        static stats = { speed: 3, strength: 2, luck: 5 };
        act(view) { return ${action}; }
      });`,
    );
  write("view.chase(0)");
  const edited = run("edited", "Weakling edited.js --games 20 --steps 300");
  const { worst } = edited.results.standings.find(({ name }) => name === "Edited");
  const page = await visit(withData(edited.report, { [`game-${worst.game}`]: null }), {
    fragment: "#bot=Edited",
  });
  await page.getByRole("link", { name: /^Worst:/ }).click();
  const command = await page.locator(".game-dialog .command code").textContent();
  for (const change of [() => write("view.flee()"), () => rmSync(scratch("edited.js"))]) {
    change();
    const replay = await visit(watch(command, "edited"), { fragment: "#step=300&bot=Edited" });
    assert.equal(numberIn(await replay.locator(".standing strong").textContent()), worst.score);
  }
  assert.match(await page.locator(".game-dialog").textContent(), /as it was scored/);
});

test("only a game that the run has played gets a command", async () => {
  const shard = run("shard", "contest --games 200 --steps 10 --shard 2/2").report;
  for (const [path, game, isPlayed] of [
    [report, 199, true],
    [report, 200, false],
    [report, 99999, false],
    [shard, 99, false],
    [shard, 199, true],
  ]) {
    const page = await visit(withData(path, { [`game-${game}`]: null }), {
      fragment: `#game=${game}`,
    });
    const text = await page.locator(".game-dialog").textContent();
    assert.deepEqual(
      [text.includes("--game"), text.includes("has not played")],
      [isPlayed, !isPlayed],
    );
  }
});

test("a long game is cut, says so, and names no winner", async () => {
  const page = await visit(run("long", "contest --games 1 --steps 100000").report, {
    fragment: "#game=0&step=100000",
  });
  assert.match(
    await page.locator(".cut").textContent(),
    /cut after step [\d,]+ of 100,000.*--game 0/,
  );
  assert.match(await page.locator(".result-card").textContent(), /^The replay ends here/);
});

test("a fault is named at the top, shows its traceback once, and is watched at its step", async () => {
  const page = await visit(faulty.report);
  assert.equal(
    await page.locator(".faulted").textContent(),
    "1 bot faulted: Quitter in 6 of 6 games.",
  );
  const card = await page.locator("#faults .fault").textContent();
  assert.equal(card.match(/status 1/g).length, 1);
  assert.equal(card.match(/RangeError: too wet\n/g).length, 1);
  assert.match(await page.locator("#reproduce").textContent(), /SHA-256 [\da-f]{64}/);
  await page.locator("#faults .game-link").first().click();
  assert.equal(await shownStep(page), 8);
  assert.match(await page.locator(".action-box").textContent(), /^Fault at its step 7: crash/);
});

test("each bot's best and worst games are a click away, and end on those scores", async () => {
  const page = await visit(report);
  for (const { name, best, worst } of [results.standings[0], results.standings.at(-1)]) {
    for (const [index, { game, score }] of [worst, best].entries()) {
      await page.locator("#scores tr", { hasText: name }).locator(".game-link").nth(index).click();
      assert.equal(await page.locator(".game-dialog > header h2").textContent(), `Game ${game}`);
      await page.keyboard.press("End");
      assert.equal(await page.locator(".inspector h2").textContent(), name);
      assert.equal(numberIn(await page.locator(".standing strong").textContent()), score);
      await press(page, "Close the game");
      await page.waitForURL(/report.html$/);
    }
  }
});

test("one Esc leaves a game in which a bot is selected", async () => {
  const page = await visit(report);
  await page.locator("#scores .game-link").first().click();
  await page.locator(".inspector h2").waitFor();
  await page.keyboard.press("Escape");
  await page.waitForURL(/report.html$/);
  assert.ok(await page.locator(".game-dialog").isHidden());
});

test("a link into a report says so once that has been overwritten", async () => {
  const first = await visit(report, { fragment: "#game=0" });
  await scrubTo(first, 10);
  await first.waitForURL(/step=10/);
  const fragment = new URL(first.url()).hash;
  for (const path of [faulty.report, withData(faulty.report, { "game-0": null })]) {
    const page = await visit(path, { fragment });
    assert.match(await page.locator(".game-dialog").textContent(), /made for another game/);
  }
});

test("a button's own address knows its run, whether or not the page holds the game", async () => {
  const first = await visit(faulty.report);
  const fragment = await first
    .getByRole("link", { name: "Watch the first game" })
    .getAttribute("href");
  await (await visit(faulty.report, { fragment })).locator(".replay").waitFor();
  for (const path of [report, withData(report, { "game-0": null })]) {
    const page = await visit(path, { fragment });
    assert.match(await page.locator(".game-dialog").textContent(), /made for another game/);
    assert.equal(await page.locator(".game-dialog :is(.replay, .command)").count(), 0);
  }
});

test("among forty bots, each has a game", async () => {
  const page = await visit(run("forty", `${"Weakling Repeller ".repeat(20)}--games 200`).report);
  const rows = page.locator("#scores tbody tr");
  assert.equal(await rows.filter({ has: page.getByTitle(/^Watch game/) }).count(), 40);
});

test("every bot has a game in a full report, and each listed fault in one with room", async () => {
  const full = await visit(run("full", "contest contest Shepherd Champion --games 100").report);
  const rows = full.locator("#scores tbody tr");
  assert.equal(await rows.filter({ has: full.getByTitle(/^Watch game/) }).count(), 16);
  assert.ok((await rows.getByTitle(/^Get the command/).count()) > 0);
  const roomy = await visit(faulty.report);
  assert.equal(await roomy.getByTitle(/^Get the command/).count(), 0);
});
