import js from "@eslint/js";
import globals from "globals";

const markupFromText = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
  property,
  message: "Build nodes with `html()`, so that names and messages stay text.",
}));

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      "max-lines": ["error", 250],
      "no-restricted-properties": ["error", ...markupFromText],
    },
  },
  { files: ["src/**"], languageOptions: { globals: globals.browser } },
  // Tests hand functions to the page, so they use both sets.
  {
    files: ["test/**", "bench/**"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
