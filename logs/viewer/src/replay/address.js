/** Keeps the viewer's place in the address: `#id=1x2y3z&step=120&view=3d&bot=Weakling&follow=bot`. */
import { fingerprint } from "#src/log/game-summary.js";
import {
  addressFields,
  numberInAddress,
  onAddressChange,
  replaceAddress,
} from "#src/ui/address.js";

/** @import { ReplayState } from "#src/replay/state.js" */

/** Browsers refuse a page that rewrites its address several times a second. */
const MILLISECONDS_BETWEEN_WRITES = 400;

/**
 * Goes to the place that the address names. It stays paused there only if that has a step.
 * @param {ReplayState} state
 */
function readAddress(state) {
  const fields = addressFields();
  const step = numberInAddress("step");
  const found = state.badges.findIndex(({ name }) => name === fields.get("bot"));
  const selected = found < 0 ? undefined : found;
  if (step !== undefined) state.seek(step);
  state.set({
    selected,
    is3d: fields.get("view") === "3d",
    following: fields.get("follow") === "bot" ? (selected ?? "balloon") : "balloon",
  });
  state.time = state.step;
  state.tilt = Number(state.is3d);
}

/** @param {ReplayState} state */
function placeOf({ step, is3d, selected, following, badges }) {
  return {
    step,
    view: is3d ? "3d" : undefined,
    bot: selected === undefined ? undefined : badges[selected].name,
    follow: typeof following === "number" ? "bot" : undefined,
  };
}

/**
 * Follows the address, and leaves alone the fields that say which game this is. What it writes has
 * the game's `id`, since the page may later be written again with another game.
 * @param {ReplayState} state
 * @param {AbortSignal} signal
 * @param {(isOtherGame: boolean) => void} onFollow Told whether the address was made for another game.
 * @returns {{ writeSoon: () => void, link: () => string }}
 */
export function linkAddress(state, signal, onFollow) {
  const id = fingerprint(state.game);
  const follow = () => {
    onFollow((addressFields().get("id") ?? id) !== id);
    readAddress(state);
  };
  follow();
  onAddressChange(follow, signal);
  let written = JSON.stringify(placeOf(state));
  let timer = 0;
  signal.addEventListener("abort", () => clearTimeout(timer));

  const link = () => {
    const others = [...addressFields()].filter(([name]) => !Object.hasOwn(placeOf(state), name));
    replaceAddress({ ...Object.fromEntries(others), id, ...placeOf(state) });
    written = JSON.stringify(placeOf(state));
    return location.href;
  };
  const write = () => {
    timer = 0;
    if (signal.aborted || JSON.stringify(placeOf(state)) === written) return;
    link();
    timer = setTimeout(write, MILLISECONDS_BETWEEN_WRITES);
  };
  const writeSoon = () => {
    if (timer === 0) write();
  };
  return { writeSoon, link };
}
