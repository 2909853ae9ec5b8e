import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { test } from "node:test";
import { before, FAULT_STEP, firstSite, latest, site, STEPS } from "./support/league.js";
import {
  boxesOf,
  hardToRead,
  isOnScreen,
  MARKUP,
  numberIn,
  overflowsSideways,
  PHONE,
  press,
  scrubTo,
  shownNames,
  shownScores,
  shownStep,
  visit,
} from "./support/pages.js";
import { readScratch, scratch } from "./support/wbw.js";

const names = latest.standings.map(({ name }) => name);
const standingOf = (name) => latest.standings[names.indexOf(name)];
const climb =
  before.standings.findIndex(({ name }) => name === "Climber") - names.indexOf("Climber");
const rowOf = (page, name) =>
  page.locator("#standings tbody tr", { has: page.getByTitle(name, { exact: true }) });
const factOf = (page, label) => page.locator(`.facts dt:text-is("${label}") + dd`).textContent();

async function visitEntrant(name, options) {
  const page = await visit(site, options);
  await page.getByLabel("Find a bot").selectOption(name);
  await page.getByRole("heading", { level: 1, name }).waitFor();
  return page;
}

test("the standings are the round's, with what changed since the last", async () => {
  const page = await visit(site);
  assert.deepEqual(await page.locator("#standings .name-tag").allTextContents(), names);
  assert.deepEqual(
    await page.locator("#standings td.rank").allTextContents(),
    latest.standings.map(({ place, rank: [best, worst] }) =>
      best === worst ? `${place}` : `${place} (${best}–${worst})`,
    ),
  );
  assert.match(await page.locator(".overline").textContent(), /^Round 3 \(Final\) · /);
  const link = rowOf(page, "Index").getByRole("link", { name: "link" });
  assert.equal(await link.getAttribute("href"), "https://example.org/index");
  const means = await page.locator("#standings td.figure").allTextContents();
  means.forEach((mean, row) =>
    assert.ok(Math.abs(numberIn(mean) - latest.standings[row].mean) < 0.051),
  );
  assert.match(await rowOf(page, "Climber").textContent(), new RegExp(`▲${climb}Climberversion 2`));
  assert.match(await rowOf(page, "Gambler").textContent(), /newGamblerdoes not repeat/);
  assert.match(await rowOf(page, "Index").textContent(), /backIndex/);
  assert.match(await rowOf(page, "Weakling").textContent(), /house/);
  const roundChanges = ["Best climb", "New", "Revised", "Back", "Out"].map((label) =>
    factOf(page, label),
  );
  assert.deepEqual(await Promise.all(roundChanges), [
    `Climber ▲${climb}`,
    "Gambler",
    "Climber",
    "Index",
    "Leaver",
  ]);
});

test("a first round has no moves and no history", async () => {
  const page = await visit(firstSite);
  assert.equal(await page.locator("#standings tbody tr").count(), 12);
  assert.equal(await page.locator(".move, #ranks, .round-changes").count(), 0);
  await rowOf(page, "Quitter").getByRole("link").click();
  assert.equal(await factOf(page, "Faults"), "0");
  assert.equal(await page.locator("#rounds").count(), 0);
});

test("a bot keeps its colour and its address from round to round", async () => {
  const looks = [];
  for (const path of [firstSite, site]) {
    const link = rowOf(await visit(path), "Climber").getByRole("link");
    looks.push([await link.getAttribute("href"), await link.locator("path").getAttribute("fill")]);
  }
  assert.deepEqual(looks[0], looks[1]);
});

test("a traced line runs through that bot's places, and breaks at a missed round", async () => {
  const page = await visit(site);
  assert.deepEqual(await page.locator(".ends .name-tag").allTextContents(), names);
  await page.getByLabel("Trace a bot").selectOption("Climber");
  const levels = await boxesOf(page.locator("#ranks .levels span"));
  const ends = await page.locator(".front .trail").evaluate((path) => {
    const { y } = path.getPointAtLength(path.getTotalLength()).matrixTransform(path.getScreenCTM());
    return y;
  });
  const level = levels[names.indexOf("Climber")];
  assert.ok(level.top < ends && ends < level.bottom);
  await page.getByLabel("Trace a bot").selectOption("Index");
  assert.match(await page.locator(".front .trail").getAttribute("d"), /^M0 [\d.]+h0M100 [\d.]+h0$/);
});

test("an entry that is set aside has its reason, and plays on with its last good version", async () => {
  const page = await visit(site);
  const [{ path, reason }] = latest.set_aside;
  const shown = await page.locator(".set-aside").textContent();
  assert.ok(shown.includes(path) && shown.includes(reason.trim().split("\n").at(-1)), shown);
  assert.doesNotMatch(await page.locator("#set-aside").textContent(), /not play/);
  await page.locator(".set-aside").getByRole("link", { name: "Quitter" }).click();
  const card = await page.locator(".set-aside").textContent();
  assert.ok(card.includes(MARKUP) && card.includes("its last good version, 1."), card);
  assert.equal(await page.locator("#rounds tbody tr").count(), 3);
});

test("an entrant who has left keeps its page", async () => {
  const page = await visitEntrant("Leaver");
  const sentence = await page.locator(".lead-sentence").textContent();
  assert.match(sentence, /^Not in round 3\. It last played in round 2/);
  assert.equal(await page.locator("#rounds tbody tr").count(), 2);
});

