/** Users' text, on both pages. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { jsonLog } from "./support/logs.js";
import { canvasTexts, MARKUP, overflowsSideways, PHONE, visit } from "./support/pages.js";
import { run, tableIn, withData } from "./support/reports.js";
import { view, writeScratch } from "./support/wbw.js";

const { report, results } = run("run", "contest Shepherd Champion --games 3 --steps 50");

function renamed(names, changes = {}) {
  let json = JSON.stringify(results);
  names.forEach((name, place) => {
    json = json.replaceAll(`"${results.standings[place].name}"`, () => JSON.stringify(name));
  });
  return withData(report, { results: { ...JSON.parse(json), ...changes } });
}

/** The letters of each name that are not clipped or hidden under an ellipsis. */
function legibleNames(tags) {
  return tags.map((tag) =>
    [...tag.querySelectorAll("bdi span")]
      .flatMap((part) => {
        const box = part.getBoundingClientRect();
        const range = new Range();
        return [...part.textContent].filter((_, at) => {
          range.setStart(part.firstChild, at);
          range.setEnd(part.firstChild, at + 1);
          const { right, bottom } = range.getBoundingClientRect();
          return right <= box.right + 2 && bottom <= box.bottom + 2;
        });
      })
      .join(""),
  );
}

const TWINS = ["v1", "v2", "v3_of_December_the_24th", "v4_of_December_the_24th"].map(
  (end) => `TheVeryLongAndWindingLobber_${end}`,
);

test("long names are cut where they are alike, on both pages", async () => {
  const replay = await visit(view(writeScratch("twins.json", jsonLog(TWINS, [{}]))), PHONE);
  const page = await visit(renamed(TWINS), PHONE);
  const lists = [
    ...[".score-row", ".line-labels"].map((part) => replay.locator(`${part} .name-tag`)),
    ...["#leaderboard", ".matrix thead", ".matrix tbody"].map((part) =>
      page.locator(`${part} .name-tag`),
    ),
  ];
  await lists[1].first().waitFor();
  const labels = (await canvasTexts(replay))
    .map(({ text }) => text)
    .filter((text) => /^The/.test(text));
  for (const names of [
    labels,
    ...(await Promise.all(lists.map((it) => it.evaluateAll(legibleNames)))),
  ]) {
    const versions = names.slice(0, 4).map((name) => name.match(/^T.*v(\d)/)?.[1]);
    assert.deepEqual(versions.sort(), ["1", "2", "3", "4"], names.join());
  }
  assert.deepEqual(
    [await overflowsSideways(replay), await overflowsSideways(page)],
    [false, false],
  );
});

test("nine bots have nine colours in a report", async () => {
  const page = await visit(report);
  const colours = await page
    .locator("#leaderboard .badge-icon path")
    .evaluateAll((paths) => paths.map((path) => getComputedStyle(path).fill));
  assert.equal(new Set(colours).size, 9);
});

test("markup in a report's names and warnings stays text", async () => {
  const page = await visit(renamed([MARKUP], { warnings: [MARKUP] }));
  assert.equal((await tableIn(page, "leaderboard"))[0][1], MARKUP);
  assert.equal(await page.locator(".opening .notice").textContent(), `Warning: ${MARKUP}.`);
  await page.locator("#leaderboard .bot-link").first().click();
  assert.equal(await page.locator("h1").textContent(), MARKUP);
  assert.equal(await page.locator("img").count(), 0);
});

test("control and direction characters are spelled out wherever they appear", async () => {
  const text = "a\u202eb\u001b\u2066";
  const frame = {
    marks: [{ player: 0, note: text }],
    faults: [{ player: 0, cause: text, message: text }],
  };
  const log = writeScratch("a\u202e.json", jsonLog([text, "B"], [{}, frame]));
  const fragment = `#${new URLSearchParams({ bot: text })}`;
  const replay = await visit(view(log), { fragment: `${fragment}&step=1` });
  const page = await visit(renamed([text], { warnings: [text], command: text }), { fragment });
  for (const each of [replay, page]) {
    const shown = await each.evaluate(() =>
      [
        document.title,
        ...[...document.querySelectorAll("header, main")].map((it) => it.textContent),
        ...[...document.querySelectorAll("[title]")].map((it) => it.title),
      ].join(),
    );
    assert.ok(shown.includes("a\\u{202e}b\\u{1b}\\u{2066}"));
    assert.doesNotMatch(shown, /[^\P{C}\n]/u);
  }
  assert.doesNotMatch((await canvasTexts(replay)).map((it) => it.text).join(), /\p{C}/u);
});

test("a name written from right to left does not reorder its sentence", async () => {
  const page = await visit(renamed(["שלום", "مرحبا"]), { fragment: "#bot=مرحبا" });
  const lefts = await page
    .locator(".lead-sentence a")
    .first()
    .evaluate((link) => {
      const range = new Range();
      range.selectNode(link.previousSibling);
      return [range, link].map((it) => it.getBoundingClientRect().left);
    });
  assert.ok(lefts[0] < lefts[1]);
  assert.equal(await page.locator("h1 bdi").textContent(), "مرحبا");
});
