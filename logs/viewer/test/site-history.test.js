/** A league with the default privacy, whose names and ranking change, and with a broken entry. */
import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { test } from "node:test";
import { overflowsSideways, PHONE, visit } from "./support/pages.js";
import { scratch, wbw, writeScratch } from "./support/wbw.js";

const SECRET = "Confidential";

function enter(name, methods) {
  const stats = "static stats = { speed: 3, strength: 2, luck: 5 };";
  const source = `wbw.serve(class ${name} extends wbw.Player {\n${stats}\n${methods}\n});`;
  writeScratch(`league/entries/${name.toLowerCase()}.js`, source);
}

function playRound(seed, rules, ...more) {
  const limits = "game_budget = 600\nturn_timeout = 60\nstart_timeout = 120";
  writeScratch(
    "league/league.toml",
    `sandbox = false\ngames = 60\nsteps = 200\n${limits}\n${rules}`,
  );
  return JSON.parse(wbw("league", "league", "--seed", String(seed), "--format", "json", ...more));
}

const pageOf = (name) => scratch(`league/site/bot-${name}.html`);
const front = scratch("league/site/index.html");

mkdirSync(scratch("league/entries"), { recursive: true });
enter(
  "Sore",
  `act(view) { this.isSore = view.rng.unit() < 0.3; return view.chase(1); }
  gameOver() { if (this.isSore) throw new RangeError("${SECRET}"); }`,
);
enter(
  "Brittle",
  `act(view) { if (view.step === 1 && view.rng.unit() < 0.7) throw new TypeError("${SECRET}"); return view.flee(); }`,
);
const first = playRound(1, "");
const soreFault = first.standings.find(({ name }) => name === "Sore").first_faults[0];
const oldLink = `#round=1&game=${soreFault.game}&bot=Sore`;
const RENAMED = "[entrants.sore]\nname = 'Gracious'";
enter("Sore", "act(view) { return view.chase(1); }");
playRound(2, `rank_by = 'wins'\n${RENAMED}`, "--label", "Heats");
writeScratch("league/entries/late.js", `throw new SyntaxError("${SECRET}")`);
const latest = playRound(
  3,
  `${RENAMED}\n[entrants.late]\nname = 'Newcomer'\nauthor = 'Team 7'`,
  "--label",
  "Final",
);

test("a renamed bot has its own colour in old games", async () => {
  const page = await visit(pageOf("gracious"), { fragment: oldLink });
  const colourIn = (selector) => page.locator(`${selector} .badge-icon path`).getAttribute("fill");
  assert.equal(await colourIn(".inspector h2"), await colourIn("h1"));
  const colours = await page
    .locator(".score-row .badge-icon path")
    .evaluateAll((icons) => icons.map((icon) => icon.getAttribute("fill")));
  assert.equal(new Set(colours).size, colours.length);
});

test("a link to a fault in game_over keeps its notice in later rounds", async () => {
  for (const path of [pageOf("sore"), front]) {
    const page = await visit(path, { fragment: oldLink });
    await page.locator(".replay").waitFor();
    const notices = (await page.locator(".game-dialog .notice").allTextContents()).join();
    assert.match(notices, /Sore faulted after the last step \(crash\): RangeError/);
    assert.ok(!(await page.content()).includes(SECRET));
  }
});

test("the ranks say which rounds were ranked by wins, and have the rounds' labels", async () => {
  const page = await visit(front);
  const text = await page.locator("#ranks").textContent();
  assert.match(text, /dashed line .* share of wins in round 2, and otherwise by mean/);
  assert.match(text, /Round 2 \(Heats\)Round 3 \(Final\)/);
  await page.getByLabel("Trace a bot").selectOption("Weakling");
  const curvesIn = async (kind) =>
    (await page.locator(`.front .${kind}`).getAttribute("d")).split("C").length - 1;
  assert.deepEqual([await curvesIn("trail"), await curvesIn("dashed")], [0, 2]);
  const own = await visit(pageOf("weakling"));
  assert.match(await own.locator("#rounds").textContent(), /share of wins in round 2/);
});

test("an entry that mostly faults is last despite its mean, and each page says why", async () => {
  const [above, brittle] = latest.standings.slice(-2);
  assert.ok(brittle.name === "Brittle" && brittle.mean > above.mean);
  const why = /faulted in over half of its games/;
  const page = await visit(front, PHONE);
  const rows = page.locator("#standings tbody tr");
  assert.match(await rows.last().innerText(), /placed last: faults/);
  assert.equal(await rows.filter({ hasText: "placed last" }).count(), 1);
  assert.match(await page.locator("#standings > p.aside").innerText(), why);
  assert.ok(!(await overflowsSideways(page)));

  const own = await visit(pageOf("brittle"), PHONE);
  assert.match(await own.locator(".lead-sentence").textContent(), why);
  assert.equal(await own.locator("#rounds tbody tr", { hasText: why }).count(), 3);
  assert.ok(!(await overflowsSideways(own)));
  const neighbour = await visit(pageOf(above.name.toLowerCase()));
  assert.doesNotMatch(await neighbour.locator(".lead-sentence").textContent(), /Brittle/);
});

test("an error is shown by its type and line, with nothing that the bot wrote", async () => {
  const page = await visit(pageOf("brittle"));
  assert.match(
    await page.locator(".fault-entry").first().textContent(),
    /^crash, in \d+ games: TypeError at line 3/,
  );
  await page.getByRole("link", { name: "First fault" }).click();
  assert.match(await page.locator(".action-box").textContent(), /TypeError/);
  assert.ok(!(await page.content()).includes(SECRET));
});

test("a newcomer who is set aside has the host's name for it, and its error's type", async () => {
  const page = await visit(front);
  assert.match(await page.locator(".set-aside").textContent(), /Newcomerby Team 7.*SyntaxError/);
  assert.ok(!(await page.content()).includes(SECRET));
});
