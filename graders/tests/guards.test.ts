// Correct code keeps its tests under the fast runner's guards. These tests drive the runner itself, which is far cheaper than the command.
import { afterAll, afterEach, describe, expect, it } from "vitest";
import { outcomeOf } from "../engine/model/outcome.js";
import { FastRunner } from "../engine/runner/fast/fast-runner.js";
import { PACKAGE_ROOT } from "../engine/system/package-root.js";

const runner = new FastRunner({
  allow: { imports: [], globals: [] },
  limits: {
    steps: 500_000,
    testSeconds: 5,
    memoryMegabytes: 256,
    outputCharacters: 100,
    runawaySeconds: 180,
  },
  packagesFrom: PACKAGE_ROOT,
  sandbox: "auto",
  measuresCoverage: false,
});
afterEach(() => runner.finishSubmission(true));
afterAll(() => runner.close());

const FILE = "tests/own/a.test.ts";
const HEAD = 'import { beforeAll, expect, it } from "vitest"; import { sumTo } from "../../src/a.js";\n';
const SUM = `export function sumTo(n: number): number {
  let sum = 0;
  for (let i = 1; i <= n; i++) sum += i;
  return sum;
}\n`;
const sums = (...sizes: number[]) =>
  sizes.map((n) => `it("${n}", () => expect(sumTo(${n})).toBe(${(n * (n + 1)) / 2}));`).join("\n");

async function run(source: string, tests: string, { testsBy = "instructor", file = {}, ...more } = {}) {
  const files = { "src/a.ts": source, [FILE]: HEAD + tests };
  const report = await runner.run({
    trees: { main: { files, testsBy } },
    files: [{ tree: "main", file: FILE, ...file }],
    ...more,
  });
  return { log: report.log, of: (key: string | number) => outcomeOf(report.files[0], String(key)) };
}

/** Runs each snippet above a correct function, all in one request, and gives how the one test went. */
async function withEach(snippets: string[]) {
  const helper = "export function process(n: number) { return n + 1; } export default 7;";
  const treeOf = (top: string) => ({
    files: { "src/a.ts": `${top}\n${SUM}`, "src/b.ts": helper, [FILE]: HEAD + sums(3) },
    testsBy: "instructor",
  });
  const { files } = await runner.run({
    trees: Object.fromEntries(snippets.map((top, index) => [index, treeOf(top)])),
    files: snippets.map((_top, index) => ({ tree: String(index), file: FILE })),
  });
  return files.map((file) => outcomeOf(file, "3"));
}

async function expectAllToPass(snippets: string[]) {
  const outcomes = await withEach(snippets);
  expect(
    outcomes.flatMap(({ status, failure }, at) =>
      status === "passed" ? [] : `${snippets[at].slice(0, 200)}: ${failure?.message}`,
    ),
  ).toEqual([]);
}

