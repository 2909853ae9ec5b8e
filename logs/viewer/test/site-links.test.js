/** Links to a site's games, as the league goes on. */
import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { press, scrubTo, shownScores, shownStep, visit } from "./support/pages.js";
import { scratch, watch, wbw, writeScratch } from "./support/wbw.js";

const STEP = 250;

/** Plays a league's first round, and copies a link to a moment of Weakling's best game. */
async function leagueWithLink(name) {
  mkdirSync(scratch(`${name}/entries`), { recursive: true });
  writeScratch(`${name}/league.toml`, "sandbox = false\ngames = 200\nsteps = 300");
  wbw("league", name, "--seed", "1");
  const page = await visit(scratch(`${name}/site/bot-weakling.html`));
  await page.getByRole("link", { name: /^Best: / }).click();
  await scrubTo(page, STEP);
  await page.evaluate(() => {
    navigator.clipboard.writeText = async (text) => void (window.copied = text);
  });
  await press(page, "Copy link");
  const link = new URL(await page.evaluate(() => window.copied));
  return {
    scores: await shownScores(page),
    follow: () => visit(fileURLToPath(link), { fragment: link.hash }),
  };
}

const dialogOf = (page) => page.locator(".game-dialog");

test("a copied link opens the same moment two rounds later", async () => {
  const { scores, follow } = await leagueWithLink("later");
  for (const seed of ["2", "3"]) wbw("league", "later", "--seed", seed);
  const page = await follow();
  assert.equal(await shownStep(page), STEP);
  assert.deepEqual(await shownScores(page), scores);
  assert.match(await dialogOf(page).locator("h2").first().textContent(), /^Round 1, game \d+$/);
  assert.equal(await page.locator(".inspector h2").textContent(), "Weakling");
  assert.equal(await dialogOf(page).locator(".notice").count(), 0);
  await press(page, "Close the game");
  assert.match(await page.locator(".overline").textContent(), /Round 3/);
});

test("a link to a game that the site has dropped names its round, and gives a command for it", async () => {
  const { scores, follow } = await leagueWithLink("dropped");
  const none = { format: "wbw-site-games", version: 1, games: {} };
  writeScratch("dropped/rounds/001/site-games.json", JSON.stringify(none));
  wbw("league", "dropped", "--seed", "2");
  const dialog = dialogOf(await follow());
  assert.match(await dialog.textContent(), /This link is for round 1\..*step 250/);
  const command = await dialog.locator(".command code").textContent();
  const replay = await visit(watch(command, "dropped"), { fragment: `#step=${STEP}` });
  assert.deepEqual(await shownScores(replay), scores);
});

test("a link into a round that was undone says so", async () => {
  const { follow } = await leagueWithLink("undone");
  const ahead = await visit(scratch("undone/site/index.html"), { fragment: "#round=2&game=0" });
  assert.match(await dialogOf(ahead).textContent(), /for round 2, which the league does not have/);
  wbw("league", "undone", "--undo");
  wbw("league", "undone", "--seed", "2");
  await dialogOf(await follow())
    .getByText("made for another game")
    .waitFor();
});

test("a button's own address says so once its round is played again, with the same game numbers", async () => {
  mkdirSync(scratch("again/entries"), { recursive: true });
  writeScratch("again/league.toml", "sandbox = false\ngames = 2\nsteps = 300");
  wbw("league", "again", "--seed", "1");
  const path = scratch("again/site/bot-weakling.html");
  const fragment = await (
    await visit(path)
  )
    .getByRole("link", { name: /^Worst: / })
    .getAttribute("href");
  wbw("league", "again", "--publish");
  await (await visit(path, { fragment })).locator(".replay").waitFor();
  wbw("league", "again", "--undo");
  wbw("league", "again", "--seed", "2");
  await dialogOf(await visit(path, { fragment }))
    .getByText("made for another game")
    .waitFor();
  const beyond = await visit(path, { fragment: "#round=1&game=2" });
  assert.match(await dialogOf(beyond).textContent(), /Round 1 has no game 2\.$/);
});
