/** One turn of the selected bot: what it saw, what it thought and what it did. */
import { gapBetween } from "#src/log/game.js";
import { describeAction, explainContest, explainDiscard } from "#src/replay/explain.js";
import { fill, html, withCodeSpans } from "#src/ui/dom.js";
import { fixed, vector, whole } from "#src/ui/format.js";

/** @import { Panel, ReplayState } from "#src/replay/state.js" */
/** @import { Child } from "#src/ui/dom.js" */

/**
 * @param {string} heading
 * @param {string | undefined} code
 * @param {boolean} isFailure
 * @param {Child[]} [remark]
 */
function box(heading, code, isFailure, remark) {
  return html(
    "div",
    { class: isFailure ? "action-box failed" : "action-box" },
    html("h3", {}, heading),
    code && html("code", {}, code),
    remark && html("p", {}, ...remark),
  );
}

/**
 * Bots number steps from 0, so the action that led to step k was chosen at their step k − 1.
 * @param {ReplayState} state
 * @param {number} player
 */
export function actionBox(state, player) {
  const { game, step } = state;
  const fault = game.faultBy(step, player);
  if (fault) {
    const heading = `Fault at its step ${whole(fault.step - 1)}: ${fault.cause}`;
    return box(heading, fault.message, true, ["It stands still from then on."]);
  }
  if (!game.hasActions) {
    const hint = "This log records no actions. A JSON log, such as a run's `log.json`, does.";
    return html("p", { class: "aside" }, ...withCodeSpans(hint));
  }
  const action = game.action(step, player);
  if (!action || step === 0) return box("No action yet", undefined, false);
  const reason = explainDiscard(game, step, player);
  return box(
    `${reason ? "Discarded" : "Action"} at its step ${whole(step - 1)}`,
    describeAction(action),
    Boolean(reason),
    reason ? [reason] : explainContest(state, player),
  );
}

/**
 * The selected bot's notes. One list serves every step, and stays scrolled to where it was put.
 * @param {ReplayState} state
 * @returns {Panel}
 */
export function notesList(state) {
  const element = html("ul", { class: "notes", "aria-label": "Its notes" });
  let wantedTop = 0;
  let restoredTop = 0;
  const update = () => {
    const { game, step, selected } = state;
    const marks = selected === undefined ? [] : game.marks(step, selected);
    const texts = marks.flatMap(({ note }) => note ?? []);
    if (texts.length === 0 && element.hidden) return;
    // A step with fewer notes scrolls the list too, which is not the viewer's choice.
    if (element.scrollTop !== restoredTop) wantedTop = element.scrollTop;
    element.hidden = texts.length === 0;
    fill(element, ...texts.map((text) => html("li", { dir: "auto" }, text)));
    if (wantedTop > 0) element.scrollTop = wantedTop;
    restoredTop = wantedTop > 0 ? element.scrollTop : 0;
  };
  return { element, update };
}

/**
 * The figures before the turn, beside those that the stage shows.
 * @param {ReplayState} state
 * @param {number} player
 */
export function figuresTable({ game, step, badges }, player) {
  /** @type {(at: number) => Record<string, string>} */
  const figuresAt = (at) => {
    const position = game.position(at, player);
    const balloon = game.balloon(at);
    const velocity = game.velocity(at);
    return {
      Height: fixed(balloon.z, 2),
      Gap: fixed(gapBetween(position, balloon), 2),
      Position: vector([position.x, position.y], 1),
      Balloon: vector([balloon.x, balloon.y], 1),
      ...(velocity && { Velocity: vector([velocity.x, velocity.y, velocity.z], 1) }),
    };
  };

  const seen = figuresAt(Math.max(0, step - 1));
  const now = figuresAt(step);
  // A hit applies at once, with a roll that the log does not hold.
  if (badges.some((_, other) => other < player && game.didHit(step, other)))
    seen.Velocity = "after a rival's hit";
  const hadTurn = step > 0 && !game.faultBy(step - 1, player);
  /** @type {(tag: "th" | "td", label: string, before: string, after: string) => HTMLElement} */
  const row = (tag, label, before, after) =>
    html(
      "tr",
      {},
      html("th", {}, label),
      html(tag, {}, hadTurn ? before : ""),
      html(tag, {}, after),
    );
  return html(
    "table",
    { class: "turn-figures" },
    row("th", "", "It saw", "Now"),
    ...Object.keys(now).map((label) => row("td", label, seen[label], now[label])),
  );
}
