/** The 2015 controller added each player's hash code to its name. */
const HASH_CODE = /(?<=.)_-?\d{6,10}$/;

/**
 * Names fit to show: without hash codes, and all different.
 * @param {string[]} names
 */
export function displayNames(names) {
  const bare = names.map((name) => name.replace(HASH_CODE, ""));
  const taken = new Set(bare);
  return bare.map((name, index) => {
    if (bare.indexOf(name) === index) return name;
    let copy = 2;
    while (taken.has(`${name}_${copy}`)) copy++;
    taken.add(`${name}_${copy}`);
    return `${name}_${copy}`;
  });
}
