/** The latest drop: who was splashed, who had the credit, and each player's odds. */
import { CREDIT_POINTS, HITTING_HEIGHT, REACH, SPLASH_POINTS } from "#src/log/rules.js";
import { fill, html } from "#src/ui/dom.js";
import { percent, signed, whole } from "#src/ui/format.js";
import { colourOf, nameTag } from "#src/ui/badges.js";

/** @import { Drop } from "#src/log/game.js" */
/** @import { Panel, ReplayState } from "#src/replay/state.js" */

const DROP_RULES = [
  `When it lands, one player is splashed and loses ${SPLASH_POINTS} points. The nearer and the less lucky a player is, the worse its odds.`,
  `The last player to hit the balloon gains ${CREDIT_POINTS}. A hit needs the balloon within ${REACH} units, at a height of ${HITTING_HEIGHT} or less.`,
];

/**
 * @param {ReplayState} state
 * @param {string} role
 * @param {number | undefined} player
 * @param {number} points
 */
function outcome({ badges }, role, player, points) {
  const who =
    player === undefined
      ? [html("span", { class: "aside" }, "nobody")]
      : [
          nameTag(badges[player]),
          html("strong", { class: points < 0 ? "loss" : "gain" }, signed(points, 0)),
        ];
  return html("p", { class: "outcome" }, html("span", { class: "aside" }, role), ...who);
}

/**
 * @param {ReplayState} state
 * @param {Drop} drop
 */
function oddsList({ badges }, { odds, player: splashed }) {
  if (!odds?.length)
    return [html("p", { class: "aside" }, "Inferred from the scores. This log records no odds.")];
  const likeliestFirst = [...odds.keys()].sort((a, b) => odds[b] - odds[a]);
  const rows = likeliestFirst.map((player) => {
    const width = (100 * odds[player]) / odds[likeliestFirst[0]];
    const bar = html("span", {
      class: "bar",
      style: `width:${width}%;background:${colourOf(badges[player].colourIndex)}`,
    });
    const chance = html("span", { class: "chance" }, percent(odds[player], 1));
    return html(
      "li",
      { class: player === splashed && "splashed" },
      nameTag(badges[player]),
      html("span", {}, bar),
      chance,
    );
  });
  return [
    html("h3", {}, "Odds of being splashed"),
    html("ol", { class: "odds scroller" }, ...rows),
  ];
}

/**
 * @param {ReplayState} state
 * @returns {Panel}
 */
export function lastDrop(state) {
  const { game } = state;
  const element = html("section", { class: "last-drop card" });
  let shown = -1;

  const update = () => {
    const count = game.dropsBy(state.step);
    if (count === shown) return;
    shown = count;
    const drop = game.drops[count - 1];
    if (!drop) {
      const text =
        game.drops.length > 0
          ? "The balloon has not landed yet."
          : "The balloon never lands in this log.";
      fill(
        element,
        html("h2", {}, "Drops"),
        html("p", {}, text),
        ...DROP_RULES.map((line) => html("p", { class: "aside" }, line)),
      );
      return;
    }
    fill(
      element,
      html(
        "header",
        {},
        html("h2", {}, `Drop ${whole(count)} of ${whole(game.drops.length)}`),
        html("span", { class: "aside" }, `step ${whole(drop.step)}`),
      ),
      outcome(state, "Splashed", drop.player, -SPLASH_POINTS),
      outcome(state, "Credit", drop.credit, CREDIT_POINTS),
      ...oddsList(state, drop),
    );
  };
  return { element, update };
}
