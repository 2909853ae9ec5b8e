import assert from "node:assert/strict";
import { basename } from "node:path";
import { test } from "node:test";
import { pick, press, scrubTo, shownNames, shownStep, visit } from "./support/pages.js";
import { play, view } from "./support/wbw.js";

const replay = view(play("log.json", "contest Shepherd Champion --seed 3"));
const second = play("second.json", "Weakling Repeller --seed 4");

const isPressed = async (page, name) =>
  (await page.getByRole("button", { name, exact: true }).getAttribute("aria-pressed")) === "true";
const selectedIn = (page) => page.locator(".inspector h2").textContent();

test("the address holds the step, the view, the bot and Follow", async () => {
  const page = await visit(replay);
  await scrubTo(page, 321);
  await press(page, "3D");
  await page.locator(".score-row", { hasText: "Weakling" }).click();
  await press(page, "Follow");
  await page.waitForURL(/#id=\w+&step=321&view=3d&bot=Weakling&follow=bot$/);
  await page.reload();
  assert.deepEqual(
    [await shownStep(page), await isPressed(page, "3D"), await isPressed(page, "Follow")],
    [321, true, true],
  );
  assert.equal(await selectedIn(page), "Weakling");
  await page.evaluate(() => (location.hash = "step=99999"));
  assert.equal(await shownStep(page), 1000);
});

test("an address without a step still counts, and the game plays", async () => {
  const fragment = "#view=3d&bot=Shepherd";
  const page = await visit(replay, { fragment, reducedMotion: "no-preference" });
  await press(page, "Pause");
  assert.deepEqual([await isPressed(page, "3D"), await selectedIn(page)], [true, "Shepherd"]);
});

test("a link into an opened log asks for that log, and never shows another game for it", async () => {
  const first = await visit(replay);
  await pick(first, second);
  await first.getByText("second.json · 2 players").waitFor();
  await scrubTo(first, 300);
  await first.keyboard.press("v");
  await first.keyboard.press("b");
  await first.waitForURL(/step=300&view=3d&bot=/);
  const fragment = new URL(first.url()).hash;

  const page = await visit(replay, { fragment });
  assert.match(await page.locator("main").textContent(), /needs its log.*second\.json/);
  assert.equal(await page.locator(".replay").count(), 0);
  await pick(page, second);
  assert.deepEqual([await shownStep(page), (await shownNames(page)).length], [300, 2]);

  const mistaken = await visit(replay, { fragment });
  await pick(mistaken, play("third.json", "Weakling Repeller --seed 5"));
  assert.equal(await shownStep(mistaken), 0);
  assert.match(await mistaken.getByRole("status").textContent(), /not the game that the link/);
  await scrubTo(mistaken, 5);
  await pick(mistaken, second);
  await mistaken.getByText("second.json · 2 players").waitFor();
  assert.deepEqual(
    [await shownStep(mistaken), await isPressed(mistaken, "3D"), await selectedIn(mistaken)],
    [300, true, await selectedIn(first)],
  );
  assert.equal(await mistaken.getByRole("status").count(), 0);

  const own = await visit(replay, { fragment });
  await own.getByRole("link", { name: "own game" }).click();
  assert.deepEqual([await shownStep(own), (await shownNames(own)).length], [0, 9]);
});

test("a button copies the link to this moment, and says so only for a while", async () => {
  const page = await visit(replay, { permissions: ["clipboard-read", "clipboard-write"] });
  await scrubTo(page, 5);
  await scrubTo(page, 77);
  await press(page, "Copy link");
  await page.getByText("Copied").waitFor();
  assert.match(
    await page.evaluate(() => navigator.clipboard.readText()),
    /^file:.*#id=\w+&step=77$/,
  );
  await page.getByText("Copied").waitFor({ state: "hidden" });
});

test("a link into a replay says so once that has been overwritten", async () => {
  const first = await visit(replay);
  await scrubTo(first, 300);
  await first.waitForURL(/step=300/);
  const fragment = new URL(first.url()).hash;
  assert.equal(await (await visit(replay, { fragment })).getByRole("status").count(), 0);
  const overwritten = await visit(view(second), { fragment });
  assert.match(await overwritten.getByRole("status").textContent(), /made for another game/);
});

test("a link's place outlasts a wrong log and a reload, and so does the place in that log", async () => {
  const wrong = play("wrong.json", "Weakling Repeller --seed 5");
  const choose = async (page, path) => {
    await pick(page, path);
    await page.getByText(`${basename(path)} · 2 players`).waitFor();
  };
  const first = await visit(replay);
  await choose(first, second);
  await scrubTo(first, 300);
  await first.waitForURL(/step=300/);
  for (const logs of [[second], [wrong, second]]) {
    const page = await visit(replay, { fragment: new URL(first.url()).hash });
    await choose(page, wrong);
    await scrubTo(page, 5);
    await page.waitForURL(/step=5/);
    await page.reload();
    for (const log of logs) {
      await choose(page, log);
      assert.equal(await shownStep(page), log === second ? 300 : 5);
    }
    await choose(page, wrong);
    assert.equal(await page.getByRole("status").count(), 0);
  }
});
