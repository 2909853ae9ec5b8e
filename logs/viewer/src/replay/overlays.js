/** What lies over the stage: the leading scores, the selected bot's notes, and the final result. */
import { rankingAt } from "#src/log/game-summary.js";
import { notesList } from "#src/replay/turn.js";
import { button, fill, html, listed } from "#src/ui/dom.js";
import { counted, whole } from "#src/ui/format.js";
import { iconButton } from "#src/ui/icons.js";
import { badgeIcon, named, nameTag } from "#src/ui/badges.js";

/** @import { Panel, ReplayState } from "#src/replay/state.js" */

/**
 * The best few at this step. The selected bot takes the last row if it is not among them.
 * @param {ReplayState} state
 * @param {number} most
 */
function leadingRows({ game, step, selected, badges }, most) {
  const ranking = rankingAt(game, step);
  const own = ranking.slice(most).filter(({ player }) => player === selected);
  return [...ranking.slice(0, most - own.length), ...own].map(({ player, rank, score }) =>
    html(
      "li",
      { class: player === selected && "chosen" },
      html("span", { class: "aside" }, String(rank)),
      nameTag(badges[player]),
      html("strong", {}, whole(score)),
    ),
  );
}

/**
 * @param {ReplayState} state
 * @returns {Panel}
 */
export function leaders(state) {
  const element = html("ol", { class: "leaders ranking", "aria-label": "Leaders" });
  let shown = "";
  const update = () => {
    const wanted = `${state.game.dropsBy(state.step)} ${state.selected}`;
    if (shown !== wanted) fill(element, ...leadingRows(state, 3));
    shown = wanted;
  };
  return { element, update };
}

/**
 * On a phone the selected bot's panel is below the screen, so its notes show here too.
 * @param {ReplayState} state
 * @returns {Panel}
 */
export function caption(state) {
  const { element, update } = notesList(state);
  return { element: html("div", { class: "caption", "aria-hidden": "true" }, element), update };
}

/** @param {ReplayState} state */
function resultText({ game, badges }) {
  const ranking = rankingAt(game, game.steps);
  const winners = ranking.filter(({ rank }) => rank === 1).map(({ player }) => badges[player]);
  const first = ranking[0];
  const next = ranking[winners.length];
  const lead = next && counted(first.score - next.score, "point");
  const names = listed(winners.map(named), 2);
  if (game.isCut)
    return { winners: [], title: ["The replay ends here"], detail: "The game went on" };
  if (ranking.length === 1) return { winners, title: [...names, " played alone"] };
  if (!next) return { winners: [], title: ["A tie"] };
  const verb = winners.length > 1 ? " share the win" : " wins";
  return { winners, title: [...names, verb], detail: `by ${lead}` };
}

/**
 * @param {ReplayState} state
 * @returns {Panel}
 */
export function resultCard(state) {
  const { winners, title, detail } = resultText(state);
  const rows = html("ol", { class: "ranking" });
  let isDismissed = false;
  const dismiss = () => {
    isDismissed = true;
    update();
  };
  const element = html(
    "section",
    { class: "result-card card", "aria-label": "Result", hidden: true },
    iconButton("close", "Hide the result", dismiss),
    html(
      "div",
      { class: "winners" },
      ...winners.slice(0, 3).map(({ colourIndex }) => badgeIcon(colourIndex)),
    ),
    html("h2", {}, ...title),
    detail && html("p", {}, detail),
    rows,
    button({ class: "primary" }, () => state.togglePlay(), "Watch again"),
  );
  const update = () => {
    const isOver = state.step === state.game.steps && state.step > 0 && !state.playing;
    isDismissed &&= isOver;
    element.hidden = !isOver || isDismissed;
    if (isOver) fill(rows, ...leadingRows(state, 4));
  };
  return { element, update };
}
