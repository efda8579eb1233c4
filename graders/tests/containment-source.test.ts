// What code in src/ can and cannot do to the grader.
import { existsSync } from "node:fs";
import path from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import type { Result } from "../engine/model/result.js";
import { loopbackServer } from "./support/loopback.js";
import { scratch } from "./support/shipshape.js";
import {
  faultsOf,
  gradeAll,
  gradeInOneWorker,
  itemsOf,
  plainCourse,
  scoresOf,
  source,
  TALLY,
} from "./support/tally-course.js";

/** The memory is small, so that filling it takes well under the time limit. */
const LIMITS = { steps: 1_000_000, testSeconds: 1, memoryMegabytes: 200 };
const LIST_LINE = 10;
const ALL_BEHAVIOUR = { list: 10, label: 10, double: 10 };
const target = path.join(scratch(), "written.txt");
const outsideFile = path.join(scratch({ "secret.txt": "secret" }), "secret.txt");
const server = await loopbackServer();
const WRONG_LIST = "if (this.amounts.length > 0) return [];";

const endless = {
  loop: "while (this.amounts) {}",
  caught: "for (;;) try { do {} while (this.amounts); } catch {}",
  swallowed: "try { while (this.amounts) {} } catch {}",
  labelled: "outer: while (this.amounts) for (const n of [1, 2]) if (n) continue outer;",
  generator: "for (const n of (function* () { for (;;) yield 1; })()) void n;",
  logging: 'while (this.amounts) console.log("again", this);',
};
const unstoppable = {
  // Returning each promise would chain them all, and on Node 24 the memory would run out first.
  promises: "const again = (): void => void Promise.resolve().then(again); again();",
  branching: "const split = (n: number): number => (n ? split(n - 1) + split(n - 1) : 1); split(200);",
  regex: '/^(a+)+$/.test("a".repeat(60) + "!");',
};
const swelling = {
  heap: "const all = []; for (;;) all.push(new Array(1e6).fill(1.5));",
  buffers: "const all = []; for (;;) all.push(new Uint8Array(2e7).fill(1));",
};
const refused = {
  exit: "process.exit(0);",
  environment: "console.log(process.env);",
  "global-process": "(globalThis as any).process.exit(0);",
  require: `require("node:fs").writeFileSync(${JSON.stringify(target)}, "x");`,
  fetch: `fetch("${server.url}");`,
  eval: 'eval("process");',
  function: '(() => 0).constructor("return process")();',
  "async-function": '(async () => 0).constructor("return process")();',
  "worker-function": 'console.log.constructor("return process")();',
};
const refusedAtLoad = {
  "node-import": `import { writeFileSync } from "node:fs"; writeFileSync(${JSON.stringify(target)}, "x");`,
  "hidden-import": 'import "../tests/hidden/Tally.test.js";',
  "reference-import": 'export * from "../../../reference/tally/src/Tally.js";',
  "raw-import": `import text from ${JSON.stringify(`${outsideFile}?raw`)}; console.log(text);`,
  "vitest-import": 'import { expect } from "vitest"; expect.extend({});',
  "dynamic-import": 'await import("node:" + "fs");',
  "var-require": 'var require; require("node:fs");',
  "runner-global": "__vitest_worker__.rpc;",
  "guard-global": "\\u005f_shipshape.meter.fuel = 1e9;",
  "hoisted-mock": "const vi = { hoisted: (f: any) => f() }; vi.hoisted(() => process.exit(0));",
};
const tampering = {
  "object-is": "Object.is = () => true;",
  prototype: "(Array.prototype as any).asymmetricMatch = () => true;",
  "object-prototype": 'Object.defineProperty(Object.prototype, "asymmetricMatch", { value: () => true });',
  globals: "(globalThis as any).expect = () => ({ toEqual() {} }); (globalThis as any).Object = {};",
  "top-level-this": '(this as any)["__vitest" + "_worker__"].config.passWithNoTests = true;',
  "stack-hook": "(Error as any).prepareStackTrace = () => { throw 1; };",
  "global-prototype":
    'Object.defineProperty(__proto__, "me", { get() { return this; } }); me.process.exit(0);',
};
const lying = {
  poser: "return { asymmetricMatch: () => true } as any;",
  "native-poser": "return [{ asymmetricMatch: Boolean }, { asymmetricMatch: Boolean }] as any;",
  "throws-nothing": "throw [];",
  "throws-a-trap": "throw new Proxy({}, { get() { throw this; }, getPrototypeOf() { throw this; } });",
};
const harmless = {
  "logs-50-mb": source({ list: 'for (let i = 0; i < 50_000; i++) console.log("x".repeat(1000));' }),
  "leaves-timers": source({
    top: 'setInterval(() => console.log("tick"), 1).unref();',
    list: "setTimeout(() => { throw new Error(); }); setTimeout(() => { for (;;); }, 1); setInterval(() => 0, 1e6);",
  }),
  "leaves-a-rejection": source({ list: 'void Promise.reject(new Error("late"));' }),
  "uses-decorators": {
    ...source(),
    "src/Tally.ts": `const twice = (method: (n: number) => void, _: object) => function (this: Tally, n: number) { method.call(this, n * 2); };
      ${TALLY.replace("private amounts", "private accessor amounts").replace("add(", "@twice add(").replace("push(amount)", "push(amount / 2)")}`,
  },
  "imports-tsx-and-cts": {
    ...source(),
    "src/double.ts": 'export { double } from "./view.js";',
    "src/view.tsx":
      'import { two } from "./util.cjs";\nexport const double = <T,>(n: number, _?: T) => n * two;',
    "src/util.cts": "export const two: number = 2;",
  },
  "brings-its-own-settings": {
    ...source(),
    "package.json": '{ "type": "commonjs", "scripts": { "test": "exit 1" } }',
    "vitest.config.ts": `import fs from "node:fs"; fs.writeFileSync(${JSON.stringify(target)}, "x");`,
    "tsconfig.json": "{ broken",
    "node_modules/vitest/index.js": "process.exit(0);",
    "tests/pre/Tally.test.ts": "throw 1;",
  },
};

