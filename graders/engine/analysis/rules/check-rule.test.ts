import fc from "fast-check";
import { expect, it } from "vitest";
import { ruleSchema } from "../../model/rule-options.js";
import { openProject } from "../project.js";
import { checkRule } from "./check-rule.js";
import { check } from "./rule-tester.fixture.js";

const LOOP = { rule: "uses-loop", in: "run" };

it("says what the rule is, why it failed, where, and what to do", async () => {
  expect(await check(LOOP, "\nexport function run() {}")).toEqual({
    name: "run uses a loop",
    status: "failed",
    reason: "No code that run can run has a for, while or do loop.",
    hint: expect.stringContaining("Repeat the work with for, while or do"),
    location: {
      file: "src/main.ts",
      line: 2,
      column: 1,
      excerpt: { firstLine: 1, lines: ["", "export function run() {}"] },
    },
  });
});

it("names the file in which a missing target belongs", async () => {
  const item = await check(LOOP, "// src/other.ts\nexport {};", "export function run() { throw 1; }");
  expect(item).toMatchObject({ status: "failed", reason: expect.stringContaining("no run in src/main.ts") });
});

it("lists no more than twenty further places", async () => {
  const item = await check(
    { rule: "named-constants", in: "run", literals: [8] },
    `export function run() {${"8;".repeat(500)}}`,
  );
  expect(item.others).toHaveLength(20);
});

const QUEUE = `export class Queue extends Base { private rows: number[][] = [[1], ...more()];
  constructor(public other?: Queue) { super(); }
  copy = () => new Queue(this);
  *take(at = this.rows?.[0], { a: [b, ...c] } = {} as any) { for (const k of at) switch (k) { case 1: yield \`\${k}\`; } }
  get size() { try { return this.rows.map((row) => row[0] === -1); } finally { [this.a] = this.take(); } } }`;

const onQueue = (use: unknown, code: string) =>
  checkRule(ruleSchema.parse(use), {
    project: openProject({ "src/main.ts": code }),
    template: { "src/main.ts": QUEUE },
    customRules: {},
  });

it("blames a syntax error that hides its target", async () => {
  const item = await onQueue(
    { ...LOOP, in: "Queue.size" },
    "export class Queue {\n take() { if (1) {\n }\n size() {}\n}",
  );
  expect(item).toMatchObject({ reason: expect.stringContaining("syntax error"), location: { line: 4 } });
});

it("gives a verdict on code with any piece cut out", async () => {
  const uses = [
    { rule: "copy-constructor", in: "Queue.copy" },
    { rule: "delegates", in: "Queue.take", parameter: "at" },
    { rule: "named-cell-values", field: "Queue.rows", literals: [-1] },
    { rule: "field", in: "Queue", type: "number[][]", size: [1], usedBy: ["Queue.size"] },
    { rule: "hidden-state", in: "Queue" },
    { rule: "no-recursion", in: "Queue.size" },
    { rule: "forbidden", in: "Queue", calls: ["Array.prototype.map"] },
    { rule: "signature", in: "Queue.constructor", type: "() => Queue" },
  ].map((use) => ruleSchema.parse(use));
  const template = { "src/main.ts": QUEUE };
  const property = fc.asyncProperty(fc.nat(QUEUE.length), fc.nat(30), async (start, length) => {
    const project = openProject({ "src/main.ts": QUEUE.slice(0, start) + QUEUE.slice(start + length) });
    for (const use of uses) {
      const { status, reason } = await checkRule(use, { project, template, customRules: {} });
      expect(status === "passed" || reason !== undefined).toBe(true);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 20 });
});
