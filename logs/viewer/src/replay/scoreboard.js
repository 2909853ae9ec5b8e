/** The scores at the current step, best first. A row selects its bot. */
import { rankingAt } from "#src/log/game-summary.js";
import { button, html, setText } from "#src/ui/dom.js";
import { signed, whole } from "#src/ui/format.js";
import { nameTag } from "#src/ui/badges.js";
import { clamp } from "#src/ui/scale.js";

/** @import { Panel, ReplayState } from "#src/replay/state.js" */

/** How many steps a change of score stays beside the score. */
const CHANGE_SHOWN_STEPS = 3;

/**
 * @param {ReplayState} state
 * @param {number} player
 */
function scoreRow(state, player) {
  const { game, badges } = state;
  const [rank, status, change, score] = ["rank", "status", "change", "score"].map((part) =>
    html("span", { class: part }),
  );
  const toggle = () => state.select(state.selected === player ? undefined : player);
  const element = button(
    { class: "score-row" },
    toggle,
    rank,
    nameTag(badges[player]),
    status,
    change,
    score,
  );

  /**
   * @param {{ rank: number, score: number }} standing
   * @param {number} place
   */
  const update = (standing, place) => {
    const { step } = state;
    const gained = standing.score - game.score(Math.max(0, step - CHANGE_SHOWN_STEPS), player);
    const fault = game.faultBy(step, player);
    setText(rank, String(standing.rank));
    setText(status, fault ? fault.cause : game.lastHitter(step) === player ? "★ last hit" : "");
    setText(change, gained === 0 ? "" : signed(gained, 0));
    setText(score, whole(standing.score));
    status.classList.toggle("loss", Boolean(fault));
    change.className = `change ${gained < 0 ? "loss" : "gain"}`;
    element.setAttribute("aria-pressed", String(state.selected === player));
    element.style.transform = `translateY(${100 * place}%)`;
  };
  return { element, update };
}

/**
 * Rows slide to their places and keep their order in the page, so the focus survives a change of rank.
 * @param {ReplayState} state
 * @returns {Panel}
 */
export function scoreboard(state) {
  const rows = state.badges.map((_, player) => scoreRow(state, player));
  const list = html("div", { class: "score-rows" }, ...rows.map((row) => row.element));
  const scroller = html("div", { class: "scroller" }, list);
  const element = html(
    "section",
    { class: "scoreboard card", style: `--rows:${rows.length}` },
    html("h2", {}, "Scores"),
    scroller,
  );
  let revealed = -1;

  const update = () => {
    const ranking = rankingAt(state.game, state.step);
    ranking.forEach((standing, index) => rows[standing.player].update(standing, index));
    const place = ranking.findIndex(({ player }) => player === state.selected);
    if (place === revealed) return;
    revealed = place;
    if (place < 0) return;
    // Not `scrollIntoView`, which on a phone would also scroll the stage out of sight.
    const rowHeight = list.offsetHeight / rows.length;
    const top = place * rowHeight;
    scroller.scrollTop = clamp(scroller.scrollTop, top + rowHeight - scroller.clientHeight, top);
  };
  return { element, update };
}
