// Run from the repository's root, so that it reaches the page and the examples.
import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["tests/web/generated", "tests/web/test-results"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error" } },
  { files: ["src/**", "tests/web/page/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["examples/**", "tests/**"], languageOptions: { globals: globals.node } },
];
