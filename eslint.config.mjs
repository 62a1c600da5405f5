import js from "@eslint/js";
import globals from "globals";

/** What miniquad's gl.js defines. engine/platform/gl.d.ts gives their types. */
const miniquad = {
  add_missing_functions_stabs: "readonly",
  canvas: "readonly",
  importObject: "readonly",
  wasm_exports: "writable",
  wasm_memory: "writable",
};

export default [
  { ignores: ["target", "fuzz"] },
  js.configs.recommended,
  {
    files: ["engine/platform/page/*.js"],
    languageOptions: { globals: { ...globals.browser, ...miniquad } },
  },
  { files: ["examples/*.mjs", "tests/clients/*.mjs"], languageOptions: { globals: globals.node } },
];
