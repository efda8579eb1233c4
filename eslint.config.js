import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import tseslint from "typescript-eslint";
import { noImportCycle } from "./graders/no-import-cycle.js";

// A module imports only from its own folder and from lower layers.
const layers = [
  ["cli"],
  ["release", "review"],
  ["grading"],
  ["course", "intake", "runner", "analysis", "gradebook", "reports"],
  ["lms"],
  ["criteria"],
  ["system"],
  ["model"],
];

const tests = ["**/*.test.{ts,tsx}", "**/*.fixture.ts"];

const layerRules = layers.flatMap((layer, level) =>
  layer.map((folder) => {
    const closed = layers
      .slice(0, level + 1)
      .flat()
      .filter((other) => other !== folder);
    const patterns = [
      {
        regex: `^(\\.\\./)+(${[...closed, "reference", "student-template", "starter"].join("|")})/`,
        message: "Imports run only downward through the engine's layers. See docs/architecture.md.",
      },
      ...(folder === "model" ? [{ regex: "^node:", message: "The model does no I/O." }] : []),
    ];
    return {
      files: [`graders/engine/${folder}/**`],
      ignores: tests,
      rules: { "no-restricted-imports": ["error", { patterns }] },
    };
  }),
);

export default defineConfig(
  globalIgnores([
    "dist",
    "out",
    "coverage",
    "**/.shipshape-cache",
    "**/.shipshape-packages",
    "graders/examples",
    "graders/tests/fixtures/submissions",
    "graders/tests/fixtures/release-1",
  ]),
  js.configs.recommended,
  tseslint.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ["graders/{engine,bench}/**/*.{ts,tsx}"],
    ignores: tests,
    extends: [tseslint.configs.recommendedTypeChecked],
    plugins: { shipshape: { rules: { "no-import-cycle": noImportCycle } } },
    languageOptions: { parserOptions: { project: "./tsconfig.json", tsconfigRootDir: import.meta.dirname } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      eqeqeq: "error",
      "shipshape/no-import-cycle": "error",
    },
  },
  layerRules,
  {
    files: ["graders/engine/analysis/**"],
    // A course's own rule gets the whole package, and its loader is imported only when there is one.
    ignores: [...tests, "graders/engine/analysis/{compiler,rules/custom}.ts"],
    rules: {
      "@typescript-eslint/no-restricted-imports": [
        "error",
        { name: "ts-morph", allowTypeImports: true, message: "Take its values from analysis/compiler.ts." },
      ],
    },
  },
  {
    // A stub names its parameters and imports before it uses them.
    files: ["**/student-template/**"],
    rules: { "@typescript-eslint/no-unused-vars": "off" },
  },
  {
    // The correct samples use, on purpose, the freedoms that the assignments give.
    files: ["graders/course/*/samples/**"],
    rules: { "@typescript-eslint/no-explicit-any": "off", "prefer-const": "off", "no-var": "off" },
  },
);
