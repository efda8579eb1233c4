import { describe, expect, it } from "vitest";
import type { Edit } from "../../model/edits.js";
import { parse } from "../declarations.js";
import { materialOf } from "../material.fixture.js";
import { planAudit } from "./plan.js";

function plan(code: string, waivers: Edit[] = [], assignment = {}) {
  return planAudit({ ...materialOf({}, assignment), reference: { "src/a.ts": code } }, waivers);
}

const HEAD =
  "class P { constructor(p?: P) {} copy() { return this; } }\nfunction f(a: number, b: number, s: string, p: P, list: number[]) {\n";

describe("the mutators", () => {
  it.each([
    ["other operator", "return a * b;", ["return a / b;"]],
    [
      "other operator",
      "return a++ === -b;",
      ["return a-- === -b;", "return a++ !== -b;", "return a++ === b;"],
    ],
    ["other operator", "return s + a;", []],
    ["moved boundary", "return a <= b;", ["return a < b;"]],
    ["opposite method", "return Math.min(a, b);", ["return Math.max(a, b);"]],
    ["other constant", "return a-0;", ["return a-1;", "return a-(-1);"]],
    [
      "other constant",
      "return { 'k': true, s: 'a' };",
      ["return { 'k': false, s: 'a' };", "return { 'k': true, s: \"\" };"],
    ],
    ["other constant", "let c: 1 | 'a';", []],
    ["fixed condition", "return a ? b : s;", ["return true ? b : s;", "return false ? b : s;"]],
    ["fixed condition", "while (a) {}", ["while (false) {}"]],
    ["dropped operand", "return a && b && s;", ["return a && b;", "return a && s;", "return b && s;"]],
    ["dropped statement", "if (a) return; b++;", ["if (a) {} b++;", "if (a) return;"]],
    ["dropped copy", "return [p.copy(), new P(p)];", ["return [p, new P(p)];", "return [p.copy(), p];"]],
    [
      "dropped copy",
      "return [...list].concat(list.slice());",
      ["return list.concat(list.slice());", "return [...list].concat(list);"],
    ],
    ["dropped copy", "return [...new Set(list)];", []],
  ])("%s: %s", (name, code, expected) => {
    const changes = plan(`${HEAD}${code}\n}`).changes.filter(({ mutator }) => mutator === name);
    expect(changes.map(({ text }) => text.split("\n")[2]?.trim())).toEqual(expected);
  });

  it("leave alone what students are given", () => {
    const code = "export const A = 1;\nexport const B = true;";
    expect(plan(code, [], { given: ["src/a.ts"] }).changes).toEqual([]);
    expect(plan(code, [], { template: { keep: ["A"] } }).changes).toMatchObject([{ line: 2 }]);
  });
});

describe("waivers", () => {
  const code = `export function f(a: number, list: number[]) {
  if (a > 1) {
    return false; // first
  }
  list.forEach((n) => {
    a += Math.max(n, a) > 1 ? "two".length : \`\${n}
      \${a + 1}\`.length;
  });
  if (a > 1) {
    return false;
  }
}
f(1, []);`;
  const { changes } = plan(code);
  const waivers = changes.map(({ edit }) => edit);

  it("each name their own change, which parses", () => {
    expect(plan(code, waivers).waived).toEqual(changes.map((_, change) => ({ change })));
    for (const { text } of changes) expect(parse("a.ts", text)).toHaveProperty("parseDiagnostics", []);
  });

  it("survive reformatting", () => {
    const reformatted = code
      .replaceAll('"', "'")
      .replaceAll(";", "")
      .replace("(n) =>", "n =>")
      .replace("(n, a)", "(\nn,\na,\n)");
    expect(plan(reformatted, waivers).waived).toEqual(changes.map((_, change) => ({ change })));
  });

  it("may quote less code, and say when they name no change", () => {
    const { waived } = plan(code, [
      { in: "f", find: "max", replace: "min" },
      { in: "f", find: "max", replace: "hypot" },
      { in: "f", find: "Math.mix", replace: "" },
    ]);
    expect(waived).toEqual([
      { change: changes.findIndex(({ mutator }) => mutator === "opposite method") },
      { stale: "The audit makes no such change." },
      { stale: expect.stringContaining("Did you mean `Math.max`?") },
    ]);
  });
});
