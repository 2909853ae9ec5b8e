/** Runs the `wbw` binary in a scratch folder that lasts as long as this process. */
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const binary = resolve(
  process.env.WBW || fileURLToPath(new URL("../../../../target/debug/wbw", import.meta.url)),
);
const folder = mkdtempSync(join(tmpdir(), "wbw-pages-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));

export const scratch = (name) => join(folder, name);
export const readScratch = (name) => readFileSync(scratch(name), "utf8");

export function writeScratch(name, content) {
  writeFileSync(scratch(name), content);
  return scratch(name);
}

export function wbw(...args) {
  return execFileSync(binary, args, { cwd: folder, encoding: "utf8", stdio: "pipe" });
}

/** Runs a command that a page gives for a game, in the folder that it is for. Gives the replay. */
export function watch(command, cwd) {
  execFileSync(binary, command.split(" ").slice(1), { cwd: scratch(cwd), stdio: "pipe" });
  return scratch(`${cwd}/replay.html`);
}

/** Plays a game, with `call` as on the command line, and gives the path of its log. */
export function play(name, call) {
  wbw("play", ...call.split(" "), "--out", name);
  return scratch(name);
}

let pagesMade = 0;

/** Makes a replay page, of a log or of none, and gives its path. */
export function view(...log) {
  const name = `replay-${pagesMade++}.html`;
  wbw("view", ...log, "--no-open", "--out", name);
  return scratch(name);
}
