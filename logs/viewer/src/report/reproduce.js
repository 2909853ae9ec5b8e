import { watchCommand } from "#src/report/games.js";
import { botColumn, botTable, section } from "#src/report/parts.js";
import { commandLine } from "#src/ui/copy.js";
import { html } from "#src/ui/dom.js";

/** @import { Column } from "#src/report/parts.js" */
/** @import { BotRecord, Results, Run, StoredRun } from "#src/report/results.js" */

/** @param {BotRecord} entry */
function origin({ bot, parameters = {}, program }) {
  const settings = Object.entries(parameters).map(([name, value]) => `${name}=${value}`);
  const details = [
    settings.join(", "),
    program && `${program.path}, SHA-256 ${program.sha256}`,
  ].filter(Boolean);
  return html(
    "span",
    { class: "origin" },
    html("code", {}, bot),
    ...details.flatMap((detail) => [" ", html("span", { class: "aside" }, detail)]),
  );
}

/** @param {Results} results */
function reproducibilityNote({ partial, reproducible, standings }) {
  if (partial) return "These results hold only part of a run. Its command:";
  if (reproducible) return "The same bots and this command give the same results.";
  const names = standings.filter(({ repeats }) => !repeats).map(({ name }) => name);
  const why = `The games of ${names.join(", ") || "some bot"} do not repeat.`;
  return `${why} This command plays the same contest, but its results will differ.`;
}

/**
 * @param {Run} run
 * @param {StoredRun} stored
 */
export function reproduce(run, stored) {
  const { results } = run;
  const entries = new Map(results.bots.map((entry) => [entry.name, entry]));
  /** @type {(heading: string, cell: (entry: BotRecord) => Node | string, kind?: string) => Column} */
  const column = (heading, cell, kind = "figure") => ({
    heading,
    kind,
    cell: ({ name }) => {
      const entry = entries.get(name);
      return entry && cell(entry);
    },
  });
  const botsTable = botTable(run, [
    botColumn(run),
    column("Speed", ({ speed }) => String(speed)),
    column("Strength", ({ strength }) => String(strength)),
    column("Luck", ({ luck }) => String(luck)),
    column("Entered as", origin, "detail"),
  ]);
  return section(
    "reproduce",
    "Reproduce",
    reproducibilityNote(results),
    commandLine(results.command),
    html(
      "p",
      { class: "explanation" },
      "To watch one game, give its number, in the folder that holds this report:",
    ),
    commandLine(watchCommand(stored, stored.played[0]?.[0] ?? 0)),
    botsTable,
  );
}
