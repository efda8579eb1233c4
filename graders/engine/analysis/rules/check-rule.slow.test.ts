// Code that is large or tangled enough to stall a careless analysis.
import { expect, it } from "vitest";
import { check } from "./rule-tester.fixture.js";

const LOOP = { rule: "uses-loop", in: "run" };
const lines = (amount: number, line: (index: number) => string) =>
  Array.from({ length: amount }, (_, index) => line(index)).join("\n");

it.each([
  [
    "a long chain of calls",
    lines(1000, (i) => `function f${i}() { f${i + 1}(); }`) + "function f1000() { for (;;); }",
  ],
  [
    "calls that double at each step",
    lines(60, (i) => `function f${i}() { f${i + 1}(); f${i + 1}(); }`) + "function f60() { for (;;); }",
  ],
  [
    "constants that double at each step",
    `const c0 = 1; ${lines(200, (i) => `const c${i + 1} = c${i} + c${i};`)} function f0() { while (c200); }`,
  ],
  ["a very long sum", `function f0(n = Math.random()) { while (n${" + n".repeat(1000)}); }`],
  [
    "a long chain of else if",
    `function f0(n = Math.random()) { ${"if (n) n++; else ".repeat(500)} for (;;); }`,
  ],
  [
    "deeply nested callbacks",
    `function f0() { ${"[1].forEach(() => {".repeat(100)} for (;;); ${"});".repeat(100)} }`,
  ],
  [
    "values that contain themselves",
    "function f0(a: any = [], o: any = {}) { for (;;) { a = [a.flat(9), ...a.entries()]; o = { ...o, f: o.f.bind(o) }; o.f(); } }",
  ],
  [
    "classes that extend each other",
    "class A extends B {} class B extends A {} function f0() { for (;;) new A().run(); }",
  ],
])("follows %s", async (_, code) => {
  const template = `${code}\nexport function run() { f0(); }`;
  for (const rule of ["uses-loop", "no-recursion"])
    expect(await check({ ...LOOP, rule }, template)).toEqual({ name: expect.any(String), status: "passed" });
});

it("is unsure of code in which everything may call everything", async () => {
  const code = `const all: any[] = []; ${lines(400, () => "all.push((f: any) => f(all[0])(all[1]));")} export const run = () => all[0](all[1]);`;
  expect(await check(LOOP, code)).toMatchObject({
    status: "passed",
    unsure: true,
    reason: expect.stringContaining("too large"),
  });
});
