import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv/", "dist/", "tests/compatibility/"] },
  // Foundry runs a macro as the body of an async function, which is neither a script nor a module.
  { ignores: ["compiler/rulec/formats/foundry/macro.js"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  {
    // A module runs in browsers and in Node, so it may use only what both have.
    files: ["compiler/rulec/codegen/**/*.js", "**/*.mjs"],
    languageOptions: { globals: globals["shared-node-browser"] },
  },
  {
    // A module follows its pack, which may have an input that nothing reads, or a condition that is always true.
    files: ["**/*.mjs"],
    rules: {
      "no-constant-binary-expression": "off",
      "no-constant-condition": "off",
      // Two conditions that read alike each throw their own dice.
      "no-dupe-else-if": "off",
      "no-unused-vars": "off",
      "prefer-const": "off",
    },
  },
  {
    files: ["compiler/rulec/sheets/**/*.js", "compiler/rulec/studio/**/*.js"],
    languageOptions: { globals: { ...globals.browser, ...globals.worker } },
    rules: {
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "A pack's text must stay text. Build elements, or set textContent.",
        })),
      ],
    },
  },
  { files: ["tests/**/*.js", "tests/**/*.mjs"], languageOptions: { globals: globals.node } },
];
