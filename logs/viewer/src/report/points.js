import { CREDIT_POINTS, SPLASH_POINTS } from "#src/log/rules.js";
import { bar, BOT_COLUMN, botTable, chartColumn, dot, section } from "#src/report/parts.js";
import { causesIn } from "#src/report/results.js";
import { html } from "#src/ui/dom.js";
import { fixed, signed, spelled } from "#src/ui/format.js";
import { scaleFor } from "#src/ui/scale.js";

/** @import { Results, Standing } from "#src/report/results.js" */

/** @param {Results} results */
export function points({ standings, games }) {
  /** @param {Standing} standing */
  const won = ({ credits }) => (CREDIT_POINTS * credits) / games;
  /** @param {Standing} standing */
  const lost = ({ splashes }) => (-SPLASH_POINTS * splashes) / games;
  /** @param {Standing} standing */
  const discards = ({ discarded }) => {
    const lines = causesIn(discarded).map(([cause, count]) => {
      const rate = count / games < 0.05 ? "under 0.1" : fixed(count / games);
      return html("div", {}, `${rate} `, html("span", { class: "aside" }, spelled(cause)));
    });
    return lines.length > 0 ? html("div", {}, ...lines) : html("span", { class: "aside" }, "none");
  };

  const scale = scaleFor(standings.flatMap((standing) => [won(standing), lost(standing)]));
  const table = botTable(standings, [
    BOT_COLUMN,
    {
      heading: "Splashed",
      kind: "roomy",
      cell: (standing) => html("span", { class: "loss" }, signed(lost(standing))),
    },
    chartColumn(scale, (standing) => [
      bar(scale, lost(standing), 0, { fill: "var(--loss-fill)" }),
      bar(scale, 0, won(standing), { fill: "var(--gain-fill)" }),
      dot(scale.at(standing.mean), 50),
    ]),
    {
      heading: "Credit",
      kind: "roomy",
      cell: (standing) => html("span", { class: "gain" }, signed(won(standing))),
    },
    { heading: "Hits", cell: ({ hits }) => fixed(hits / games) },
    { heading: "Discarded actions", kind: "roomy", cell: discards },
  ]);
  const explanation =
    `In an average game. To the left, ${SPLASH_POINTS} lost for each splash; to the right, ` +
    `${CREDIT_POINTS} won for each drop as the last hitter. The dot is their sum.`;
  return section("points", "Where the points came from", explanation, table);
}
