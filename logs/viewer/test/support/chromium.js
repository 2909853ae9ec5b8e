/** Starts the machine's own Chromium. */
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

function executable() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    folders.map((folder) => join(folder, name)),
  );
  const found = process.env.CHROMIUM || candidates.find((path) => existsSync(path));
  if (!found) throw new Error("Chromium is not on PATH: install it, or set CHROMIUM to its path.");
  return found;
}

export function launchChromium() {
  return chromium.launch({
    executablePath: executable(),
    args: ["--disable-gpu", "--disable-quic"],
  });
}
