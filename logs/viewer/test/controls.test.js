import assert from "node:assert/strict";
import { test } from "node:test";
import { jsonLog } from "./support/logs.js";
import { numberIn, press, scrubTo, shownScores, shownStep, visit } from "./support/pages.js";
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

test("the address holds the step, the view and the bot", async () => {
  const page = await visit(replay);
  await scrubTo(page, 321);
  await press(page, "3D");
  await page.locator(".score-row", { hasText: "Weakling" }).click();
  await page.waitForURL(/#step=321&view=3d&bot=Weakling$/);
  await page.reload();
  assert.equal(await shownStep(page), 321);
  assert.equal(await page.getByRole("button", { name: "3D" }).getAttribute("aria-pressed"), "true");
  assert.equal(await page.locator(".inspector h2").textContent(), "Weakling");
  await page.evaluate(() => (location.hash = "step=99999"));
  await waitForStepPast(page, 999);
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

test("a selected bot's discarded actions are found and explained", async () => {
  const discards = [
    [
      { hit: [0, 0, 1], discarded: "too_high" },
      /step 1hit \(0.00, 0.00, 1.00\)Too high: the balloon was at 30.000/,
    ],
    [{ hit: [0, 0, 1], discarded: "out_of_reach" }, /Out of reach: the balloon was 5.000 away/],
    [
      { hit: [0, 3, 4], discarded: "too_strong" },
      /Too strong: a force of 5.000 is over its strength of 2/,
    ],
    [{ move: [-6, 8], discarded: "too_fast" }, /Too fast: a move of 10.000 is over its speed of 3/],
    [{ move: [null, 1], discarded: "not_finite" }, /move \(not finite, 1.00\)Not finite/],
  ];
  const steps = [{ move: [1, 0] }, ...discards.map(([action]) => action)].map((action) => ({
    actions: [action],
    balloon: [0, 0, action.discarded ? 9 : 30],
  }));
  const page = await visit(view(writeScratch("discards.json", jsonLog(["A"], [{}, ...steps]))), {
    fragment: "#step=1&bot=A",
  });
  assert.equal(await page.locator(".deed").textContent(), "Action at its step 0move (1.00, 0.00)");
  for (const [, explanation] of [...discards, discards[0]]) {
    await press(page, "Next discarded action");
    assert.match(await page.locator(".deed").textContent(), explanation);
  }
  await page.keyboard.press("Escape");
  assert.ok(await page.locator(".inspector").isHidden());
});
