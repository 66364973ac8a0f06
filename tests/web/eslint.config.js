// Run from the repository's root, so that it reaches the page and the examples.
import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["tests/web/generated", "tests/web/test-results"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error" } },
  {
    files: ["src/**", "bindings/js/{lib,page}/*", "tests/web/{page,bindings}/*.js"],
    languageOptions: { globals: globals.browser },
  },
  { files: ["examples/**", "bindings/js/{lib,scripts}/*", "tests/**"], languageOptions: { globals: globals.node } },
];
