import { expect, it } from "vitest";
import { evidenceOf } from "./evidence.js";

/** The failure is at `§`. */
function excerptOf(marked: string, file = "tests/pre/a.test.ts") {
  const before = marked.slice(0, marked.indexOf("§")).split("\n");
  const frames = [{ file, line: before.length, column: before.at(-1).length + 1 }];
  const files = { [file]: marked.replace("§", "") };
  return evidenceOf({ status: "failed", failure: { message: "", frames } }, file, files).call;
}

const STATEMENTS = [
  "const result = twice(2)\nexpect(result).§toBe(4)",
  "expect(twice(2)).§toEqual({\n  a: [1,\n    2],\n})",
  "expect(\n  §twice(2),\n).toBe(4)",
  "expect(§twice(2))\n  // It doubles.\n  .not\n  .toBe(5)",
  "expect([{\n  a: §twice(2),\n}]).toEqual([])",
  "const sum = §twice(2) +\n  1",
  "const sum = §twice(2)\n  ? 1\n  : 2",
  "const found = §find(2)!",
  "counts[§twice(2)]++",
  "expect(text).§toBe(`(\n${a} {\n;`)",
  "expect(text).§toMatch(/[(]'/) /* ( */",
  "for (const n of [1, 2]) {\n  expect(n).§toBe(1)",
  "first(); expect(1).§toBe(\n  2,\n)",
];

it.each(STATEMENTS.flatMap((code) => [code, `${code};`]))("ends with the failing statement: %j", (code) => {
  for (const rest of ["})\nit('next', () => {\n  later()\n})", "later()\nlater();\n})"]) {
    expect(excerptOf(`it('a', () => {\n${code}\n${rest}`)).toBe(code.replace("§", ""));
  }
});

it("shows a test with no braces whole, and not the next", () => {
  const tests = "describe('d', () => {\nit('a', () => expect(1).§toBe(2))\nit('b', () => later())\n})";
  expect(excerptOf(tests)).toBe("it('a', () => expect(1).toBe(2))");
});

it("reads tags in a file that may have them", () => {
  const code = "expect(§text(<p>it's (\n</p>)).toBe('')";
  expect(excerptOf(`it('a', () => {\n${code}\nlater()\n})`, "tests/a.test.tsx")).toBe(code.replace("§", ""));
});
