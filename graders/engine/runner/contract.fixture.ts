// What grading relies on in a runner. Every runner must pass this suite.
import { afterAll, afterEach, describe, expect, it } from "vitest";
import { outcomeOf } from "../model/outcome.js";
import { PACKAGE_ROOT } from "../system/package-root.js";
import type { Runner, RunnerSettings, RunRequest, TestFileRun } from "./runner.js";

const SETTINGS: RunnerSettings = {
  allow: { imports: [], globals: [] },
  limits: { steps: 100_000, testSeconds: 1, memoryMegabytes: 256, outputCharacters: 100, runawaySeconds: 60 },
  packagesFrom: PACKAGE_ROOT,
  sandbox: "auto",
  measuresCoverage: true,
};
const SOURCE = `export let calls = 0;
export function double(n: number): number {
  calls++;
  return n * 2;
}
export function unused(): number {
  return 1;
}
`;
const FILE = "tests/a.test.ts";

function requestFor(
  tests: string,
  runs: Partial<TestFileRun>[] = [{}],
  tree = {},
  source = SOURCE,
): RunRequest {
  const head =
    'import { describe, expect, it } from "vitest"; import { calls, double } from "../src/a.js";\n';
  return {
    trees: { main: { files: { "src/a.ts": source, [FILE]: head + tests }, testsBy: "instructor", ...tree } },
    files: runs.map((run) => ({ tree: "main", file: FILE, ...run })),
  };
}

