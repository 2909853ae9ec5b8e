/** The report on small screens and on paper. */
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  boxesOf,
  hardToRead,
  isOnScreen,
  nextPicture,
  PHONE,
  SIDEWAYS_PHONE,
  visit,
} from "./support/pages.js";
import { run } from "./support/reports.js";

const { report } = run("default", "--games 200");
const forty = run("forty", `${"Repeller ".repeat(40)}--games 10 --steps 100`).report;

for (const [medium, options] of Object.entries({
  "a phone": PHONE,
  paper: { viewport: { width: 700, height: 1000 } },
})) {
  test(`on ${medium} no figure is hidden`, async () => {
    const page = await visit(forty, options);
    if (medium === "paper") await page.emulateMedia({ media: "print" });
    // On a phone the matrix scrolls sideways in its frame.
    const cells = page.locator(medium === "paper" ? "td" : ".table-frame:not(.matrix) td");
    const hidden = await cells.evaluateAll(
      (all) =>
        all.filter((cell) => {
          const { width, right } = cell.getBoundingClientRect();
          return width === 0 || right > innerWidth;
        }).length,
    );
    assert.deepEqual([hidden, (await cells.count()) > 700], [0, true]);
    const label = (cell) => getComputedStyle(cell, "::before").content;
    assert.match(await page.locator("#leaderboard td.detail").last().evaluate(label), /Faults/);
  });
}

for (const [screen, options] of Object.entries({ desktop: {}, phone: PHONE })) {
  test(`with forty bots, headings stay in view on a ${screen}`, async () => {
    const page = await visit(forty, options);
    for (const section of ["#leaderboard", "#scores", "#points", "#head-to-head"]) {
      const row = page.locator(`${section} tbody tr`).nth(36);
      await row.evaluate((it) => it.lastChild.scrollIntoView({ block: "end" }));
      assert.ok(await isOnScreen(page.locator(`${section} thead .bot`)), section);
      assert.ok(await isOnScreen(row.locator(".bot")), section);
    }
  });
}

test("on a phone, head to head keeps its column names as the page scrolls", async () => {
  for (const path of [report, forty]) {
    for (const options of [PHONE, SIDEWAYS_PHONE]) {
      const page = await visit(path, options);
      await page
        .locator(".matrix")
        .evaluate((it) => scrollBy(0, it.getBoundingClientRect().top + 120));
      await nextPicture(page);
      assert.ok(await isOnScreen(page.locator(".matrix thead .name-tag").first()));
    }
  }
});

test("however narrow the phone, an axis has its zero and no labels that touch", async () => {
  const page = await visit(report, PHONE);
  for (let width = 320; width <= 440; width += 10) {
    await page.setViewportSize({ width, height: 720 });
    for (const section of ["#leaderboard", "#scores", "#points"]) {
      const labels = page.locator(`${section} .axis span:visible`);
      assert.ok((await labels.allTextContents()).includes("0"));
      const boxes = await boxesOf(labels);
      for (const [index, box] of boxes.slice(1).entries())
        assert.ok(box.left >= boxes[index].right + 3, `${section} at ${width}`);
    }
  }
});

test("on a phone no built-in bot's name is cut, and no text is tiny", async () => {
  const page = await visit(report, { fragment: "#bot=AngryPenguin", ...PHONE });
  assert.deepEqual(await hardToRead(page), []);
});
