import { BOT_COLUMN, botTable, section } from "#src/report/parts.js";
import { html } from "#src/ui/dom.js";
import { counted, fixed, whole } from "#src/ui/format.js";
import { nameTag } from "#src/ui/marks.js";

/** @import { Column } from "#src/report/parts.js" */
/** @import { Results } from "#src/report/results.js" */

/** With more bots than this, cells shrink and the headings stand upright. */
const MOST_ROOMY_COLUMNS = 9;

/**
 * Only "never" and "always" show as 0 and 100.
 * @param {number} count
 * @param {number} games
 */
function percentage(count, games) {
  const text = fixed((100 * count) / games, 0);
  if (text === "0" && count > 0) return "<1";
  return text === "100" && count < games ? ">99" : text;
}

/** @param {Results} results */
export function headToHead({ standings, games }) {
  if (standings.length < 2) return undefined;
  /** @type {Column[]} */
  const columns = standings.map((rival, column) => ({
    heading: nameTag({ name: rival.name, mark: column }),
    kind: "duel",
    cell: ({ name, beat }, row) => {
      if (row === column) return undefined;
      // Shaded by wins less losses, so that ties count for neither side.
      const lead = (beat[column] - rival.beat[row]) / games;
      const shade = `color-mix(in srgb, var(--${lead > 0 ? "gain" : "loss"}-fill) ${Math.round(80 * Math.abs(lead))}%, var(--well))`;
      const title = `${name} outscored ${rival.name} in ${whole(beat[column])} of ${counted(games, "game")}`;
      return html("div", { style: `background:${shade}`, title }, percentage(beat[column], games));
    },
  }));
  const table = botTable(standings, [BOT_COLUMN, ...columns]);
  table.classList.add("matrix", standings.length > MOST_ROOMY_COLUMNS ? "dense" : "airy");
  const explanation =
    "The percentage of games in which the bot of the row outscored the bot of the column. A tie counts for neither.";
  return section("head-to-head", "Head to head", explanation, table);
}