export function describeRunnerContract(name: string, create: (settings: RunnerSettings) => Runner): void {
  describe(name, () => {
    const runner = create(SETTINGS);
    afterEach(() => runner.finishSubmission(true));
    afterAll(() => runner.close());
    const statusesOf = async (request: RunRequest) =>
      (await runner.run(request)).files.map(({ outcomes }) =>
        Object.entries(outcomes).map(([key, { status }]) => `${key} ${status}`),
      );

    it("says which versions it runs with", () => {
      const versions = Object.values(runner.identity().versions);
      expect(versions).not.toHaveLength(0);
      expect(versions).not.toContain(undefined);
    });

    it("lists the tests, and gives each failure with its values, place and log", async () => {
      const tests = `describe("double", () => { it("works", { meta: { hint: "Twice." } }, () => expect(double(2)).toBe(4));
        it("fails", () => { console.log("seen"); expect(double(2)).toBe(5); });
        it.todo("later"); });`;
      const { files, log } = await runner.run(requestFor(tests));
      const [report] = files;
      const { sandbox } = runner.identity();
      expect(log).toEqual({ refusals: [], kills: [], isCutShort: false, usedClock: false, sandbox });
      expect(report.tests).toMatchObject([
        { key: "double > works", path: ["double", "works"], mode: "run", hint: "Twice." },
        { key: "double > fails", mode: "run" },
        { key: "double > later", mode: "todo" },
      ]);
      expect(report.outcomes).toMatchObject({
        "double > works": { status: "passed" },
        "double > fails": {
          status: "failed",
          failure: { expected: "5", actual: "4", frames: [{ file: FILE, line: 3 }] },
          logs: [{ stream: "log", text: expect.stringContaining("seen") }],
        },
      });
    });

    it("runs only the tests that are asked for, and loads the modules afresh for each run of a file", async () => {
      const tests = 'for (const name of "abc") it(name, () => { double(1); expect(calls).toBe(1); });';
      const runs = [{ tests: { b: {} } }, { skip: ["a"] }, { tests: {} }];
      expect(await statusesOf(requestFor(tests, runs))).toEqual([["b passed"], ["b passed", "c failed"], []]);
    });

    it("carries nothing over from one trusted submission to the next", async () => {
      const tests =
        'it("a", () => { expect(globalThis.seen).toBe(undefined); globalThis.seen = 1; expect([double(3), calls]).toEqual([6, 1]); });';
      const statuses = [];
      for (const source of [SOURCE, SOURCE.replace("n * 2", "n"), SOURCE]) {
        statuses.push(...(await statusesOf(requestFor(tests, [{}], {}, source))));
        await runner.finishSubmission(true, true);
      }
      expect(statuses).toEqual([["a passed"], ["a failed"], ["a passed"]]);
    });

    it("switches on one mutant at a time, and counts a student's assertions", async () => {
      const mutants = ["n * 3", "n + 2"].map((text) => ({
        id: text,
        file: "src/a.ts",
        text: SOURCE.replace("n * 2", text),
      }));
      const tests = 'it("two", () => expect(double(2)).toBe(4));\nit("idle", () => void double(1));';
      const request = requestFor(tests, [{ mutant: 0 }, { mutant: 1 }, {}], { testsBy: "student", mutants });
      expect((await runner.run(request)).files.map(({ outcomes }) => outcomes)).toMatchObject([
        { 0: { status: "failed" } },
        { 0: { status: "passed" } },
        { 0: { status: "passed", assertions: 1 }, 1: { status: "passed", assertions: 0 } },
      ]);
    });

    it("finds a file that the submission before it lacked", async () => {
      const request = requestFor('import { b } from "../src/b.js"; it("b", () => expect(b).toBe(1));');
      expect(outcomeOf((await runner.run(request)).files[0], "b")).toMatchObject({ status: "failed" });
      await runner.finishSubmission(true);
      const files = { ...request.trees.main.files, "src/b.js": "export const b = 1;" };
      expect(await statusesOf({ ...request, trees: { main: { files, testsBy: "instructor" } } })).toEqual([
        ["b passed"],
      ]);
    });

    it("lets nothing that one run of a student's file leaves behind fail the next", async () => {
      const tests = `import { vi } from "vitest";
        it("freezes", () => { const spied = { f() {} }; vi.spyOn(spied, "f"); expect(Object.freeze(spied)).toBe(spied); });`;
      expect(await statusesOf(requestFor(tests, [{}, {}], { testsBy: "student" }))).toEqual([
        ["0 passed"],
        ["0 passed"],
      ]);
    });

    it("blames a syntax error on its file, for every test", async () => {
      const [report] = (await runner.run(requestFor('it("a", () => double(1));', [{}], {}, "export let (")))
        .files;
      expect(outcomeOf(report, "a")).toMatchObject({
        status: "failed",
        failure: { violation: { kind: "syntax-error", location: { file: "src/a.ts", line: 1 } } },
      });
    });

    it.each([
      ["an endless loop", "while (n > 0);"],
      ["work that no loop shows", 'if (n > 0) /^(a+)+$/.test("a".repeat(60) + "!");'],
      ["an exit", "if (n > 0) process.exit(0);"],
    ])("lets %s cost only the test that reaches it", async (_what, code) => {
      const tests = "for (const n of [-1, 1, 0]) it(`n${n}`, () => expect(double(n)).toBe(n * 2));";
      const request = requestFor(tests, [{}], {}, SOURCE.replace("calls++;", code));
      expect(await statusesOf(request)).toEqual([["n-1 passed", "n1 failed", "n0 passed"]]);
    });

    it("says when the clock decided, and when the submission's time is used up", async () => {
      const waiting = requestFor('it("waits", () => new Promise(() => {}));');
      expect((await runner.run(waiting)).log).toMatchObject({ usedClock: true, isCutShort: false });
      const { files, log } = await runner.run({ ...waiting, earlierKills: [{ seconds: 60 }] });
      expect([outcomeOf(files[0], "waits"), log.isCutShort]).toEqual([{ status: "unfinished" }, true]);
    });

    it("measures coverage beside another request, and keeps it when a test has to be killed", async () => {
      const tests = 'it("a", () => double(1)); it("stuck", () => /^(a+)+$/.test("a".repeat(60) + "!"));';
      const [{ coverage }, other] = await Promise.all([
        runner.run({ ...requestFor(tests, [{}], { testsBy: "student" }), coverage: true }),
        statusesOf(requestFor('it("b", () => {});')),
      ]);
      expect([coverage, other]).toEqual([
        [{ file: "src/a.ts", lines: 4, uncoveredLines: [7] }],
        [["b passed"]],
      ]);
    });
  });
}
