import { expect, it } from "vitest";
import { bareImports } from "./find-imports.js";

it("finds packages and aliases however they are imported", () => {
  const text = `import a from "a"; import "./b"; export * from '@/c';\nconst d = require("node:d");\nimport(\n"e/f");`;
  expect(bareImports(text, false)).toEqual(["a", "@/c", "node:d", "e/f"]);
});

it("passes over comments, strings, JSX text and calls that only look like imports", () => {
  const text = `// import "a"\nf('from "b"', <p>from "c"</p>); Array.from("d"); vi.stubEnv("e"); import "f";`;
  expect(bareImports(text, true)).toEqual(["f"]);
});
