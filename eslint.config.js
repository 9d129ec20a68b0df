import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target", "**/*.d.ts"] },
  js.configs.recommended,
  { files: ["assets/**"], languageOptions: { globals: globals.browser } },
  { files: ["assets/foundry/**"], languageOptions: { globals: { CONFIG: false, Hooks: false, foundry: false, game: false, ui: false } } },
  { files: ["assets/site/offline.js"], languageOptions: { globals: globals.serviceworker } },
  { files: ["tests/**", ".ci/**", "site/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
