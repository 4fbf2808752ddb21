import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build*/", ".venv/"] },
  js.configs.recommended,
  { files: ["src/**/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  { files: ["recipes/bugs/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["recipes/bugs/freeze.js"], languageOptions: { sourceType: "script" } },
  { ignores: ["src/**"], languageOptions: { globals: globals.node } },
];
