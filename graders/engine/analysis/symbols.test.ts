import { describe, expect, it } from "vitest";
import { openProject } from "./project.js";
import { filesOf } from "./rules/rule-tester.fixture.js";
import { findSymbol, isStub, locationOf } from "./symbols.js";

const find = (code: string, symbol: string, home?: string) =>
  findSymbol(openProject(filesOf(code)), symbol, home);

describe("findSymbol", () => {
  it.each([
    ["Queue.take", "export class Queue { take(): 1; take(a?: 1) { return 42; } }"],
    ["Queue.take", "export class Queue { take = (() => 42) as () => number; }"],
    ["Queue.take", "export class Queue { take; constructor() { this.take = function () { return 42; }; } }"],
    ["Queue.take", "export class Queue { take = this.#take.bind(this); #take() { return 42; } }"],
    ["Queue.take", "export const Queue = class { static take() { return 42; } };"],
    [
      "Queue.take",
      'import { B } from "./b.js"; export class Queue extends B {}\n// src/b.ts\nexport class B { take() { return 42; } }',
    ],
    [
      "Queue.constructor",
      "class B { constructor(); constructor(a?: 1) { 42; } } export class Queue extends B {}",
    ],
    ["area", "const inner = () => 42; export const area = inner;"],
    ["area", 'export { inner as area } from "./b.js";\n// src/b.ts\nexport function inner() { return 42; }'],
  ])("finds the code of %s in %j", (symbol, code) => {
    const found = find(code, symbol, "src/main.ts");
    expect(found?.definition.getText()).toMatch(/^(?!.*class).*42/);
    expect(found?.isExported).toBe(true);
  });

  it("tells a name that is not exported", () => {
    expect(find("function area() {}", "area")?.isExported).toBe(false);
  });

  it("looks in the home file alone when there is one", () => {
    const code = "export {};\n// src/b.ts\nexport function area() {}";
    expect(find(code, "area")).toBeDefined();
    expect(find(code, "area", "src/main.ts")).toBeUndefined();
  });

  it("ends on names that stand for each other", () => {
    expect(find("export const a = b, b = a;", "a.take")).toBeUndefined();
  });
});

it.each([
  ["export class Queue { take() { throw new Error(); } }", true],
  ["export class Queue extends Array { size = 1; constructor() { super(); throw 1; } }", true],
  ["export class Queue {}", true],
  ["export class Queue { take() { throw 1; } add = () => 1; }", false],
  ["export class Queue { take() { if (1) throw 1; } }", false],
  ["export class Queue { size = 1; }", false],
  ["class Base { take() {} } export class Queue extends Base {}", false],
])("takes %j for a stub: %s", (code, expected) => {
  expect(isStub(find(code, "Queue")!.definition)).toBe(expected);
});

it("locates a node after its comment, with the lines around it cut to size", () => {
  const code = `1;\n2;\n"${"x".repeat(500)}";\n/** Area. */\n  export function area() {}\n`;
  const { excerpt, ...place } = locationOf(find(code, "area")!.declaration);
  expect(place).toEqual({ file: "src/main.ts", line: 5, column: 3 });
  expect(excerpt?.firstLine).toBe(3);
  expect(excerpt?.lines.map((line) => line.length)).toEqual([200, 12, 27, 0]);
});
