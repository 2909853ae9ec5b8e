/**
 * Keeps the step, the view and the selected bot in the address: `#step=120&view=3d&bot=Weakling`.
 */

/** @import { ReplayState } from "#src/replay/state.js" */

/** Browsers refuse a page that rewrites its address several times a second. */
const MILLISECONDS_BETWEEN_WRITES = 400;

/**
 * @param {ReplayState} state
 * @returns {boolean} Whether the address names a step.
 */
export function readAddress(state) {
  const fields = new URLSearchParams(location.hash.slice(1));
  const step = Number.parseInt(fields.get("step") ?? "", 10);
  if (Number.isNaN(step)) return false;
  const selected = state.badges.findIndex(({ name }) => name === fields.get("bot"));
  state.seek(step);
  state.select(selected < 0 ? undefined : selected);
  state.set({ is3d: fields.get("view") === "3d" });
  state.time = state.step;
  state.tilt = Number(state.is3d);
  return true;
}

/** @param {string} fragment */
function setFragment(fragment) {
  history.replaceState(null, "", location.href.split("#")[0] + fragment);
}

export function clearAddress() {
  setFragment("");
}

/** @param {ReplayState} state */
function fragmentFor({ step, is3d, selected, badges }) {
  const fields = new URLSearchParams({ step: String(step) });
  if (is3d) fields.set("view", "3d");
  if (selected !== undefined) fields.set("bot", badges[selected].name);
  return `#${fields}`;
}

/**
 * Follows edits to the address.
 * @param {ReplayState} state
 * @param {AbortSignal} signal
 * @returns {() => void} Writes the state to the address, soon, if it has changed.
 */
export function linkAddress(state, signal) {
  let written = fragmentFor(state);
  let timer = 0;
  addEventListener("hashchange", () => readAddress(state), { signal });
  signal.addEventListener("abort", () => clearTimeout(timer));

  const write = () => {
    timer = 0;
    if (fragmentFor(state) === written) return;
    written = fragmentFor(state);
    setFragment(written);
    timer = setTimeout(write, MILLISECONDS_BETWEEN_WRITES);
  };
  return () => {
    if (timer === 0) write();
  };
}
