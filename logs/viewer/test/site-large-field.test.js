/** The site of a league with more bots and rounds than its chart has room for. */
import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { test } from "node:test";
import { isOnScreen, overflowsSideways, PHONE, visit } from "./support/pages.js";
import { scratch, wbw, writeScratch } from "./support/wbw.js";

test("a big field's long history shows its leaders, and anyone on request", async () => {
  mkdirSync(scratch("big/entries"), { recursive: true });
  writeScratch("big/league.toml", `house = ${JSON.stringify(Array(4).fill("contest"))}`);
  const leaders = Array.from({ length: 9 }).flatMap((_, round) => {
    const flags = `--no-sandbox --games 14 --steps 50 --seed ${round + 1} --format json`;
    const { standings } = JSON.parse(wbw("league", "big", ...flags.split(" ")));
    return standings.filter(({ place }) => place === 1).map(({ name }) => name);
  });
  const page = await visit(scratch("big/site/index.html"), PHONE);
  const rounds = () => page.locator("#ranks .axis span").allTextContents();
  assert.equal((await rounds())[0], "2");
  await page.getByLabel("Rounds shown").selectOption("All rounds");
  assert.equal((await rounds())[0], "1");
  const all = await page.locator("#standings .name-tag").allTextContents();
  const coloured = await page.locator(".front .entrant-line").count();
  assert.equal(coloured, new Set([...all.slice(0, 10), ...leaders]).size);
  assert.ok(coloured > 10, "a past leader has fallen");
  await page.getByLabel("Trace a bot").selectOption(all[27]);
  const ends = await page.locator(".ends .name-tag").allTextContents();
  assert.deepEqual([ends.slice(0, 10), ends.at(-1)], [all.slice(0, 10), all[27]]);
  const named = await page.locator("#ranks .name-tag").allTextContents();
  assert.equal(new Set(named).size, await page.locator("#ranks .entrant-line").count());
  assert.match(await page.locator(".rank-chart-controls p").textContent(), /to 28th in round 9\./);
  await page.getByRole("navigation").getByRole("link", { name: "Set aside" }).tap();
  assert.ok(await isOnScreen(page.locator("#set-aside h2")));
  assert.ok(!(await overflowsSideways(page)));
});
