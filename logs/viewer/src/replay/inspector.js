/** The selected bot: its stats, where it stands, and what it did. */
import { gapBetween } from "#src/log/game.js";
import { describeAction, explainDiscard, nextDiscard } from "#src/replay/explain.js";
import { button, facts, fill, html, prose } from "#src/ui/dom.js";
import { fixed, vector, whole } from "#src/ui/format.js";
import { iconButton } from "#src/ui/icons.js";
import { nameTag } from "#src/ui/marks.js";

/** @import { Panel, ReplayState } from "#src/replay/state.js" */

/**
 * @param {ReplayState} state
 * @param {number} player
 */
function readings({ game, step }, player) {
  const { speed, strength, luck } = game.header.players[player];
  const [position, balloon, velocity] = [
    game.position(step, player),
    game.balloon(step),
    game.velocity(step),
  ];
  return facts([
    ["Speed / strength / luck", Boolean(speed) && [speed, strength, luck].join(" / ")],
    ["Turn", `${player + 1} of ${game.playerCount}`],
    ["Position", vector([position.x, position.y])],
    ["Gap to the balloon", fixed(gapBetween(position, balloon), 2)],
    ["Balloon", vector([balloon.x, balloon.y, balloon.z])],
    ["Balloon's velocity", velocity && vector([velocity.x, velocity.y, velocity.z])],
  ]);
}

/**
 * Bots number steps from 0, so the action that led to step k was chosen at their step k − 1.
 * @param {ReplayState} state
 * @param {number} player
 */
function deed({ game, step }, player) {
  /** @type {(heading: string, code: string | undefined, trouble?: string) => HTMLElement} */
  const box = (heading, code, trouble) =>
    html(
      "div",
      { class: trouble ? "deed troubled" : "deed" },
      html("h3", {}, heading),
      code && html("code", {}, code),
      trouble && html("p", {}, trouble),
    );

  const fault = game.faultBy(step, player);
  if (fault)
    return box(
      `Fault at its step ${whole(fault.step - 1)}: ${fault.cause}`,
      fault.message,
      "It stands still from then on.",
    );
  if (!game.hasActions)
    return html(
      "p",
      { class: "aside" },
      ...prose("This log records no actions. `wbw play --out log.json` writes one that does."),
    );
  const action = game.action(step, player);
  if (!action || step === 0) return box("No action yet", undefined);
  const reason = explainDiscard(game, step, player);
  return box(
    `${reason ? "Discarded" : "Action"} at its step ${whole(step - 1)}`,
    describeAction(action),
    reason,
  );
}

/**
 * The buttons outlive each step, so that they can be pressed during playback.
 * @param {ReplayState} state
 * @param {number} player
 */
function botCard(state, player) {
  const { game } = state;
  const body = html("div");
  const follow = button(
    { class: "plain" },
    () => state.set({ following: state.following === player ? "balloon" : player }),
    "Follow",
  );
  const hasDiscards = nextDiscard(game, 0, player) !== undefined;
  const seekDiscard = () => state.seek(nextDiscard(game, state.step, player) ?? state.step);
  const parts = [
    html(
      "header",
      {},
      html("h2", {}, nameTag(state.badges[player])),
      iconButton("close", "Deselect", () => state.select(undefined)),
    ),
    body,
    html(
      "footer",
      {},
      follow,
      hasDiscards && button({ class: "plain" }, seekDiscard, "Next discarded action"),
    ),
  ];
  const update = () => {
    fill(body, deed(state, player), readings(state, player));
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
