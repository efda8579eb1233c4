import { describe, expect, it } from "vitest";
import { inspect } from "./inspect.js";
import { materialOf } from "./material.fixture.js";

const TEMPLATE = {
  "src/Queue.ts": `export class Queue {
  static readonly CAPACITY = 5;
  protected slots: number[] = [0, 0];
  constructor(size: number) { throw new Error("not implemented"); }
  take(): number { throw new Error("not implemented"); }
  make(): number { throw new Error("not implemented"); }
  toString(): string { throw new Error("not implemented"); }
}`,
};
const REST = "static CAPACITY = 5; make() { return 1; } toString() { return ''; }";
const material = materialOf(TEMPLATE);

async function typeErrors(files: Record<string, string>) {
  const found = (await inspect(material, files)).typeErrors;
  return found.map(({ message, location }) => `${location?.file}:${location?.line} ${message}`);
}

async function unwritten(code: string, others = {}) {
  const { members } = await inspect(material, { "src/Queue.ts": code, ...others });
  return members
    .filter(({ state }) => state !== "written")
    .map(({ symbol, state, lookAlike, wrongExport }) =>
      [symbol, state, lookAlike ?? wrongExport].join(" ").trim(),
    );
}

describe("errors", () => {
  it("name the first syntax error of each file, and nothing that follows from it", async () => {
    const { syntaxErrors, typeErrors, members } = await inspect(material, {
      "src/Queue.ts": "export class Queue {\n  make() { if (1) {\n  }\n  take() { return 1; }\n}",
      "src/other.ts": "export const fine = 1;",
    });
    expect(syntaxErrors).toMatchObject([{ location: { file: "src/Queue.ts", line: 4 } }]);
    expect(typeErrors).toEqual(syntaxErrors);
    expect(members.map(({ state }) => state)).not.toContain("missing");
  });

  it("point to the brace that was never closed", async () => {
    const code = "class A {\n  f() {\n    if (1) {\n      f(`${1}`);\n  }\n\n  g(): void {\n  }\n}";
    expect(await typeErrors({ "src/a.ts": code })).toEqual([expect.stringContaining('the "{" on line 3')]);
    expect(await typeErrors({ "src/a.ts": "let a = {,};" })).toEqual([
      "src/a.ts:1 Property assignment expected.",
    ]);
  });

  it("do not advise to install types, which grading would not use", async () => {
    const found = await typeErrors({ "src/a.ts": "export const a = [typeof require, import.meta.main];" });
    expect(found).toEqual([
      expect.stringMatching(/'require'\. This assignment's code .* take out/),
      expect.stringMatching(/'ImportMeta'\. This assignment's code .* take out/),
    ]);
  });

  it("cover imported .tsx and .cts files", async () => {
    const files = (value: string) => ({
      "src/a.ts": 'export * from "./view.js";\nexport * from "./util.cjs";',
      "src/view.tsx": `export const a: number = ${value};`,
      "src/util.cts": `export const b: number = ${value};`,
    });
    expect(await typeErrors(files("1"))).toEqual([]);
    expect(await typeErrors(files('"1"'))).toEqual([
      expect.stringContaining("src/util.cts:1 Type 'string'"),
      expect.stringContaining("src/view.tsx:1 Type 'string'"),
    ]);
  });

  it("include JavaScript that runs, but no stray script", async () => {
    const found = await typeErrors({
      "src/a.ts": 'export * from "./hidden.js";',
      "src/hidden.d.ts": "export const a: 1;",
      "src/hidden.js": "",
      "src/Queue.js": "",
      "src/a.js": "",
      "src/stray.js": "",
    });
    expect(found).toEqual([
      expect.stringContaining("hidden.js is Java"),
      expect.stringContaining("Queue.js is Java"),
    ]);
  });

  it("are those of src/ alone, with their lines", async () => {
    const wrong = "\nexport const a: number = '';";
    expect(await typeErrors({ "src/a.ts": wrong, "tests/own/a.test.ts": wrong })).toEqual([
      "src/a.ts:2 Type 'string' is not assignable to type 'number'.",
    ]);
  });

  it("are cut off after fifty", async () => {
    const found = await typeErrors({ "src/a.ts": "nothing;\n".repeat(60) });
    expect(found).toHaveLength(51);
    expect(found.at(-1)).toContain("10 more problems");
  });

  it.each([
    ["// @ts-ignore\nlet a: 1 = 2;", ":1 @ts-ignore"],
    ["\n/* @ts-expect-error why */\nlet a: 1 = 2;", ":2 @ts-expect-error"],
    ["/**\n * @ts-ignore */\nlet a: 1 = 2;", ":2 @ts-ignore"],
    ["const f = (\n//@ts-ignore\na: 1 = 2) => a;", ":2 @ts-ignore"],
    ["// @TS-NOCHECK\nlet a: 1 = 2;", ":1 @TS-NOCHECK"],
    ["// @ts-nocheck\nlet a = 2;", ":1 @ts-nocheck"],
    ['/// <reference no-default-lib="true" />\nlet a: 1 = 2;', ":2 Type '2'"],
    ["// @noCheck: true\nlet a: 1 = 2;", ":2 Type '2'"],
  ])("cannot be switched off: %j", async (code, expected) => {
    expect(await typeErrors({ "src/a.ts": code })).toEqual([expect.stringContaining(expected)]);
  });

  it.each([
    "const a = '// @ts-ignore';",
    "const a = `\n// @ts-nocheck\n// @ts-ignore\n`;",
    "// I did not use @ts-ignore or @ts-nocheck.\nconst a = /\\/* @ts-ignore */;",
  ])("do not include mere words: %j", async (code) => {
    expect(await typeErrors({ "src/a.ts": code })).toEqual([]);
  });

  it("cannot hide in or behind a declaration file or a tsconfig.json", async () => {
    const found = await typeErrors({
      "src/a.ts": "export const a: 1 = 2;",
      "src/a.d.ts": "export const a: Unknown;",
      "src/tsconfig.json": '{ "compilerOptions": { "noCheck": true } }',
    });
    expect(found).toEqual([expect.stringContaining("a.d.ts:1"), expect.stringContaining("a.ts:1")]);
  });

  it("do not include a repeat of the template's globals", async () => {
    const globals = "declare const log: { write(text: string): void };";
    const withGlobals = { ...material, typeSettings: { "globals.d.ts": globals } };
    const files = { "src/globals.d.ts": globals, "src/a.ts": "log.write('');" };
    expect((await inspect(withGlobals, files)).typeErrors).toEqual([]);
  });
});

describe("members", () => {
  it("are stubs in the untouched template", async () => {
    expect(await unwritten(TEMPLATE["src/Queue.ts"])).toEqual(
      ["", ".constructor", ".take", ".make", ".toString"].map((member) => `Queue${member} stub`),
    );
  });

  it.each([
    `export class Queue { take = () => 1; ${REST} }`,
    `export class Queue { take: () => number; constructor() { this.take = () => 1; } ${REST} }`,
    `export class Queue { get take() { return () => 1; } ${REST} }`,
    `export class Queue { ["take"]() { return 1; } ${REST} }`,
    `class Base { take() { return 1; } ${REST} }\nexport class Queue extends Base {}`,
    `class Mine { take() { return 1; } ${REST} }\nexport { Mine as Queue };`,
    `export const Queue = class { take() { return 1; } ${REST} };`,
    `export const Queue = (() => class { take() { return 1; } ${REST} })();`,
    `export class Queue { ${REST} }\nObject.assign(Queue.prototype, { take: () => 1 });`,
    `export class Queue { take() { return 1; } ${REST.replace("static CAPACITY = 5;", "")} }
     export namespace Queue { export const CAPACITY = 5; }`,
    'export * from "./elsewhere.js";',
  ])("are all there in any style: %#", async (code) => {
    const others = { "src/elsewhere.ts": `export class Queue { take() { return 1; } ${REST} }` };
    expect(await unwritten(code, others)).toEqual([]);
  });

  it.each([
    [`export class Queue { tkae() { return 1; } ${REST} }`, "Queue.take missing tkae"],
    [`export class Queue { #take() { return 1; } ${REST} }`, "Queue.take missing #take"],
    [`export class Queue { static take() { return 1; } ${REST} }`, "Queue.take missing static take"],
    [`export class Queue { ${REST} }`, "Queue.take missing"],
    [`export class Queue { take() {} ${REST.replace("toS", "tos")} }`, "Queue.toString missing tostring"],
    [`export class Queue { private taken = 0; ${REST} }`, "Queue.take missing"],
    ["export class Queu {}", "Queue missing Queu"],
    ["", "Queue missing"],
    ["class Queue {}", "Queue not-exported"],
    ["export default class Queue {}", "Queue not-exported default"],
    ["class Queue {}\nexport default Queue;", "Queue not-exported default"],
    ["const Queue = class {};\nexport { Queue as default };", "Queue not-exported default"],
    ["class Queue {}\nexport default { Queue };", "Queue not-exported default"],
    ["export default { Queue: class {} };", "Queue not-exported default"],
    ["export default class {}", "Queue not-exported default"],
    ["class Queue {}\nexport default 1;", "Queue not-exported"],
    ["export default () => 1;", "Queue missing"],
    ["class Queue {}\nexport { Queue as Line };", "Queue not-exported renamed"],
    ["class Queue {}\nexport type { Queue };", "Queue not-exported type-only"],
  ])("are named when they are not: %#", async (code, expected) => {
    expect(await unwritten(code)).toEqual([expected]);
  });

  it("are missing with their file", async () => {
    expect((await inspect(material, {})).members).toEqual([
      { symbol: "Queue", file: "src/Queue.ts", state: "missing" },
    ]);
  });
});

describe("a variant", () => {
  const initialValues = { "Queue.CAPACITY": "7", "Queue.slots": "[1]" };
  const criteria = [
    { id: "big", title: "Big", points: 1, kind: "tests" as const, suites: ["Big"], initialValues },
  ];
  const variant = async (members: string) =>
    (await inspect(materialOf(TEMPLATE, { criteria }), { "src/Queue.ts": `export class Queue {${members}}` }))
      .variants.big;

  it("replaces initial values whatever their modifiers and types, and keeps the line numbers", async () => {
    expect(await variant("public static CAPACITY: 5 = 5 as const; private slots = [\n0,\n];")).toEqual({
      files: {
        "src/Queue.ts": "export class Queue {public static CAPACITY: 5 = 7; private slots = \n\n[1];}",
      },
    });
  });

  it.each([
    ["slots: number[]; constructor() { this.slots = []; }", "has no initial value"],
    ["get slots() { return []; }", "has no initial value"],
    ["places = [];", "is not declared"],
  ])("says what to restore: %s", async (members, fault) => {
    const { problem } = (await variant(`static CAPACITY = 5; ${members}`)) as {
      problem: { message: string };
    };
    expect(problem.message).toContain(fault);
    expect(problem.message).toContain("protected slots: number[] = [0, 0];");
  });
});
