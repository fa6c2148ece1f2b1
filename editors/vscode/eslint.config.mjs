import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

const grammarFunctions = ["grammar", "alias", "choice", "optional", "prec", "repeat", "seq", "token"];

export default [
  { ignores: ["**/out/", "**/target/"] },
  js.configs.recommended,
  ...typescript.configs.strict,
  { files: ["**/*.mjs"], languageOptions: { globals: globals.node } },
  {
    files: ["**/grammar.js"],
    languageOptions: { globals: Object.fromEntries(grammarFunctions.map((name) => [name, "readonly"])) },
  },
];
