import assert from "node:assert/strict";
import { test } from "node:test";
import { jsonLog } from "./support/logs.js";
import {
  brightness,
  canvasPixels,
  canvasTexts,
  overflowsSideways,
  PHONE,
  press,
  scrubTo,
  visit,
} from "./support/pages.js";
import { play, readScratch, view, writeScratch } from "./support/wbw.js";

const HUDDLE = ["AngryPenguin", "BackAndForth", "KeepAway", "LuckyLoser", "Repeller", "Weakling"];
const standingAt = (x) => ({
  positions: [...HUDDLE.map(() => [x + 2, 0]), [x + 8000, 0]],
  balloon: [x, 0, 5],
});
const huddle = view(
  writeScratch(
    "huddle.json",
    jsonLog(
      [...HUDDLE, "Far"],
      [...Array(20).fill(standingAt(0)), ...Array(20).fill(standingAt(500))],
    ),
  ),
);

const labelOf = async (page, name) =>
  (await canvasTexts(page)).find(({ text }) => text.startsWith(name));
const isInSight = async (page, name) => (await labelOf(page, name)).text === name;

async function drag(page, dx) {
  await page.mouse.move(300, 400);
  await page.mouse.down();
  await page.mouse.move(300 + dx, 400, { steps: 3 });
  await page.mouse.up();
}

for (const [screen, options] of Object.entries({ desktop: {}, phone: PHONE })) {
  for (const angle of ["top-down", "3d"]) {
    test(`six bots in one spot keep readable labels: ${screen}, ${angle}`, async () => {
      const page = await visit(huddle, { fragment: `#step=0&view=${angle}`, ...options });
      const labels = (await canvasTexts(page)).filter(({ text }) => HUDDLE.includes(text));
      assert.equal(labels.length, HUDDLE.length);
      const collides = (a, b) =>
        a !== b && Math.abs(a.y - b.y) < 20 && a.x < b.x + b.width && b.x < a.x + a.width;
      assert.deepEqual(
        labels.filter((a) => labels.some((b) => collides(a, b))),
        [],
      );
    });
  }
}

test("a far player is an arrow at the edge, which can be selected and followed", async () => {
  const page = await visit(huddle);
  const label = await labelOf(page, "Far");
  assert.equal(label.text, "Far · 8,000");
  assert.ok(label.x > 0.8 * (await page.locator("canvas").boundingBox()).width);
  await page.locator("canvas").click({ position: label });
  await press(page, "Follow");
  assert.deepEqual(
    [await isInSight(page, "Far"), await isInSight(page, "Weakling")],
    [true, false],
  );
});

test("the camera follows the balloon until it is panned", async () => {
  const page = await visit(huddle);
  await scrubTo(page, 39);
  const before = await labelOf(page, "AngryPenguin");
  assert.equal(before.text, "AngryPenguin");
  await drag(page, 90);
  assert.ok(Math.abs((await labelOf(page, "AngryPenguin")).x - before.x - 90) < 1);
  await scrubTo(page, 0);
  assert.equal(await isInSight(page, "AngryPenguin"), false);
  await press(page, "Follow the balloon");
  assert.equal(await isInSight(page, "AngryPenguin"), true);
});

test("the wheel zooms out far enough to show the far player", async () => {
  const page = await visit(huddle);
  await page.locator("canvas").hover();
  await page.mouse.wheel(0, 3200);
  await page.waitForFunction(() => window.canvasTexts.some(({ text }) => text === "Far"));
});

test("each camera control, a selection and the theme change the picture", async () => {
  const page = await visit(huddle);
  const changes = [
    ...["Zoom in", "3D", "Switch between light and dark"].map((name) => () => press(page, name)),
    ...["+", "q", "w", "b", "v"].map((key) => () => page.keyboard.press(key)),
    () => page.keyboard.press("v").then(() => drag(page, 60)),
  ];
  const pictures = new Set([await canvasPixels(page)]);
  for (const change of changes) {
    await change();
    pictures.add(await canvasPixels(page));
  }
  assert.equal(pictures.size, changes.length + 1);
});

test("the stage shows the height, a hit, and the points of a splash", async () => {
  const low = { balloon: [-3, 0, 7.5], actions: [{}, {}] };
  const stage = (action) => {
    const frames = [
      low,
      { ...low, actions: [action, {}] },
      { scores: [3, -4], splash: { player: 1, credit: 0, odds: [0.5, 0.5] } },
    ];
    return visit(view(writeScratch("hit.json", jsonLog(["A", "B"], frames))), {
      fragment: "#step=1",
    });
  };
  const idle = await canvasPixels(await stage({}));
  assert.ok(
    (await canvasPixels(await stage({ hit: [0, 0, 9], discarded: "too_strong" }))) === idle,
  );
  const page = await stage({ hit: [0, 0, 1] });
  assert.ok((await canvasPixels(page)) !== idle);
  const figures = async () =>
    (await canvasTexts(page)).map(({ text }) => text).filter((text) => /^[−+]|\./.test(text));
  assert.deepEqual(await figures(), ["7.5"]);
  await scrubTo(page, 2);
  assert.deepEqual(await figures(), ["30.0", "+3", "−4"]);
});

test("the page follows the system's theme", async () => {
  const page = await visit(huddle, { colorScheme: "dark" });
  assert.ok((await brightness(page)) < 50);
  await page.emulateMedia({ colorScheme: "light" });
  assert.ok((await brightness(page)) > 200);
});

test("forty bots fit a phone, and each has its own colour", async () => {
  const page = await visit(
    view(play("forty.json", `${"Weakling ".repeat(40)}--seed 1 --steps 100`)),
    { fragment: "#step=90&bot=Weakling_40", ...PHONE },
  );
  const marks = await page
    .locator(".score-row .badge-icon path")
    .evaluateAll((paths) => paths.map((path) => getComputedStyle(path).fill));
  assert.equal(new Set(marks).size, 40);
  assert.ok(await labelOf(page, "Weakling_40"));
  assert.equal(await overflowsSideways(page), false);
});

test("in a crowd on a phone, each drop's points are on the label of the bot that got them", async () => {
  const log = play("crowd.json", "contest contest contest contest Champion Shepherd --seed 3");
  const { players, frames } = JSON.parse(readScratch("crowd.json"));
  const page = await visit(view(log), PHONE);
  const drops = [...frames.entries()].filter(([, { splash }]) => splash);
  assert.equal(drops.length, 85);
  for (const [step, { splash }] of drops) {
    await page.evaluate((at) => (location.hash = `step=${at}`), step);
    const texts = await canvasTexts(page);
    for (const [points, player] of [
      ["−4", splash.player],
      ["+3", splash.credit],
    ]) {
      if (player === undefined) continue;
      const chip = texts.find(({ text }) => text === points);
      const label = texts.find(({ text }) => text.split(" · ")[0] === players[player].name);
      const gap = chip?.x - label?.x - label?.width;
      assert.ok(chip?.y === label?.y && gap > 0 && gap < 70, `${points} at step ${step}`);
    }
  }
});