describe("ordinary code", () => {
  it("may ask whether it is run as a script, and is told that it is not", () =>
    expectAllToPass([
      ...[
        'typeof require !== "undefined" && require.main === module',
        ...[
          "module",
          "exports",
          "process",
          "window",
          "fetch",
          "Buffer",
          "__dirname",
          "navigator",
          "(process as any)",
          "globalThis.process",
        ].map((name) => `typeof ${name} !== "undefined"`),
        "require.main === module",
        "!module.parent",
        "import.meta.main",
        "import.meta.vitest",
        "import.meta.url === `file://${process.argv[1]}`",
        'process.argv[1]?.endsWith("a.ts") || process.argv.slice(2).length > 0',
        "(globalThis as any).process?.argv",
        "globalThis.process && globalThis.process.argv",
        '"process" in globalThis',
        'process.env.NODE_ENV !== "test" || !process.env.VITEST || process.env.DEBUG',
        'import.meta.env.MODE !== "test"',
      ].map((guard) => `if (${guard}) throw new Error("The demo ran.");`),
      'if (typeof module !== "undefined") module.exports = { sumTo };',
      'if (process.argv[1] === toPath(import.meta.url)) throw 1; import { fileURLToPath as toPath } from "node:url";',
      'import { pathToFileURL } from "url"; if (import.meta.url === pathToFileURL(process.argv[1]).href) throw 1;',
    ]));

  it("may time itself, and give its own things the names of globals", () =>
    expectAllToPass([
      "const start = performance.now(); while (performance.now() - start < 5);",
      'import { process } from "./b.js"; if (process(1) !== 2 || typeof process !== "function") throw 1;',
      'import module, * as exports from "./b.js"; if (module !== 7 || exports.default !== 7) throw 1;',
      'const ask = (process) => typeof process + process.argv; if (ask({ argv: 1 }) !== "object1") throw 1;',
      "class Set { static size = 0 } Set.size = 2; ((Map) => (Map.size = 1))({});",
      'class Bad extends URIError { constructor() { super(); this.name = "Bad"; } } new Bad();',
    ]));

  it("may have long chains", () =>
    expectAllToPass([
      `function pick(n) { if (n === 0) return 0; ${"else if (n === 1) { return 1; }\n".repeat(600)} }`,
      `const text = ""${' + "row"\n'.repeat(1500)};`,
    ]));

  it("is told what to do about what stays refused", async () => {
    const outcomes = await withEach([
      "(Array.prototype as any).sum = () => 0;",
      'process.stdout.write("x");',
      "globalThis.process.exit(0);",
      "var module = 1;",
      'import { fileURLToPath, parse } from "node:url"; parse(fileURLToPath(""));',
      `const deep = ${"[".repeat(100_000)}${"]".repeat(100_000)};`,
    ]);
    expect(
      outcomes.map(({ failure }) => `${failure.violation?.message} ${failure.violation?.advice}`),
    ).toEqual(
      [
        /changing Array.prototype .* function of your own/,
        /process .* console.log/,
        /process is not allowed/,
        /the name module .* another name/,
        /importing "node:url"/,
        /nested too deeply.* Split/,
      ].map((words) => expect.stringMatching(words)),
    );
  });
});

describe("a test that passes alone", () => {
  it("passes after its loop was stopped in another", async () => {
    const { of, log } = await run(SUM, sums(1_000_000, 400_000));
    expect([of(1_000_000).runaway, of(400_000).status, log.stoppedEarly]).toEqual([
      { limit: "steps", loop: "src/a.ts:3", turns: expect.any(Number) },
      "passed",
      undefined,
    ]);
  });

  it("keeps its whole time after others were killed", async () => {
    const waits = 'it("waits", () => new Promise((resolve) => setTimeout(resolve, 1600)));';
    const earlierKills = [5.4, 5.4].map((seconds) => ({ seconds, blamed: "time" }));
    expect((await run(SUM, waits, { earlierKills })).of("waits").status).toBe("passed");
  });

  it("is marked as stopped early, once there is no time to spare", async () => {
    const tests = `${sums(1_000_000, 400_000, 3)} it("waits", () => { for (let i = 0; i < 5e5; i++) String(i / 7).length; return new Promise(() => {}); });`;
    const { of, log } = await run(SUM, tests, { earlierKills: [{ seconds: 20, blamed: "time" }] });
    expect([1_000_000, 400_000, "waits"].map((key) => of(key).runaway.early)).toEqual([
      undefined,
      true,
      true,
    ]);
    expect([of(3).status, log.stoppedEarly]).toEqual(["passed", true]);
  });
});

describe("heavy work", () => {
  const heavyAtLoad = `${SUM}sumTo(2_000_000);`;
  const tests = `beforeAll(() => void sumTo(3_000_000)); ${sums(1_000_000)}`;

  it("of the reference is counted and not stopped, and sets the allowance of others", async () => {
    const { status, steps } = (await run(heavyAtLoad, tests, { onReference: true })).of(1_000_000);
    expect([status, Math.round(steps / 1e6)]).toEqual(["passed", 4]);
    expect((await run(heavyAtLoad, tests)).of(1_000_000)).toMatchObject({
      during: "load",
      runaway: { limit: "steps" },
    });
    expect((await run(heavyAtLoad, tests, { file: { cost: { steps } } })).of(1_000_000).status).toBe(
      "passed",
    );
  });

  it("of the reference does not count against a student's test, whose own endless loop is still stopped", async () => {
    const own = `it("heavy", () => { for (let i = 0; i < 3; i++) expect(sumTo(1e6)).toBeGreaterThan(0); });
      it("endless", () => { for (;;) sumTo(3); });`;
    const { of } = await run(SUM, own, { testsBy: "student", onReference: true });
    expect([of(0).status, of(1).runaway]).toMatchObject(["passed", { limit: "steps", loop: `${FILE}:3` }]);
  });
});
