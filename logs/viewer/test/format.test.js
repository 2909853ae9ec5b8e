import assert from "node:assert/strict";
import { test } from "node:test";
import { fixed } from "#src/ui/format.js";

test("numbers are rounded as Rust does it: by their exact value, and halves to even", () => {
  const cases = [
    [0.5, 0, "0"],
    [1.5, 0, "2"],
    [-2.5, 0, "−2"],
    [0.25, 1, "0.2"],
    [0.75, 1, "0.8"],
    [0.125, 2, "0.12"],
    [0.15, 1, "0.1"],
    [0.45, 1, "0.5"],
    [3, 0, "3"],
  ];
  for (const [value, places, text] of cases) assert.equal(fixed(value, places), text, `${value}`);
});
