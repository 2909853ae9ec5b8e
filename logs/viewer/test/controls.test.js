import assert from "node:assert/strict";
import { test } from "node:test";
import { jsonLog } from "./support/logs.js";
import {
  boxesOf,
  brightness,
  canvasPixels,
  numberIn,
  rankingIn,
  press,
  shownScores,
  shownStep,
  visit,
} from "./support/pages.js";
import { play, readScratch, view, writeScratch } from "./support/wbw.js";

const replay = view(play("log.json", "--seed 3"));
const { players, frames } = JSON.parse(readScratch("log.json"));
const drops = frames.flatMap((frame, step) => (frame.splash ? [step] : []));

const waitForStepPast = (page, step) =>
  page.waitForFunction(
    (least) => document.querySelector("[type=range]").valueAsNumber > least,
    step,
  );

test("buttons step and jump between drops", async () => {
  const page = await visit(replay);
  const moves = [
    ["Step back", 0],
    ["Step forward", 1],
    ["Next drop", drops[0]],
    ["Next drop", drops[1]],
    ["Step forward", drops[1] + 1],
    ["Previous drop", drops[1]],
    ["Previous drop", drops[0]],
    ["Step back", drops[0] - 1],
  ];
  for (const [name, step] of moves) {
    await press(page, name);
    assert.deepEqual(
      [await shownStep(page), await shownScores(page)],
      [step, frames[step].scores],
      name,
    );
  }
});

test("keys do the same, also while the scrubber has the focus", async () => {
  const page = await visit(replay);
  await page.getByRole("slider").focus();
  const moves = {
    n: drops[0],
    End: 1000,
    ArrowLeft: 999,
    Home: 0,
    ArrowRight: 1,
    "Shift+ArrowRight": 11,
    p: drops.findLast((step) => step < 11),
  };
  for (const [key, step] of Object.entries(moves)) {
    await page.keyboard.press(key);
    assert.equal(await shownStep(page), step, key);
  }
  await page.keyboard.press("?");
  assert.ok(await page.getByRole("dialog").isVisible());
  await page.keyboard.press("Escape");
  assert.ok(await page.getByRole("dialog").isHidden());
});

test("it plays by itself, pauses, and goes on", async () => {
  const page = await visit(replay, { reducedMotion: "no-preference" });
  await waitForStepPast(page, 1);
  await press(page, "3D");
  await page.keyboard.press("Space");
  const paused = await shownStep(page);
  await page.waitForTimeout(400);
  assert.equal(await shownStep(page), paused);
  await press(page, "Play");
  await waitForStepPast(page, paused);
});

test("playback at top speed stops at the end, and starts over from there", async () => {
  const page = await visit(replay, {
    fragment: "#step=700&view=3d&bot=Shepherd",
    reducedMotion: "no-preference",
  });
  await page.getByLabel("Speed").selectOption("16");
  await page.keyboard.press(">");
  assert.equal(await page.getByLabel("Speed").inputValue(), "64");
  await press(page, "Play");
  await page.getByRole("button", { name: "Play", exact: true }).waitFor();
  assert.deepEqual([await shownStep(page), await shownScores(page)], [1000, frames[1000].scores]);
  await page.getByLabel("Speed").selectOption("0.25");
  await press(page, "Play");
  assert.ok((await shownStep(page)) < 700);
});

test("the scrubber has a tick for each drop, and a click on the chart seeks", async () => {
  const page = await visit(replay);
  const ticks = [...(await page.locator(".drops").getAttribute("d")).matchAll(/M([\d.]+)/g)];
  assert.deepEqual(
    ticks.map((tick) => Math.round(10 * tick[1])),
    drops,
  );
  assert.equal(await page.locator(".score-chart .series").count(), players.length);
  const { x, y, width } = await page.locator(".score-chart").boundingBox();
  await page.mouse.click(x + 0.75 * width, y + 5);
  assert.ok(Math.abs((await shownStep(page)) - 750) <= 2);
});

