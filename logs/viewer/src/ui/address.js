/** The fields after the `#` of the page's address. */

/** @typedef {Record<string, string | number | undefined>} Fields */

export function addressFields() {
  return new URLSearchParams(location.hash.slice(1));
}

/**
 * @param {string} name
 * @returns {number | undefined} Nothing unless the field is a whole number.
 */
export function numberInAddress(name) {
  const text = addressFields().get(name) ?? "";
  return /^\d{1,15}$/.test(text) ? Number(text) : undefined;
}

/** @param {Fields} fields Absent ones are left out. */
export function fragmentOf(fields) {
  const present = Object.entries(fields).filter(([, value]) => value !== undefined);
  return `#${new URLSearchParams(present.map(([name, value]) => [name, String(value)]))}`;
}

/**
 * Changes the address without adding to the history.
 * @param {Fields} fields
 */
export function replaceAddress(fields) {
  history.replaceState(
    history.state,
    "",
    location.href.split("#")[0] + fragmentOf(fields).replace(/#$/, ""),
  );
}

/**
 * Unlike `hashchange`, this comes before the browser restores the scroll position.
 * @param {() => void} listener
 * @param {AbortSignal} [signal]
 */
export function onAddressChange(listener, signal) {
  addEventListener("popstate", listener, { signal });
}
