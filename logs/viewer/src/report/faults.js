import { commandLine, section } from "#src/report/parts.js";
import { causesIn, replayCommand } from "#src/report/results.js";
import { html } from "#src/ui/dom.js";
import { counted, whole } from "#src/ui/format.js";
import { nameTag } from "#src/ui/marks.js";

/** @import { Results, Standing } from "#src/report/results.js" */

/**
 * @param {Results} results
 * @param {Standing} standing
 * @param {number} place
 */
function faultCard(results, { name, faults: total, faults_by_cause, first_faults }, place) {
  const causes = causesIn(faults_by_cause).map(([cause, count]) => `${cause} ${whole(count)}`);
  const examples = first_faults.map(({ game, step, cause, message }) =>
    html(
      "li",
      {},
      `Game ${game}, step ${step}, ${cause}`,
      message && ": ",
      message && html("code", {}, message),
    ),
  );
  return html(
    "div",
    { class: "card fault" },
    html(
      "header",
      {},
      nameTag({ name, mark: place }),
      html("span", { class: "loss" }, `${counted(total, "fault")} (${causes.join(", ")})`),
    ),
    html("ul", {}, ...examples),
    first_faults[0] && commandLine(replayCommand(results, first_faults[0].game)),
  );
}

/** @param {Results} results */
export function faults(results) {
  const cards = results.standings.flatMap((standing, place) =>
    standing.faults > 0 ? [faultCard(results, standing, place)] : [],
  );
  const explanation =
    cards.length > 0
      ? "A bot that faults stands still for the rest of that game. The earliest faults are listed, with the command that replays the first."
      : "None. No bot panicked, crashed, ran out of time or broke the protocol.";
  return section("faults", "Faults", explanation, ...cards);
}
