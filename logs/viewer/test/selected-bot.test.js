import assert from "node:assert/strict";
import { test } from "node:test";
import { jsonLog } from "./support/logs.js";
import {
  canvasPixels,
  canvasTexts,
  isOnScreen,
  pick,
  press,
  scrubTo,
  shownStep,
  visit,
} from "./support/pages.js";
import { play, readScratch, view, writeScratch } from "./support/wbw.js";

const replay = view(play("log.json", "Player1 Player2 contest --seed 7"));
const { players, frames } = JSON.parse(readScratch("log.json"));
const own = players.findIndex(({ name }) => name === "Player1");
const stepsWhere = (holds) => frames.flatMap((frame, step) => (holds(frame) ? [step] : []));
const didHit = (action) => action.hit && !action.discarded;
const actionIn = (page) => page.locator(".action-box").textContent();

test("its totals, its marks on the timeline, and the way from one to the next", async () => {
  const page = await visit(replay, { fragment: "#step=0&bot=Player1" });
  const kinds = [
    ["credits", "credit", stepsWhere(({ splash }) => splash?.credit === own)],
    ["splashes", "splash", stepsWhere(({ splash }) => splash?.player === own)],
    ["discards", "discarded action", stepsWhere(({ actions }) => actions?.[own].discarded)],
  ];
  for (const [kind, noun, steps] of kinds) {
    const ticks = (await page.locator(`.lane .${kind}`).getAttribute("d")).matchAll(/M([\d.]+)/g);
    assert.deepEqual(
      [...ticks].map((tick) => Math.round(10 * tick[1])),
      steps,
    );
    await scrubTo(page, 0);
    const last = steps.length - 1;
    for (const [way, index] of [
      ["Next", 0],
      ["Next", 1],
      ["Previous", 0],
      ["Previous", last],
      ["Next", 0],
    ]) {
      await press(page, `${way} ${noun}`);
      assert.deepEqual(
        [await shownStep(page), await page.locator(`.tally.${kind} .count`).textContent()],
        [steps[index], `${index + 1} of ${steps.length}`],
      );
    }
  }
  await page.keyboard.press("Escape");
  assert.ok(await page.locator(".inspector").isHidden());
});

test("a contested hit says who won it", async () => {
  const page = await visit(replay, { fragment: "#step=0&bot=Player1" });
  const isContested = ({ actions }) =>
    actions && didHit(actions[own]) && actions.filter(didHit).length > 1;
  for (const isWon of [true, false]) {
    const [step] = stepsWhere((it) => isContested(it) && (it.last_hitter === own) === isWon);
    await scrubTo(page, step);
    const winner = isWon ? "It" : players[frames[step].last_hitter].name;
    assert.match(await actionIn(page), new RegExp(`hit too. ${winner} won the draw`));
  }
});

test("what it saw is shown beside what is so now", async () => {
  const page = await visit(replay, { fragment: "#step=5&bot=Player1" });
  assert.match(await actionIn(page), /it saw the balloon at 14\.115/);
  const heights = page.locator(".turn-figures tr", { hasText: "Height" }).locator("td");
  assert.deepEqual(await heights.allTextContents(), ["14.12", "7.87"]);
  const texts = (await canvasTexts(page)).map(({ text }) => text);
  assert.ok(texts.includes("it saw 14.1") && texts.includes("7.9"), texts.join());
});

const DISCARDS = [
  [[0, 0, 30], { hit: [0, 0, 1], discarded: "too_high" }, /1.00\)Too high: .* at 30.000,/],
  [[0, 0, 10.000002], { hit: [0, 0, 1], discarded: "too_high" }, /at 10.000002,/],
  [[-0.99998, 0, 9], { hit: [0, 0, 1], discarded: "out_of_reach" }, /4.00002 away/],
  [[-5, 0, 9], { hit: [0, 3, 4], discarded: "too_strong" }, /5.000 is over its strength of 2/],
  [[0, 0, 9], { move: [3.0003, 0], discarded: "too_fast" }, /3.0003 is over its speed of 3/],
  [[0, 0, 9], { move: [null, 1], discarded: "not_finite" }, /\(not finite, 1.00\)Not finite/],
];
for (const way of ["wbw view", "picker"]) {
  test(`each discard is explained by a figure that is plainly over its limit, by ${way}`, async () => {
    const steps = DISCARDS.flatMap(([balloon, action]) => [{ balloon }, { actions: [action] }]);
    const log = writeScratch("discards.json", jsonLog(["A"], steps));
    const page = await visit(way === "picker" ? view() : view(log), { fragment: "#bot=A" });
    if (way === "picker") await pick(page, log);
    for (const [, , explanation] of DISCARDS) {
      await press(page, "Next discarded action");
      assert.match(await actionIn(page), explanation);
    }
  });
}

test("its notes and drawings show in their own step, and nobody else's do", async () => {
  const drawings = [{ point: [3, 3] }, { line: [0, 0, 5, 5] }, { circle: [0, 0, 7] }];
  const stage = (marks) =>
    visit(view(writeScratch("marks.json", jsonLog(["A", "B"], [{}, { marks }, {}, {}]))), {
      fragment: "#step=1&bot=A",
    });
  const bare = await canvasPixels(await stage([]));
  const theirs = [...drawings, { note: "theirs" }].map((mark) => ({ player: 1, ...mark }));
  for (const drawing of drawings)
    assert.ok((await canvasPixels(await stage([{ player: 0, ...drawing }]))) !== bare);

  const page = await stage([...theirs, { player: 0, note: "gap <3" }, { player: 0, arc: [1] }]);
  assert.ok((await canvasPixels(page)) === bare);
  const notes = page.locator(".inspector .notes li");
  assert.deepEqual(await notes.allTextContents(), ["gap <3"]);
  await scrubTo(page, 2);
  assert.equal(await notes.count(), 0);
  await press(page, "Previous note or drawing");
  assert.equal(await shownStep(page), 1);
});

const forty = view(play("forty.json", `${"Weakling ".repeat(40)}--seed 1 --steps 300`));
for (const [count, path] of [
  [9, replay],
  [40, forty],
]) {
  test(`selecting the last of ${count} bots leaves its score in view, as ranks change too`, async () => {
    const page = await visit(path, { fragment: "#step=250" });
    await page.locator(".score-row").evaluateAll((rows) => {
      const top = (row) => row.getBoundingClientRect().top;
      rows.sort((a, b) => top(b) - top(a))[0].click();
    });
    const score = page.locator(".score-row[aria-pressed=true] .score");
    assert.ok(await isOnScreen(score));
    await scrubTo(page, 0);
    assert.ok(await isOnScreen(score));
  });
}

test("a long list of notes stays scrolled, also across a step without any", async () => {
  const marks = Array.from({ length: 16 }, (_, note) => ({ player: 0, note: `note ${note}` }));
  const log = writeScratch("notes.json", jsonLog(["A"], [{}, { marks }, { marks }, {}, { marks }]));
  const page = await visit(view(log), { fragment: "#step=1&bot=A" });
  const list = page.locator(".inspector .notes");
  await list.evaluate((element) => (element.scrollTop = 60));
  for (const step of [2, 3, 4]) await scrubTo(page, step);
  assert.equal(await list.evaluate((element) => element.scrollTop), 60);
});
