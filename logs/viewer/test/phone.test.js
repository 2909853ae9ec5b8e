/** Touches go through the browser's own input, so it decides what scrolls, as on a phone. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { jsonLog } from "./support/logs.js";
import {
  boxesOf,
  canvasPixels,
  hardToRead,
  isOnScreen,
  nextPicture,
  PHONE,
  shownStep,
  SIDEWAYS_PHONE,
  visit,
} from "./support/pages.js";
import { run } from "./support/reports.js";
import { play, view, writeScratch } from "./support/wbw.js";

const PAGES = {
  "the replay page": [view(play("log.json", "--seed 3")), "#step=500"],
  "a report's replay": [run("run", "--games 2").report, "#game=0&step=500"],
};

/** Puts fingers down around the middle of something, and moves each by its `[dx, dy]`. */
async function swipe(page, selector, ...moves) {
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  const session = await page.context().newCDPSession(page);
  const fingers = (share) =>
    moves.map(([dx, dy], id) => ({
      id,
      x: x + width * 0.4 + 30 * id + share * dx,
      y: y + height / 2 + share * dy,
    }));
  const send = (type, touchPoints) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints });
  await send("touchStart", fingers(0));
  // It rests at the end, so that nothing is flung.
  for (const share of [0.2, 0.4, 0.6, 0.8, 1, 1, 1]) {
    await send("touchMove", fingers(share));
    await nextPicture(page);
  }
  await send("touchEnd", []);
}

const isFollowing = async (page) =>
  (await page.getByLabel("Follow the balloon").getAttribute("aria-pressed")) === "true";

for (const [name, [path, fragment]] of Object.entries(PAGES)) {
  for (const part of [".timeline", ".viewport"]) {
    test(`a swipe up over ${part} only scrolls ${name}`, async () => {
      const page = await visit(path, { fragment, ...PHONE });
      const [before] = await boxesOf(page.locator(part));
      const picture = await canvasPixels(page);
      await swipe(page, part, [25, -120]);
      const [after] = await boxesOf(page.locator(part));
      assert.ok(after.top < before.top - 50);
      assert.deepEqual([await shownStep(page), await isFollowing(page)], [500, true]);
      assert.ok((await canvasPixels(page)) === picture);
    });
  }

  test(`${name} cuts no built-in bot's name, and has no tiny text`, async () => {
    const page = await visit(path, { fragment: `${fragment}&bot=AngryPenguin`, ...PHONE });
    await nextPicture(page);
    assert.deepEqual(await hardToRead(page), []);
  });

  test(`the first screen of ${name} has scores, the stage and the timeline`, async () => {
    const page = await visit(path, { fragment, ...PHONE });
    const boxes = await boxesOf(page.locator(".leaders strong, .viewport, .timeline"));
    assert.equal(boxes.length, 5);
    assert.ok(boxes.every(({ top, bottom }) => top >= 0 && bottom > top && bottom <= 720));
  });

  test(`held sideways, the first screen of ${name} has the stage and all its controls`, async () => {
    for (const width of [568, 720, 844]) {
      const { height } = SIDEWAYS_PHONE.viewport;
      const page = await visit(path, { fragment, ...PHONE, viewport: { width, height } });
      assert.ok(await isOnScreen(page.getByRole("button", { name: "Play", exact: true })), width);
      for (const box of await boxesOf(page.locator(".viewport, .timeline, .controls button")))
        assert.ok(box.bottom <= height && box.right <= width, width);
    }
  });
}

test("a tap or a sideways swipe seeks, a pinch zooms, and a sideways swipe pans", async () => {
  const [path, fragment] = PAGES["the replay page"];
  const page = await visit(path, { fragment, ...PHONE });
  const { width } = await page.locator(".timeline").boundingBox();
  await page.locator(".timeline").tap({ position: { x: width / 4, y: 40 } });
  assert.ok(Math.abs((await shownStep(page)) - 250) <= 5);
  await swipe(page, ".timeline", [0.4 * width, 10]);
  assert.ok(Math.abs((await shownStep(page)) - 800) <= 5);

  const picture = await canvasPixels(page);
  await swipe(page, ".viewport", [-60, 0], [60, 0]);
  assert.ok((await canvasPixels(page)) !== picture && (await isFollowing(page)));
  await swipe(page, ".viewport", [100, 20]);
  assert.equal(await isFollowing(page), false);
});

test("notes that are cut on the stage say so, and the bot's panel has them all", async () => {
  const notes = (length) => ({
    marks: Array.from({ length }, (_, note) => ({ player: 0, note: `note ${note % 10}` })),
  });
  const log = writeScratch("notes.json", jsonLog(["A"], [{}, notes(2), notes(2), notes(12), {}]));
  const path = view(log);
  const pictures = [];
  for (const step of [1, 2, 3]) {
    const page = await visit(path, { fragment: `#step=${step}&bot=A`, ...PHONE });
    const style = "canvas { visibility: hidden; }";
    pictures.push(await page.locator(".caption li").nth(1).screenshot({ style }));
  }
  const [two, twoAgain, twelve] = pictures;
  assert.deepEqual([two.equals(twoAgain), two.equals(twelve)], [true, false]);
  const page = await visit(path, { fragment: "#step=3&bot=A", ...PHONE });
  const hidden = (list) => list.scrollHeight - list.clientHeight;
  assert.equal(await page.locator(".inspector .notes").evaluate(hidden), 0);
});
