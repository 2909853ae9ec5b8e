import { CREDIT_POINTS, SPLASH_POINTS } from "#src/log/rules.js";
import { bar, botColumn, botTable, chartColumn, dot, panel, section } from "#src/report/parts.js";
import { causesIn, played } from "#src/report/results.js";
import { html } from "#src/ui/dom.js";
import { fixed, signed, spelled } from "#src/ui/format.js";
import { scaleFor } from "#src/ui/scale.js";

/** @import { Run, Standing } from "#src/report/results.js" */

/** @param {Standing} standing */
const won = ({ credits, games }) => (CREDIT_POINTS * credits) / games;
/** @param {Standing} standing */
const lost = ({ splashes, games }) => (-SPLASH_POINTS * splashes) / games;

/** @param {Standing} standing */
function discards({ discarded, games }) {
  const lines = causesIn(discarded).map(([cause, count]) => {
    const rate = count / games < 0.05 ? "under 0.1" : fixed(count / games);
    return html("span", {}, `${rate} `, html("span", { class: "aside" }, spelled(cause)));
  });
  const none = lines.length === 0 && html("span", { class: "aside" }, "none");
  return html("span", { class: "discards" }, ...lines, none);
}

/**
 * One side of a bot's account, as a bar over that of its average rival.
 * @param {"gain" | "loss"} side
 * @param {string} label
 * @param {number} own
 * @param {number | undefined} rivals
 * @param {number} longest
 */
function pointsBar(side, label, own, rivals, longest) {
  /** @type {(amount: number, colour: string) => HTMLElement} */
  const stripe = (amount, colour) =>
    html("i", {
      style: `width:${(100 * Math.abs(amount)) / longest}%;background:var(--${colour})`,
    });
  const comparison =
    rivals === undefined
      ? []
      : [
          html("span", { class: "aside" }, "its average rival"),
          stripe(rivals, "rule"),
          html("span", { class: "aside" }, signed(rivals)),
        ];
  return html(
    "div",
    { class: "points-bar" },
    html("span", {}, label),
    stripe(own, `${side}-fill`),
    html("strong", { class: side }, signed(own)),
    ...comparison,
  );
}

/**
 * @param {number} credit What it won beyond its average rival.
 * @param {number} splashesSaved What it lost less.
 */
function comparisonSentence(credit, splashesSaved) {
  const gap = `${fixed(Math.abs(credit + splashesSaved))} points`;
  if (Math.abs(credit + splashesSaved) < 0.05) return "It is level with its average rival.";
  return credit + splashesSaved > 0
    ? `It is ${gap} ahead of its average rival, mostly by ${credit > splashesSaved ? "earning more credit" : "staying drier"}.`
    : `It is ${gap} behind its average rival, mostly by ${credit < splashesSaved ? "earning less credit" : "being splashed more"}.`;
}

/**
 * @param {Run} run
 * @param {number} botIndex
 */
export function pointsPanel({ results }, botIndex) {
  const standing = results.standings[botIndex];
  const rivals = played(results).filter((rival) => rival.botIndex !== botIndex);
  const [theirGain, theirLoss] =
    rivals.length === 0
      ? []
      : [won, lost].map(
          (figure) => rivals.reduce((sum, it) => sum + figure(it.standing), 0) / rivals.length,
        );
  const gain = won(standing);
  const loss = lost(standing);
  const longest = Math.max(1, gain, -loss, theirGain ?? 0, -(theirLoss ?? 0));
  /** @param {number} count */
  const each = (count) => fixed(count / standing.games);
  return panel(
    "Where its points come from, in an average game",
    rivals.length > 0 && html("p", {}, comparisonSentence(gain - theirGain, loss - theirLoss)),
    pointsBar("gain", `${each(standing.credits)} credits`, gain, theirGain, longest),
    pointsBar("loss", `${each(standing.splashes)} splashes`, loss, theirLoss, longest),
    html(
      "p",
      { class: "footnote" },
      `${each(standing.hits)} hits. Discarded actions: `,
      discards(standing),
    ),
  );
}

/** @param {Run} run */
export function points(run) {
  const ends = played(run.results).flatMap(({ standing }) => [won(standing), lost(standing)]);
  const scale = scaleFor(ends);
  const table = botTable(run, [
    botColumn(run),
    {
      heading: "Splashed",
      kind: "detail",
      cell: (standing) => html("span", { class: "loss" }, signed(lost(standing))),
    },
    chartColumn(scale, (standing) => [
      bar(scale, lost(standing), 0, { fill: "var(--loss-fill)" }),
      bar(scale, 0, won(standing), { fill: "var(--gain-fill)" }),
      dot(scale.at(standing.mean), 50),
    ]),
    {
      heading: "Credit",
      kind: "detail",
      cell: (standing) => html("span", { class: "gain" }, signed(won(standing))),
    },
    { heading: "Hits", kind: "detail", cell: ({ hits, games }) => fixed(hits / games) },
    { heading: "Discarded", kind: "detail", cell: discards },
  ]);
  const explanation =
    `In an average game. To the left, ${SPLASH_POINTS} lost for each splash; to the right, ` +
    `${CREDIT_POINTS} won for each drop as the last hitter. The dot is their sum.`;
  return section("points", "Points won and lost", explanation, table);
}
