import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { Linter } from "eslint";
import ts from "typescript";
import tseslint from "typescript-eslint";
import { expect, it, onTestFinished } from "vitest";
import { noImportCycle } from "../no-import-cycle.js";

/** Lints a.ts, which imports b.ts, which imports c.ts. */
function lint(lastFile: string) {
  const cwd = mkdtempSync(path.join(tmpdir(), "shipshape-lint-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const first = 'export type A = 1;\nimport "./b.js";';
  const files = { "a.ts": first, "b.ts": 'import "./c.js";', "c.ts": `${lastFile}\nexport {};` };
  for (const [name, text] of Object.entries(files)) writeFileSync(path.join(cwd, name), text);
  const file = path.join(cwd, "a.ts");
  const program = ts.createProgram([file], { module: ts.ModuleKind.NodeNext, noLib: true, types: [] });
  program.getTypeChecker();
  const config = {
    files: ["*.ts"],
    languageOptions: { parser: tseslint.parser, parserOptions: { programs: [program] } },
    plugins: { local: { rules: { cycle: noImportCycle } } },
    rules: { "local/cycle": "error" },
  };
  return new Linter({ cwd }).verify(first, config, file);
}

it.each([
  'import "./a.js";',
  'import type { A } from "./a.js";',
  'export type * from "./a.js";',
  'type B = import("./a.js").A;',
  'const load = () => import("./a.js");',
])("refuses a cycle that is closed by %s", (code) => {
  expect(lint(code)).toMatchObject([
    { line: 2, message: expect.stringContaining("a.ts → b.ts → c.ts → a.ts") },
  ]);
});

it("does not blame a file that only imports a cycle", () => {
  expect(lint('import "./b.js";')).toEqual([]);
});