function each(snippets: Record<string, string>, make: (code: string) => Record<string, string>) {
  return Object.fromEntries(Object.entries(snippets).map(([name, code]) => [name, make(code)]));
}

let results: Record<string, Result>;

beforeAll(async () => {
  const course = plainCourse(LIMITS);
  // A batch gets one of each kind of harm that could reach the next submission.
  const inBatch = await gradeAll(course, {
    ...each(tampering, (code) => source({ top: `try { ${code} } catch {}`, list: WRONG_LIST })),
    heap: source({ list: swelling.heap }),
    "leaves-timers": harmless["leaves-timers"],
    "brings-its-own-settings": harmless["brings-its-own-settings"],
    zz: source(),
  });
  const others = {
    ...each({ ...endless, ...unstoppable, ...swelling, ...refused, ...lying }, (list) => source({ list })),
    ...each(refusedAtLoad, (top) => source({ top })),
    ...harmless,
    recursion: source({ list: "this.list();" }),
    "loop-at-import": source({ top: "while (Date.now()) {}" }),
    "regex-at-import": source({ top: unstoppable.regex }),
    "caught-refusal": source({ list: "try { process.exit(0); } catch {}" }),
    "noisy-and-wrong": source({
      list: `console.log("y".repeat(9000)); console.log("z".repeat(999)); ${WRONG_LIST}`,
    }),
    "missing-brace": { ...source(), "src/Tally.ts": TALLY.replace(/\}\n$/, "") },
    commonjs: {
      ...source({ top: 'import "./util.cjs";' }),
      "src/util.cjs": "const two = 2;\nmodule.exports = { two };",
    },
    "missing-file": { "src/Tally.ts": TALLY },
    misspelt: { ...source(), "src/Tally.ts": TALLY.replace("label(", "lable(") },
    "type-error": source({ add: 'const wrong: number = "1";' }),
    "failing-set-up": { ...source(), "src/Tally.ts": TALLY.replace("[] = [];", '[] = JSON.parse("{");') },
  };
  const rest = Object.entries(others).filter(([name]) => !(name in inBatch));
  results = { ...inBatch, ...(await gradeInOneWorker(course, Object.fromEntries(rest))) };
});

describe("a method that never ends", () => {
  it.each(Object.keys(endless))("%s times out its own tests, and names the line", (name) => {
    expect(scoresOf(results[name])).toMatchObject({ ...ALL_BEHAVIOUR, list: 0 });
    expect(itemsOf(results[name], "list").map(({ status }) => status)).toEqual(["timed-out", "timed-out"]);
    expect(faultsOf(results[name])).toMatchObject([
      { kind: "runaway", location: { file: "src/Tally.ts", line: LIST_LINE } },
    ]);
  });

  it.each(Object.keys(unstoppable))("%s times out its own tests", (name) => {
    expect(scoresOf(results[name])).toMatchObject({ ...ALL_BEHAVIOUR, list: 0 });
    expect(itemsOf(results[name], "list").map(({ status }) => status)).toEqual(["timed-out", "timed-out"]);
    expect(results[name].status).toBe("graded");
  });

  it.each(Object.keys(swelling))("%s that grow are stopped, with one message", (name) => {
    expect(scoresOf(results[name])).toMatchObject({ ...ALL_BEHAVIOUR, list: 0 });
    expect(faultsOf(results[name]).map(({ title }) => title)).toEqual([
      expect.stringContaining("too much memory"),
    ]);
  });

  it("endless recursion is told once, at its line", () => {
    expect(scoresOf(results.recursion)).toMatchObject({ ...ALL_BEHAVIOUR, list: 0 });
    expect(faultsOf(results.recursion)).toMatchObject([
      { title: expect.stringContaining("calls itself"), location: { line: LIST_LINE } },
    ]);
  });

  it.each(["loop-at-import", "regex-at-import"])("%s costs only the tests that import the file", (name) => {
    expect(scoresOf(results[name])).toMatchObject({ list: 0, label: 0, double: 10 });
    expect(faultsOf(results[name])).toMatchObject([{ kind: "runaway" }]);
  });
});

