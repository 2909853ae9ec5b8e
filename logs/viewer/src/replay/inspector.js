/** The selected bot: its score, its totals, and its latest turn. */
import { rankingAt } from "#src/log/game-summary.js";
import { CREDIT_POINTS, SPLASH_POINTS } from "#src/log/rules.js";
import { actionBox, figuresTable, notesList } from "#src/replay/turn.js";
import { button, fill, html, setText } from "#src/ui/dom.js";
import { ordinal, signed, whole } from "#src/ui/format.js";
import { iconButton } from "#src/ui/icons.js";
import { nameTag } from "#src/ui/badges.js";

/** @import { EventSteps } from "#src/log/game-summary.js" */
/** @import { Panel, ReplayState } from "#src/replay/state.js" */
/** @typedef {{ key: keyof EventSteps, label: string, noun: string, points?: number }} Kind */

/** @type {Kind[]} */
const KINDS = [
  { key: "credits", label: "Credits", noun: "credit", points: CREDIT_POINTS },
  { key: "splashes", label: "Splashes", noun: "splash", points: -SPLASH_POINTS },
  { key: "hits", label: "Hits", noun: "hit" },
  { key: "discards", label: "Discarded", noun: "discarded action" },
  { key: "marks", label: "Notes", noun: "note or drawing" },
];

/**
 * A total so far, of the game's, between buttons that go to each one, round and round.
 * @param {ReplayState} state
 * @param {Kind} kind
 * @param {number[]} steps
 * @returns {Panel}
 */
function tally(state, { key, label, noun, points }, steps) {
  const count = html("span", { class: "count" });
  const pointsSoFar = html("span", { class: "tally-points" });
  /** @param {number} step */
  const countBy = (step) => steps.findLastIndex((at) => at <= step) + 1;
  const arrows = [
    iconButton("back", `Previous ${noun}`, () =>
      state.jump(steps.at(countBy(state.step - 1) - 1) ?? 0),
    ),
    iconButton("forward", `Next ${noun}`, () => state.jump(steps[countBy(state.step)] ?? steps[0])),
  ];
  for (const arrow of arrows) arrow.disabled = steps.length === 0;
  const element = html(
    "div",
    { class: `tally ${key}` },
    label,
    pointsSoFar,
    arrows[0],
    count,
    arrows[1],
  );
  const update = () => {
    const soFar = countBy(state.step);
    setText(count, steps.length > 0 ? `${whole(soFar)} of ${whole(steps.length)}` : "none");
    setText(pointsSoFar, points && soFar > 0 ? signed(points * soFar, 0) : "");
    element.classList.toggle("current", steps[soFar - 1] === state.step);
  };
  return { element, update };
}

/**
 * The buttons outlive each step, so that they can be pressed during playback.
 * @param {ReplayState} state
 * @param {number} player
 */
function botCard(state, player) {
  const { game } = state;
  const { speed, strength, luck } = game.header.players[player];
  const eventSteps = state.eventStepsOf(player);
  const tallies = KINDS.filter(({ key, points }) => points || eventSteps[key].length > 0).map(
    (kind) => tally(state, kind, eventSteps[kind.key]),
  );
  const standing = html("span", { class: "standing" });
  const action = html("div");
  const notes = notesList(state);
  const figures = html("div");
  const turn = html("div", { class: "turn" }, action, notes.element, figures);
  const follow = button(
    { class: "plain" },
    () => state.set({ following: state.following === player ? "balloon" : player }),
    "Follow",
  );
  const about = [
    `Turn ${player + 1} of ${game.playerCount}`,
    speed && `Speed ${speed}, strength ${strength}, luck ${luck}`,
  ];
  const parts = [
    html(
      "header",
      {},
      html("h2", {}, nameTag(state.badges[player])),
      standing,
      iconButton("close", "Deselect", () => state.select(undefined)),
    ),
    html("div", {}, ...tallies.map(({ element }) => element)),
    turn,
    html("footer", {}, html("p", { class: "aside" }, about.filter(Boolean).join("\n")), follow),
  ];
  const update = () => {
    const rank = rankingAt(game, state.step).find((row) => row.player === player)?.rank ?? 1;
    const score = html("strong", {}, whole(game.score(state.step, player)));
    fill(standing, `${ordinal(rank)} `, score);
    for (const panel of tallies) panel.update();
    fill(action, actionBox(state, player));
    notes.update();
    fill(figures, figuresTable(state, player));
    follow.setAttribute("aria-pressed", String(state.following === player));
  };
  return { player, parts, update };
}

/**
 * @param {ReplayState} state
 * @returns {Panel}
 */
export function inspector(state) {
  const element = html("section", { class: "inspector card", "aria-label": "Selected bot" });
  /** @type {ReturnType<typeof botCard> | undefined} */
  let card;
  const update = () => {
    const { selected } = state;
    element.hidden = selected === undefined;
    if (selected === undefined) return;
    if (card?.player !== selected) {
      card = botCard(state, selected);
      fill(element, ...card.parts);
    }
    card.update();
  };
  return { element, update };
}
