/** The row of playback controls. */
import { SPEEDS } from "#src/replay/state.js";
import { copyButton } from "#src/ui/copy.js";
import { fill, html, setText } from "#src/ui/dom.js";
import { whole } from "#src/ui/format.js";
import { icon, iconButton } from "#src/ui/icons.js";

/** @import { Panel, ReplayState } from "#src/replay/state.js" */

/**
 * @param {ReplayState} state
 * @param {() => string} link The address of this moment.
 * @param {() => void} showShortcuts
 * @returns {Panel}
 */
export function playbackControls(state, link, showShortcuts) {
  const play = iconButton("play", "Play", () => state.togglePlay());
  play.classList.add("primary");
  const keys = iconButton("keys", "Keyboard shortcuts", showShortcuts);
  keys.classList.add("needs-keyboard");
  const step = html("strong", { class: "current-step" });
  const speed = html(
    "select",
    { "aria-label": "Speed" },
    ...SPEEDS.map((value) => html("option", { value }, `${value}×`)),
  );
  speed.addEventListener("change", () => state.set({ speed: Number(speed.value) }));

  const element = html(
    "div",
    { class: "playback-controls" },
    iconButton("previousDrop", "Previous drop", () => state.seekDrop(-1)),
    iconButton("back", "Step back", () => state.seek(state.step - 1)),
    play,
    iconButton("forward", "Step forward", () => state.seek(state.step + 1)),
    iconButton("nextDrop", "Next drop", () => state.seekDrop(1)),
    html(
      "span",
      { class: "counter" },
      html("span", { class: "wide-only" }, "Step "),
      step,
      ` / ${whole(state.game.steps)}`,
    ),
    speed,
    copyButton(
      "Copy link",
      link,
      () => "Copy it from the address bar",
      icon("link"),
      html("span", { class: "wide-only" }, "Copy link"),
    ),
    keys,
  );

  const update = () => {
    setText(step, whole(state.step));
    if (speed.value !== String(state.speed)) speed.value = String(state.speed);
    const label = state.playing ? "Pause" : "Play";
    if (play.title === label) return;
    play.title = play.ariaLabel = label;
    fill(play, icon(state.playing ? "pause" : "play"));
  };
  return { element, update };
}
