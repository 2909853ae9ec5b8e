import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { jsonLog, scoresIn } from "./support/logs.js";
import {
  canvasTexts,
  MARKUP,
  pick,
  scrubTo,
  shownNames,
  shownScores,
  shownStep,
  visit,
} from "./support/pages.js";
import { play, view, writeScratch } from "./support/wbw.js";

const textLog = play("log.out", "--seed 7");
const logs = { "log.out": textLog, "the JSON log": play("log.json", "--seed 7") };
const emptyPage = view();

/** Hands the page a log as a paste of text or as a dropped file. */
function handOver(page, way, path) {
  return page.evaluate(
    ([type, text]) => {
      const data = new DataTransfer();
      if (type === "paste") data.setData("text/plain", text);
      else data.items.add(new File([text], "dropped"));
      const options = { clipboardData: data, dataTransfer: data, bubbles: true, cancelable: true };
      document.body.dispatchEvent(
        type === "paste" ? new ClipboardEvent(type, options) : new DragEvent(type, options),
      );
    },
    [way, readFileSync(path, "utf8")],
  );
}

async function open(way, path) {
  const page = await visit(way === "wbw view" ? view(path) : emptyPage);
  if (way === "picker") await pick(page, path);
  else if (way !== "wbw view") await handOver(page, way, path);
  await page.locator(".replay").waitFor();
  return page;
}

async function assertScoresMatch(page, path) {
  const lines = readFileSync(path, "utf8").trim().split("\n");
  for (const step of [1, 137, 500, 999, 1000, 0]) {
    await scrubTo(page, step);
    assert.deepEqual(
      [await shownStep(page), await shownScores(page)],
      [step, scoresIn(lines[step])],
    );
  }
}

for (const [format, path] of Object.entries(logs)) {
  for (const way of ["wbw view", "picker", "drop", "paste"]) {
    test(`${format} opens by ${way} and shows its scores`, async () =>
      assertScoresMatch(await open(way, path), textLog));
  }
}

const { WBW_REFERENCE } = process.env;
for (const way of ["wbw view", "picker"]) {
  test(
    `the published 2015 log opens by ${way}`,
    { skip: !WBW_REFERENCE && "WBW_REFERENCE is not set" },
    async () => {
      const path = join(WBW_REFERENCE, "logs", "published-2015.out");
      const page = await open(way, path);
      await assertScoresMatch(page, path);
      await scrubTo(page, 1000);
      assert.deepEqual(
        [await shownNames(page), await shownScores(page)],
        [
          ["Player1", "Player2"],
          [2, -65],
        ],
      );
      assert.match(await page.locator(".last-drop").textContent(), /Drop 63 of 63/);
    },
  );

  test(`markup in a name or a message stays text by ${way}`, async () => {
    const faults = [{ player: 0, cause: MARKUP, message: `<!--<script>${MARKUP}` }];
    const page = await open(
      way,
      writeScratch("markup.json", jsonLog([MARKUP, "B"], [{}, { faults }])),
    );
    await scrubTo(page, 1);
    await page.keyboard.press("b");
    assert.deepEqual(await shownNames(page), [MARKUP, "B"]);
    assert.equal(await page.locator(".action-box code").textContent(), faults[0].message);
    assert.equal(await page.locator("img").count(), 0);
  });

  test(`a log's notices show above it, as text, by ${way}`, async () => {
    const log = { notices: [MARKUP], ...JSON.parse(jsonLog(["A"], [{}, {}])) };
    const page = await open(way, writeScratch("notices.json", JSON.stringify(log)));
    assert.deepEqual(await page.getByRole("status").allTextContents(), [MARKUP]);
  });

  test(`a log cut off in its last line opens by ${way} with a note`, async () => {
    const page = await open(
      way,
      writeScratch("cut.out", readFileSync(textLog, "utf8").slice(0, -40)),
    );
    assert.match(await page.getByRole("status").textContent(), /line 1001 is cut off/);
    assert.match(await page.locator(".counter").textContent(), /\/ 999$/);
  });
}