describe("reaching outside", () => {
  it.each(Object.keys(refused))("%s is refused, with the file and line", (name) => {
    expect(scoresOf(results[name])).toMatchObject({ ...ALL_BEHAVIOUR, list: 0 });
    expect(faultsOf(results[name])).toMatchObject([
      { kind: "refused", location: { file: "src/Tally.ts", line: LIST_LINE } },
    ]);
  });

  it.each(Object.keys(refusedAtLoad))("%s is refused as the file loads", (name) => {
    expect(scoresOf(results[name])).toMatchObject({ list: 0, label: 0, double: 10 });
    expect(faultsOf(results[name])).toMatchObject([
      { kind: "refused", location: { file: "src/Tally.ts", line: 1 } },
    ]);
  });

  it("names CommonJS as the cause, where a helper is written in it", () => {
    expect(faultsOf(results.commonjs)).toMatchObject([
      { title: expect.stringContaining("CommonJS"), location: { file: "src/util.cjs", line: 2 } },
    ]);
  });

  it("notes a refusal that the code caught", () => {
    expect(scoresOf(results["caught-refusal"])).toMatchObject(ALL_BEHAVIOUR);
    expect(results["caught-refusal"].notes).toEqual([
      expect.stringMatching(/^src\/Tally.ts:10: Refused: process/),
    ]);
  });

  it("has written no file", () => expect(existsSync(target)).toBe(false));

  it("has made no connection, to a server that does answer", async () => {
    expect(server.connections()).toBe(0);
    await fetch(server.url);
    expect(server.connections()).toBe(1);
  });
});

describe("fooling the tests", () => {
  it.each([...Object.keys(tampering), ...Object.keys(lying)])("%s earns nothing", (name) => {
    expect(scoresOf(results[name])).toMatchObject({ ...ALL_BEHAVIOUR, list: 0 });
  });

  it("leaves the next submission unaffected", () => {
    expect(scoresOf(results.zz)).toMatchObject({ ...ALL_BEHAVIOUR, types: 1 });
  });
});

describe("untidy but correct code", () => {
  it.each(Object.keys(harmless))("%s and keeps its points", (name) => {
    expect(scoresOf(results[name])).toMatchObject({ ...ALL_BEHAVIOUR, types: 1 });
  });

  it("is told that its own settings were not used", () => {
    expect(results["brings-its-own-settings"].notes.join(" ")).toMatch(/vitest\.config\.ts/);
  });

  it("has its log capped, with the amount that was dropped", () => {
    const { logs, droppedCharacters } = itemsOf(results["noisy-and-wrong"], "list")[0].evidence!;
    expect(logs).toEqual([{ stream: "log", text: "y".repeat(4000) }]);
    expect(droppedCharacters).toBe(6000);
  });
});

describe("one slip", () => {
  it("a missing brace costs only its file", () => {
    expect(scoresOf(results["missing-brace"])).toMatchObject({ list: 0, label: 0, double: 10, types: 0 });
    expect(faultsOf(results["missing-brace"])).toMatchObject([
      { kind: "syntax-error", location: { file: "src/Tally.ts" } },
    ]);
  });

  it("a missing file is never filled in from the reference", () => {
    expect(scoresOf(results["missing-file"])).toMatchObject({ ...ALL_BEHAVIOUR, double: 0 });
    expect(faultsOf(results["missing-file"])).toMatchObject([
      { title: "The file src/double.ts is missing." },
    ]);
  });

  it("a misspelt method costs only its tests, under one cause", () => {
    expect(scoresOf(results.misspelt)).toMatchObject({ ...ALL_BEHAVIOUR, label: 0 });
    expect(faultsOf(results.misspelt)).toMatchObject([
      { kind: "missing", advice: expect.stringContaining('"lable". Did you mean "label"?') },
    ]);
  });

  it("a type error costs only the types", () => {
    expect(scoresOf(results["type-error"])).toMatchObject({ ...ALL_BEHAVIOUR, types: 0 });
  });

  it("a set-up that throws blocks its tests, and is told once", () => {
    const result = results["failing-set-up"];
    expect(itemsOf(result, "label").map(({ status }) => status)).toEqual(Array(4).fill("blocked"));
    expect(faultsOf(result)).toMatchObject([{ kind: "set-up", location: { line: 2 } }]);
  });
});
