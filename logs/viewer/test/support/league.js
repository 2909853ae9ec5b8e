/** A league of three rounds, with a revision, a break, a return, a leaver, a newcomer and a broken entry. */
import { cpSync, mkdirSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { MARKUP } from "./pages.js";
import { scratch, wbw, writeScratch } from "./wbw.js";

export const STEPS = 200;
export const FAULT_STEP = 40;

/** Writes an entry that does `action` at each turn. */
function enter(file, name, action, stats = "speed: 3, strength: 2, luck: 5") {
  mkdirSync(dirname(scratch(`league/entries/${file}`)), { recursive: true });
  const body = `static stats = { ${stats} };\nact(view) {\n${action}\n}`;
  writeScratch(
    `league/entries/${file}`,
    `wbw.serve(class ${name} extends wbw.Player {\n${body}\n});`,
  );
}

function playRound(seed, ...more) {
  const flags = `--no-sandbox --games 90 --steps ${STEPS} --seed ${seed} --format json`;
  return JSON.parse(wbw("league", "league", ...flags.split(" "), ...more));
}

/** Publishing is copying the folder, and nothing else of the league. */
function publish(name) {
  cpSync(scratch("league/site"), scratch(name), { recursive: true });
  return scratch(`${name}/index.html`);
}

const HUNT = "return view.canHit() ? view.hitAwayFrom(view.me.position, 0) : view.chase(3);";
const THROW = `throw new Error(${JSON.stringify(MARKUP)})`;
enter("climber.js", "Climber", "return view.chase(0);", "speed: 9, strength: 0.9, luck: 0.1");
enter("quitter.js", "Quitter", HUNT);
enter("leaver.js", "Leaver", HUNT);
enter("index.js", "Index", HUNT);
enter(
  "zoe/main.js",
  "Zoé",
  `if (view.step === ${FAULT_STEP} && view.rng.unit() < 0.2) ${THROW};\n${HUNT}`,
);
writeScratch("league/entries/zoe/bot.toml", `run = "node main.js"\nauthor = '${MARKUP}'`);
// A busy machine must not get an entry set aside.
const LIMITS = "game_budget = 600\nturn_timeout = 60\nstart_timeout = 120";
const DETAILS = "[entrants.index]\nurl = 'https://example.org/index'";
writeScratch(
  "league/league.toml",
  `title = '${MARKUP}'\npublic_sources = true\n${LIMITS}\n${DETAILS}`,
);
playRound(1);
export const firstSite = publish("first");

rmSync(scratch("league/entries/index.js"));
export const before = playRound(2);

enter("climber.js", "Climber", "return view.flee();");
enter("index.js", "Index", HUNT);
enter(
  "gambler.js",
  "Gambler",
  "return view.canHit() ? wbw.hit(performance.now() % 1, 1, 0) : view.chase(1);",
);
rmSync(scratch("league/entries/leaver.js"));
writeScratch("league/entries/quitter.js", THROW);
export const latest = playRound(3, "--label", "Final");
export const site = publish("site");