test("a drop shows each player's odds, and the last hitter is marked", async () => {
  const step = drops[20];
  const page = await visit(replay, { fragment: `#step=${step}` });
  const { splash, last_hitter } = frames[step];
  for (const [player, { name }] of players.entries()) {
    const shown = numberIn(
      await page.locator(".odds li", { hasText: name }).locator(".chance").textContent(),
    );
    assert.ok(Math.abs(shown - 100 * splash.odds[player]) < 0.06, name);
  }
  assert.deepEqual(await page.locator(".outcome .name-tag").allTextContents(), [
    players[splash.player].name,
    players[splash.credit].name,
  ]);
  assert.equal(
    await page.locator(".score-row", { hasText: "last hit" }).locator(".name-tag").textContent(),
    players[last_hitter].name,
  );
});

test("the scoreboard stands in order of score", async () => {
  const page = await visit(replay, { fragment: "#step=1000" });
  const tops = await page
    .locator(".score-row")
    .evaluateAll((rows) => rows.map((row) => row.getBoundingClientRect().top));
  const { scores } = frames[1000];
  assert.deepEqual(
    [...scores.keys()].sort((a, b) => tops[a] - tops[b]).map((player) => scores[player]),
    scores.toSorted((a, b) => b - a),
  );
});

test("the stage has the leading scores, and the selected bot's", async () => {
  const { scores } = frames[500];
  const ranked = players
    .map(({ name }, player) => [name, scores[player]])
    .sort((a, b) => b[1] - a[1]);
  const page = await visit(replay, { fragment: "#step=500" });
  assert.deepEqual(await rankingIn(page, ".leaders"), ranked.slice(0, 3));
  await page.locator(".score-row", { hasText: ranked.at(-1)[0] }).click();
  assert.deepEqual(await rankingIn(page, ".leaders"), [...ranked.slice(0, 2), ranked.at(-1)]);
});

test("the chart's lines are named, in their final order and clear of each other", async () => {
  const page = await visit(replay);
  const labels = page.locator(".line-labels .name-tag");
  await labels.first().waitFor();
  const final = (name) => frames[1000].scores[players.findIndex((player) => player.name === name)];
  assert.deepEqual(
    (await labels.allTextContents()).map(final),
    frames[1000].scores.toSorted((a, b) => b - a),
  );
  const boxes = await boxesOf(labels);
  assert.ok(boxes.slice(1).every(({ top }, index) => top >= boxes[index].bottom - 0.1));
});

test("the end shows the result, which can be hidden, and offers the game again", async () => {
  const log = jsonLog(["A", "B", "C"], [{}, {}, { scores: [-4, 3, 0] }]);
  const page = await visit(view(writeScratch("won.json", log)), { fragment: "#step=1" });
  const result = page.getByRole("region", { name: "Result" });
  assert.ok(await result.isHidden());
  await press(page, "Play");
  assert.match(await result.textContent(), /^B winsby 3 points/);
  await press(page, "Hide the result");
  assert.ok(await result.isHidden());
  await press(page, "Step back");
  await page.getByLabel("Speed").selectOption("0.25");
  await press(page, "Step forward");
  await press(page, "Watch again");
  assert.ok((await shownStep(page)) < 2);
});

test("a shared win is not given to one bot", async () => {
  const log = jsonLog(["A", "B", "C"], [{}, { scores: [3, 3, -8] }]);
  const page = await visit(view(writeScratch("tied.json", log)), { fragment: "#step=1" });
  assert.match(
    await page.locator(".result-card").textContent(),
    /^A and B share the winby 11 points/,
  );
});

test("Space plays after any button of the page has been clicked", async () => {
  const page = await visit(replay);
  let pickers = 0;
  page.on("filechooser", () => pickers++);
  for (const name of ["Open a log", "Switch between light and dark"]) {
    await press(page, name);
    await page.keyboard.press("Space");
    await press(page, "Pause");
  }
  assert.equal(pickers, 1);
});

test("the chosen theme survives a reload", async () => {
  const page = await visit(replay, { colorScheme: "light" });
  await press(page, "Switch between light and dark");
  const dark = await canvasPixels(page);
  await page.reload();
  assert.ok((await brightness(page)) < 50);
  assert.ok((await canvasPixels(page)) === dark);
});
