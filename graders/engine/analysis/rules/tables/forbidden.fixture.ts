import { expect, it } from "vitest";
import { FORBIDDABLE_CONSTRUCTS } from "../../../model/rule-options.js";
import { check, HERE, testRule } from "../rule-tester.fixture.js";

testRule({
  use: {
    rule: "forbidden",
    in: "order",
    calls: ["Array.prototype.sort", "Array.prototype.map", "Math.max", "Set", "cheat"],
  },
  template:
    "export function order() { throw 1; } export function cheat() { throw 1; } export function rank() { throw 1; }",
  around: (snippet) =>
    `export function cheat() {}\nexport function rank(xs: number[]) { return xs.sort(); }\n${snippet}`,
  passes: {
    "namesakes and text": `class Mine { sort() {} } const max = 1;
      export function order(seen: Set<number>) { new Mine().sort(); (new Mine() as any).sort(); return [max, "xs.sort()"]; }`,
    "a use that it never reaches": "const old = (xs: number[]) => xs.sort(); export function order() {}",
    "a use in another function of the assignment": "export function order() { rank([]); }",
  },
  fails: {
    "every way to name it": `export function order(xs: number[], fixed: readonly number[], loose: any) {
      xs.sort(); ${HERE}
      xs["sort"](); ${HERE}
      Array.prototype.sort.call(xs); ${HERE}
      const { max } = Math; ${HERE}
      fixed.map(String); ${HERE}
      loose.sort(); ${HERE}
      new Set(xs); ${HERE}
      globalThis.Math.max(1); ${HERE}
      cheat(); ${HERE}
    }`,
    "a helper in another file": `import { tidy } from "./tidy.js"; export const order = () => tidy([]);
      // src/tidy.ts
      export const tidy = (xs: number[]) => xs.sort(); ${HERE}`,
  },
});

const EXAMPLES = {
  any: "const a: any = 1;",
  "type-assertion": "1 as number;",
  "non-null-assertion": "[1].at(0)!;",
  var: "var a;",
  let: "let a;",
  loop: "do {} while (0);",
  for: "for (;;);",
  "for-of": "for (const a of []);",
  "for-in": "for (const a in {});",
  while: "while (0);",
  break: "for (;;) break;",
  continue: "for (;;) continue;",
  switch: "switch (1) {}",
  ternary: "1 ? 2 : 3;",
  try: "try {} finally {}",
  regex: "/a/;",
  "loose-equality": "1 != 1;",
};

it("finds each construct, and nothing that only looks like one", async () => {
  const use = { rule: "forbidden", constructs: FORBIDDABLE_CONSTRUCTS };
  expect((await check(use, 'const any = ["var", "for (;;)"] as const; 1 === 1; // while')).status).toBe(
    "passed",
  );
  expect(
    (await check({ ...use, constructs: ["break"] }, "for (;;) switch (1) { case 1: break; }")).status,
  ).toBe("passed");
  for (const construct of FORBIDDABLE_CONSTRUCTS) {
    const item = await check({ ...use, constructs: [construct] }, `\n${EXAMPLES[construct]}`);
    expect(item, construct).toMatchObject({ status: "failed", location: { line: 2 } });
  }
});

it("leaves out given files, and fails the untouched template", async () => {
  const use = { rule: "forbidden", constructs: ["any"] };
  const given = "\n// src/given.ts\nexport const loose = (a: any) => a;";
  const template = `export function order() { throw 1; }${given}`;
  expect((await check(use, `export function order() {}${given}`, template)).status).toBe("passed");
  expect((await check(use, template, template)).reason).toBe("Nothing in src/ is written yet.");
});

it.each([
  ["Array.prototype.srot", 'Did you mean "sort"?'],
  ["Maths.max", '"Maths"'],
  ["Queue.tkae", 'Did you mean "Queue.take"?'],
])("refuses the unknown name %s", async (name, words) => {
  const checked = check(
    { rule: "forbidden", calls: [name] },
    "export const a = 1;",
    "export class Queue { take() {} }",
  );
  await expect(checked).rejects.toMatchObject({
    name: "InputError",
    message: expect.stringContaining(words),
  });
});
