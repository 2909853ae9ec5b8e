import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { launchFirefox } from "./support/browsers.js";
import { run } from "./support/reports.js";
import { play, readScratch, scratch, view, wbw } from "./support/wbw.js";

const browser = await launchFirefox();
after(() => browser.close());

async function inFirefox(path, use) {
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  await page.setViewport({ width: 1280, height: 800 });
  await page.goto(pathToFileURL(path).href);
  await use(page);
  assert.deepEqual(errors, []);
  await page.close();
}

/** Waits for playback to start, and runs it to the result. */
async function assertPlays(page, log) {
  await page.waitForFunction(() => document.querySelector("[type=range]")?.valueAsNumber > 1);
  await page.select("[aria-label=Speed]", "64");
  await page.waitForSelector(".result-card:not([hidden])");
  const shown = await page.$$eval(".score-row .score", (all) => all.map((it) => it.textContent));
  assert.deepEqual(
    shown.map((text) => Number(text.replace("−", "-"))),
    JSON.parse(readScratch(log)).frames.at(-1).scores,
  );
  const colours = await page.$eval(".viewport canvas", (canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return new Set(new Uint32Array(data.buffer)).size;
  });
  assert.ok(colours > 100, `the stage has ${colours} colours`);
}

test("the replay page plays its game, and one that it opens", () =>
  inFirefox(view(play("log.json", "--seed 3 --steps 100")), async (page) => {
    await assertPlays(page, "log.json");
    const picker = await page.$("[type=file]");
    await picker.uploadFile(play("other.json", "contest contest --seed 4 --steps 100"));
    await page.waitForFunction(() => document.title.startsWith("other.json"));
    await assertPlays(page, "other.json");
  }));

test("the report shows a bot, plays a game, and goes back", () =>
  inFirefox(run("run", "--games 20 --steps 100").report, async (page) => {
    await page.click(".summary .game-link");
    await assertPlays(page, "run/log.json");
    await page.click("[aria-label='Close the game']");
    await page.waitForSelector(".replay", { hidden: true });
    await page.click("#leaderboard [title=Weakling]");
    await page.waitForSelector(".bot-view");
    assert.equal(await page.$eval("h1", (heading) => heading.textContent), "Weakling");
  }));

test("a site that is opened from the disk loads a game", () => {
  mkdirSync(scratch("league/entries"), { recursive: true });
  wbw(..."league league --no-sandbox --games 1 --steps 100".split(" "));
  return inFirefox(scratch("league/site/index.html"), async (page) => {
    await page.click(".summary .game-link");
    await assertPlays(page, "league/rounds/001/log.json");
  });
});
