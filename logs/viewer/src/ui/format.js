/** Numbers as people read them, the same in every locale. */

/**
 * `Intl.NumberFormat` would add a tenth to the time that a replay takes to open.
 * @param {number} value An integer.
 */
export function whole(value) {
  return String(value)
    .replace(/\B(?=(\d{3})+$)/g, ",")
    .replace("-", "−");
}

/**
 * An exact half goes to the even digit, as it does in the terminal. `toFixed` would round it up.
 * @param {number} size Not negative.
 * @param {number} places
 */
function digitsOf(size, places) {
  const isHalf = (size * 2 ** (places + 1)) % 2 === 1;
  const scale = 10 ** places;
  return (isHalf ? (2 * Math.round((size * scale) / 2)) / scale : size).toFixed(places);
}

/**
 * @param {number} value
 * @param {number} places
 */
export function fixed(value, places = 1) {
  if (!Number.isFinite(value)) return "not finite";
  const size = Math.abs(value);
  const digits = size < 1e9 ? digitsOf(size, places) : size.toExponential(2);
  return value < 0 && Number(digits) !== 0 ? `−${digits}` : digits;
}

/**
 * @param {number} value
 * @param {number} places
 */
export function signed(value, places = 1) {
  const text = fixed(value, places);
  return value > 0 && Number(text) !== 0 ? `+${text}` : text;
}

/**
 * @param {number} share From 0 to 1.
 * @param {number} places
 */
export function percent(share, places = 0) {
  return `${fixed(share * 100, places)}%`;
}

/**
 * @param {number[]} parts
 * @param {number} places
 */
export function vector(parts, places = 2) {
  return `(${parts.map((part) => fixed(part, places)).join(", ")})`;
}

/**
 * @param {number} amount
 * @param {string} noun
 */
export function counted(amount, noun) {
  return `${whole(amount)} ${noun}${amount === 1 ? "" : "s"}`;
}

/** @type {Intl.PluralRules | undefined} Made when first needed, since that is slow. */
let ordinals;
/** @type {Record<string, string>} */
const ORDINAL_ENDINGS = { one: "st", two: "nd", few: "rd", other: "th" };

/** @param {number} rank */
export function ordinal(rank) {
  ordinals ??= new Intl.PluralRules("en-US", { type: "ordinal" });
  return `${rank}${ORDINAL_ENDINGS[ordinals.select(rank)]}`;
}

/**
 * A key of the logs, such as `too_high`, as words.
 * @param {string} key
 */
export function spelled(key) {
  return key.replaceAll("_", " ");
}