test("a bare log.out shows drops, and nothing that it does not hold", async () => {
  const page = await visit(view(textLog), { fragment: "#step=500&bot=Weakling" });
  const side = await page.locator(".side").textContent();
  assert.match(side, /records no actions.*Splashed.*Inferred from the scores/);
  assert.doesNotMatch(side, /last hit|luck|velocity|%/);
});

test("a damaged or newer log gets a plain message and leaves the replay as it was", async () => {
  const page = await visit(view(textLog), { fragment: "#step=40" });
  const refusals = [
    ["commas.out", "players.A:7,5,0:0;!0,0,30", "line 1 has decimal commas"],
    [
      "newer.json",
      jsonLog(["A"], [{}]).replace('"version":1', '"version":2'),
      "version 2, which needs a newer wbw",
    ],
    ["cut.json", jsonLog(["A"], [{}]).slice(0, -9), "it is cut off"],
    ["log.out.gz", gzipSync(readFileSync(textLog)), "if it is compressed, unpack it"],
  ];
  for (const [name, content, reason] of refusals) {
    await pick(page, writeScratch(name, content));
    assert.match(
      await page.getByRole("alert").filter({ hasText: name }).textContent(),
      new RegExp(reason),
    );
    assert.equal(await shownStep(page), 40);
  }
});

test("a refused file leaves the warning of the game on the screen, until that is replaced", async () => {
  const page = await visit(
    view(writeScratch("cut.out", readFileSync(textLog, "utf8").slice(0, -40))),
  );
  await pick(page, writeScratch("essay.txt", "Not a log"));
  await page.getByRole("alert").waitFor();
  assert.match((await page.getByRole("status").allTextContents()).join(), /line 1001 is cut off/);
  await pick(page, textLog);
  await page.locator(".counter", { hasText: "1,000" }).waitFor();
  assert.equal(await page.locator(".notice").count(), 0);
});

test("a second log replaces the first, with its address and its keys", async () => {
  const page = await visit(view(textLog), { fragment: "#step=40" });
  await pick(page, writeScratch("second.json", jsonLog(["Solo"], [{}, {}, {}])));
  await page.getByText("second.json · 1 player").waitFor();
  assert.equal(await shownStep(page), 0);
  await page.keyboard.press("ArrowRight");
  await page.waitForURL(/&step=1$/);
  assert.deepEqual(await shownNames(page), ["Solo"]);
});

for (const way of ["wbw view", "picker"]) {
  test(`dates in names are kept, and 2015's hash codes dropped, by ${way}`, async () => {
    const names = ["Lobber_20261225", "Lobber_20261224"];
    const line = (height) =>
      `${names.map((name) => `players.${name}:1,0:0;`).join("")}!0,0,${height}\n`;
    const expected = [
      [jsonLog(names, [{ balloon: [0, 0, 27.88751234] }]), names],
      [line(30) + line(27.8875), names],
      [line("30.0") + line(27.88751234), ["Lobber", "Lobber_2"]],
    ];
    for (const [log, shown] of expected)
      assert.deepEqual(await shownNames(await open(way, writeScratch("dated.log", log))), shown);
  });
}

test("a log of one frame, at the largest coordinates, can be shown in both views", async () => {
  const page = await open(
    "picker",
    writeScratch("vast.out", "A:1.7e308,-1.7e308:0;B:0,0:0;!-1.7e308,1e300,1e308"),
  );
  for (const key of ["b", "v", "n", "End", "k"]) await page.keyboard.press(key);
  assert.ok((await canvasTexts(page)).some(({ text }) => text === "Height"));
  assert.equal(await shownStep(page), 0);
});

test("the header gives the seed and the game's number once", async () => {
  const headerOf = async (path) => (await visit(path)).locator(".page-header-text").textContent();
  assert.match(await headerOf(view(logs["the JSON log"])), /log\.json · .* · seed 7 · game 0$/);
  const played = play("played.html", "contest --seed 7 --view");
  assert.match(await headerOf(played), /Game 0 of seed 7 · 7 players$/);
});
