import { expect, it } from "vitest";
import { importsIn, replaceImports } from "./imports.js";

const specifiersIn = (path: string, text: string) => importsIn(path, text).map(({ specifier }) => specifier);

it.each([
  'import type { A } from "./a";',
  "export * as a from './a'",
  'import /* why */ "./a";',
  "await import(\n  // why\n  `./a`\n);",
  'const a = require("./a");',
  'import a = require("./a");',
  'let a: import("./a").A;',
  'vi.mock("./a", () => ({}));',
  'const quote = /"/; import "./a";',
  'class A { f( {\nimport "./a";',
])("finds the import in %j", (text) => {
  expect(specifiersIn("x.ts", text)).toEqual(["./a"]);
});

it.each([
  '// import "./a";',
  'f(); /*\nimport "./a";\n*/',
  "const help = 'import \"./a\"';",
  'const help = `\nimport "./a"`;',
  'Array.from("./a"); loader.require("./a"); myrequire("./a");',
  'import "vitest"; import ".hidden";',
])("finds none in %j", (text) => {
  expect(specifiersIn("x.ts", text)).toEqual([]);
});

it.each([
  'const p = <p>It\'s `src/*` from "./b"</p>; import("./a");',
  'const same = <T,>(x: T) => x;\nimport("./a");',
])("reads the TSX in %j", (text) => {
  expect(specifiersIn("x.tsx", text)).toEqual(["./a"]);
});

it.each(["(", "<T>(a=", "`${", "[{a:"])("reads past %s nested 100,000 deep", (opening) => {
  expect(specifiersIn("x.ts", `x = ${opening.repeat(100_000)} import("./a")`)).toEqual(["./a"]);
});

it("replaces imports, and leaves the same text in strings and comments", () => {
  const text = (path: string) =>
    `/* é😀 from "./A" */ import "${path}"; f("./A"); require('${path}'); import "./b";`;
  expect(replaceImports(text("./A"), importsIn("x.ts", text("./A")), new Map([["./A", "../a"]]))).toBe(
    text("../a"),
  );
});