test("an entrant's page has its figures, time, rounds and versions", async () => {
  const page = await visitEntrant("Climber");
  const { games, beat, met } = standingOf("Climber");
  assert.equal(numberIn(await factOf(page, "Games")), games);
  assert.match(await page.locator(".byline").textContent(), /version 2.*\d m?s a game/);
  assert.equal(
    await page.getByRole("heading", { name: /^(Where its points|Who helps)/ }).count(),
    2,
  );
  const rival = names.indexOf("Repeller");
  const lost = latest.standings[rival].beat[names.indexOf("Climber")];
  assert.equal(
    await page.locator(".rivals li", { hasText: "Repeller" }).locator("i").getAttribute("title"),
    `Ahead in ${beat[rival]} and behind in ${lost} of ${met[rival]} games`,
  );
  const rounds = await page.locator("#rounds tbody tr").allTextContents();
  assert.match(rounds[0], new RegExp(`^Round 3 .* of 12▲${climb} v2`));
  assert.match(rounds[1], /^Round 2 .* of 11/);
  const versions = await page.locator("#versions tbody tr").allTextContents();
  assert.equal(versions.length, 2);
  assert.match(versions[0], /^23climber\.js[0-9a-f]{64}$/);
  assert.match(versions[1], /^11climber\.js[0-9a-f]{64}$/);
  assert.notEqual(versions[0].slice(-64), versions[1].slice(-64));
});

test("best and worst games play with a click, to the counted score", async () => {
  const page = await visit(firstSite);
  await rowOf(page, "Index").locator(".bot-link").click();
  for (const which of ["Best", "Worst"]) {
    const link = page.getByRole("link", { name: new RegExp(`^${which}: `) });
    const counted = numberIn(await link.locator("strong").textContent());
    await link.click();
    await scrubTo(page, STEPS);
    assert.equal((await shownScores(page))[(await shownNames(page)).indexOf("Index")], counted);
    assert.equal(await page.locator(".game-dialog .notice").count(), 0);
    await press(page, "Close the game");
  }
});

test("a bot that does not repeat is named, and its games are those that counted", async () => {
  assert.match(readScratch("league/post.md"), /\nGambler plays the same game in different ways/);
  const page = await visitEntrant("Gambler");
  assert.match(await page.locator(".notice").textContent(), /same game in different ways/);
  await page.getByRole("link", { name: /^Worst: / }).click();
  await scrubTo(page, STEPS);
  const seat = (await shownNames(page)).indexOf("Gambler");
  assert.equal((await shownScores(page))[seat], standingOf("Gambler").worst.score);
});

test("the front page leads to the leader's best game", async () => {
  const page = await visit(site);
  await page.getByRole("link", { name: "Watch the leader's best game" }).click();
  await page.locator(".game-dialog.playing canvas").first().waitFor();
  assert.equal(
    await page.locator(".game-dialog h2").first().textContent(),
    `Round 3 (Final), game ${latest.standings[0].best.game}`,
  );
});

test("a fault has its evidence and opens at its step, and users' text stays text", async () => {
  const page = await visitEntrant("Zoé");
  assert.equal(await page.title(), `Zoé · ${MARKUP} · Water Balloon Wars`);
  assert.equal(await page.locator(".byline bdi").textContent(), MARKUP);
  const evidence = await page.locator(".fault pre").first().textContent();
  assert.ok(evidence.includes(MARKUP) && evidence.includes("main.js"), evidence);
  await page.getByRole("link", { name: "First fault" }).click();
  assert.equal(await shownStep(page), FAULT_STEP + 1);
  assert.equal(await page.locator("img").count(), 0);
});

test("no page holds a path of the host's", () => {
  const files = readdirSync(scratch("site"), { recursive: true });
  const pages = files.filter((name) => name.endsWith(".html"));
  assert.equal(pages.length, 1 + names.length + ["Leaver"].length);
  const paths = [scratch(""), dirname(process.execPath), "/.cache/", "file://"];
  for (const name of files.filter((it) => /\.(html|js)$/.test(it))) {
    const text = readFileSync(scratch(`site/${name}`), "utf8");
    const data = text.split("<body").at(-1);
    for (const path of paths) assert.ok(!data.includes(path), `${name} holds ${path}`);
  }
});

test("on a phone the leader is on the first screen, and a tap on a row leads to its page", async () => {
  const page = await visit(firstSite, PHONE);
  assert.ok(await isOnScreen(page.locator("#standings tbody tr").first()));
  for (const name of ["Zoé", "Leaver"]) {
    const phone = await visit(site, PHONE);
    assert.deepEqual(await hardToRead(phone), []);
    assert.ok(!(await overflowsSideways(phone)));
    if (name === "Zoé") await rowOf(phone, name).tap({ position: { x: 310, y: 10 } });
    else await phone.locator("#former").getByRole("link").tap();
    await phone.getByRole("heading", { level: 1, name }).waitFor();
    assert.ok(!(await overflowsSideways(phone)));
  }
});

test("an axis keeps its zero, and only as many labels as it has room for", async () => {
  const labelsAt = async (width) => {
    const page = await visit(firstSite, { ...PHONE, viewport: { width, height: 720 } });
    const labels = page.locator("#standings .axis span:visible");
    const boxes = await boxesOf(labels);
    for (const [index, box] of boxes.slice(1).entries()) assert.ok(box.left > boxes[index].right);
    return labels.allTextContents();
  };
  const [narrow, wide] = [await labelsAt(360), await labelsAt(1280)];
  assert.ok(narrow.includes("0") && narrow.length < wide.length, `${narrow} of ${wide}`);
});
