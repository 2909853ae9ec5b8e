import { BOT_COLUMN, botTable, commandLine, section } from "#src/report/parts.js";
import { replayCommand } from "#src/report/results.js";
import { html } from "#src/ui/dom.js";

/** @import { Column } from "#src/report/parts.js" */
/** @import { Entry, Results } from "#src/report/results.js" */

/** @param {Entry} entry */
function origin({ bot, parameters = {}, program }) {
  const settings = Object.entries(parameters).map(([name, value]) => `${name}=${value}`);
  const details = [
    settings.join(", "),
    program && `${program.path}, SHA-256 ${program.sha256}`,
  ].filter(Boolean);
  return html(
    "div",
    { class: "origin" },
    html("code", {}, bot),
    ...details.map((detail) => html("span", { class: "aside" }, detail)),
  );
}

/** @param {Results} results */
export function reproduce(results) {
  const entries = new Map(results.bots.map((entry) => [entry.name, entry]));
  /** @type {(heading: string, cell: (entry: Entry) => Node | string, kind?: string) => Column} */
  const column = (heading, cell, kind) => ({
    heading,
    kind,
    cell: ({ name }) => {
      const entry = entries.get(name);
      return entry && cell(entry);
    },
  });
  const lineUp = botTable(results.standings, [
    BOT_COLUMN,
    column("Speed", ({ speed }) => String(speed)),
    column("Strength", ({ strength }) => String(strength)),
    column("Luck", ({ luck }) => String(luck)),
    column("Entered as", origin, "text"),
  ]);
  return section(
    "reproduce",
    "Reproduce this run",
    results.partial
      ? "These results hold only part of a run. Its command:"
      : "The same bots and this command give the same results.",
    commandLine(results.command),
    html("p", { class: "explanation" }, "To replay one game, give its number:"),
    commandLine(replayCommand(results, 0)),
    lineUp,
  );
}
