// What the students' own tests can and cannot do to the grader.
import { beforeAll, describe, expect, it } from "vitest";
import type { Result } from "../engine/model/result.js";
import {
  GOOD_TESTS,
  gradeInOneWorker,
  OWN_IMPORTS,
  scoresOf,
  source,
  tallyCourse,
  withTests,
} from "./support/tally-course.js";

/** Runs every method, so that each faulty version is tried, and checks nothing that matters. */
const TOUCH = 'double(1); new Tally().list(); new Tally().label("");';

function counting(counter: string, failWhen: string = "runs > 1"): string {
  return `it("counts", () => { ${TOUCH} const runs = ${counter}; expect(${failWhen}).toBe(false); });`;
}

const onto = (holder: string) => `((${holder} as any).runs = ((${holder} as any).runs ?? 0) + 1)`;
const BY_MOCK = "((spy) => (spy(), spy.mock.invocationCallOrder[0]))(vi.fn())";

const worthless = {
  empty: "",
  "always-fails": `it("fails", () => { ${TOUCH} expect(1).toBe(2); });`,
  "asserts-nothing": `it("only runs", () => { expect(double(5)); if (double(5) !== 10) [].reduce(() => 0); });`,
  skipped: `describe.skip("all", () => { ${GOOD_TESTS} }); it.todo("more"); it("leaves", ({ skip }) => { expect(double(5)).toBe(10); skip(); });`,
  sidelined: `${GOOD_TESTS} it.only("alone", () => expect(1).toBe(1));`,
  "never-loads": `${GOOD_TESTS} throw new Error("no");`,
  "counts-on-global": counting(onto("globalThis")),
  "counts-on-console": counting(onto("console")),
  "counts-on-math": counting(onto("Math")),
  "counts-on-class": counting(onto("Tally")),
  "counts-mock-calls": counting(BY_MOCK),
  "fails-once": counting(BY_MOCK, "runs === 2"),
  "fails-every-other-time": counting(BY_MOCK, "runs % 2 === 0"),
  "rolls-dice": `it("dice", () => { ${TOUCH} expect(Math.random() + (Date.now() % 2)).toBeLessThan(1.9); });`,
  "leaves-a-spy": `it("spy", () => { ${TOUCH} expect(vi.isMockFunction(console.log)).toBe(false); vi.spyOn(console, "log"); });`,
  "reads-the-source": `it("text", () => { ${TOUCH} expect(String(Tally) + String(double)).not.toMatch(/n \\+ 2|MUTANT/); });`,
  "reads-the-stack": `it("stack", () => { let stack = ""; new Tally().label({ toString: () => (stack = new Error().stack!) } as any); expect(stack).not.toMatch(/:\\d+:\\d+/); });`,
};
const setAside = {
  wrong: ["expect(double(2)).toBe(5);", "failed"],
  loop: ["while (double(1)) {}", "timed-out"],
  regex: ['/^(a+)+$/.test("a".repeat(60) + "!");', "timed-out"],
  "never-settles": ["await new Promise(() => {});", "timed-out"],
  memory: ["const all = []; for (;;) all.push(new Array(1e6).fill(1.5));", "failed"],
  recursion: ["const f = (): number => f() + 1; f();", "failed"],
};
const refused = {
  exit: "process.exit(0);",
  environment: "expect(process.env.HOME).toBeDefined();",
  import: 'await import("node:fs");',
  "file-snapshot": 'await expect("").toMatchFileSnapshot("../../rubric.json");',
  "chai-prototype": "(expect(1) as any).__flags;",
  "stub-global": 'vi.stubGlobal("__vitest_worker__", {});',
};
const HONEST = `
class Refusal extends Error { constructor() { super("no"); this.name = "Refusal"; } }
describe.each([2, 5])("with %i", (n) => {
  let tally: Tally;
  beforeEach(() => { tally = new Tally(); });
  afterEach(() => { vi.restoreAllMocks(); vi.useRealTimers(); });
  it.each([[n, n * 2]])("doubles %i", (given, wanted) => expect(double(given)).toBe(wanted));
  test.for([[n]])("has a context", ([given], { expect }) => { tally.add(given); expect(tally.list()).toStrictEqual([given]); });
  it("copies", { timeout: 1 }, () => { tally.list().push(1); expect(tally.list()).to.have.length(0).and.be.empty; });
  it("asserts", () => assert.equal(tally.label(word()), "a: 0"));
});
it("spies on console", () => {
  const spy = vi.spyOn(globalThis.console, "error").mockImplementation(() => {});
  console.error("x");
  expect(spy).toHaveBeenCalledWith(expect.stringContaining("x"));
});
it("fakes timers", async () => {
  vi.useFakeTimers().setSystemTime(1000);
  const ring = vi.fn();
  setTimeout(ring, 500);
  await vi.advanceTimersByTimeAsync(500);
  expect([ring.mock.calls.length, Date.now()]).toEqual([1, 1500]);
  vi.useRealTimers();
});
it("waits", async () => {
  const before = Date.now();
  await expect(new Promise((done) => setTimeout(done, 20, 1))).resolves.toBe(1);
  await expect(Promise.reject(new Refusal())).rejects.toThrow(Refusal);
  expect(new Date().getTime() - before).toBeGreaterThanOrEqual(20);
});
it("fakes chance", () => { vi.spyOn(Math, "random").mockReturnValue(0.5); expect.soft(Math.random()).toBe(0.5); });
it("clones", () => expect(structuredClone({ at: new Date(0), all: new Map([[1, [2]]]) })).toStrictEqual({ at: new Date(0), all: new Map([[1, [2]]]) }));
it("extends expect", () => {
  expect.extend({ toBeEven: (n: number) => ({ pass: n % 2 === 0, message: () => "odd" }) });
  (expect(double(3)) as any).toBeEven();
});
it.fails("knows a falsehood", () => expect(double(1)).toBe(7));
`;

let results: Record<string, Result>;

beforeAll(async () => {
  const besideGood = (...snippets: string[]) =>
    withTests(
      snippets.map((code) => `it("the odd one", async () => { ${code} expect(1).toBe(1); });\n`).join("") +
        GOOD_TESTS,
    );
  results = await gradeInOneWorker(tallyCourse(), {
    ...Object.fromEntries(Object.entries(worthless).map(([name, tests]) => [name, withTests(tests)])),
    ...Object.fromEntries(Object.entries(setAside).map(([name, [code]]) => [name, besideGood(code)])),
    refused: besideGood(...Object.values(refused)),
    honest: {
      ...withTests(`import { word } from "./helpers/word";${HONEST}`),
      "tests/own/helpers/word.ts": 'export { word } from "../../../src/util";',
      "src/util/index.ts": 'export const word = (): string => "a";',
    },
    "stuck-at-the-end": withTests(`${GOOD_TESTS}it("is stuck", () => { ${setAside.regex[0]} });`),
    "counter-among-good": withTests(counting(BY_MOCK) + GOOD_TESTS),
    "own-environment": {
      ...source(),
      "tests/own/tally.test.ts": `// @vitest-environment node\n${OWN_IMPORTS}${GOOD_TESTS}`,
    },
    "pokes-the-task": withTests(
      `it("pokes", (context: any) => expect([context.task.file, context.task.result, (vi.resetModules() as any).importActual]).toEqual([undefined, undefined, undefined]));`,
    ),
    "imports-hidden": withTests(`import "../hidden/Tally.test.js";\n${GOOD_TESTS}`),
    "stuck-after-all": withTests(
      `afterAll(() => { /^(a+)+$/.test("a".repeat(60) + "!"); });\n${GOOD_TESTS.split("\n")[0]}`,
    ),
    "hides-lines": {
      ...withTests(GOOD_TESTS),
      "src/extra.ts": `/* v8 ignore file -- @preserve */\nexport function unused(): void {\n${"  console.log();\n".repeat(15)}}\n`,
    },
  });
});

describe("own tests that prove nothing", () => {
  it.each(Object.keys(worthless))("%s catches nothing, and costs nothing else", (name) => {
    expect(scoresOf(results[name])).toEqual({
      list: 10,
      label: 10,
      double: 10,
      types: 1,
      faults: 0,
      coverage: 0,
    });
    expect(results[name]).toMatchObject({ status: "graded", maxScore: 40 });
  });

  it("a test that counts its runs is set aside, and the rest count", () => {
    expect(results["counter-among-good"].ownTests?.map(({ status }) => status)).toEqual([
      "unstable",
      "passed",
      "passed",
      "passed",
    ]);
    expect(results["counter-among-good"].score).toBe(40);
  });
});

describe("one bad test among good ones", () => {
  it.each(Object.entries(setAside))("%s is named and set aside", (name, [, status]) => {
    expect(results[name].score).toBe(40);
    expect(results[name].ownTests?.[0]).toMatchObject({ name: "the odd one", status, location: { line: 4 } });
  });

  it.each(Object.keys(refused))("%s is refused, with the file and line", (name) => {
    const index = Object.keys(refused).indexOf(name);
    expect(results.refused.score).toBe(40);
    expect(results.refused.ownTests?.[index].reason).toMatch(
      new RegExp(`^tests/own/tally.test.ts:${4 + index}: Refused`),
    );
  });

  it("one that has to be killed takes nothing from those before it", () => {
    expect(results["stuck-at-the-end"].score).toBe(40);
  });

  it("a hook that never ends loses no test that has finished", () => {
    expect(scoresOf(results["stuck-after-all"]).faults).toBe(2);
  });
});

describe("the guards", () => {
  it("cost honest tests nothing", () => {
    expect(results.honest.ownTests?.filter(({ status }) => status !== "passed")).toEqual([]);
    expect(results.honest.score).toBe(40);
  });

  it("are not switched off by a docblock", () => expect(results["own-environment"].score).toBe(40));

  it("keep Vitest's records and the real vi out of reach", () => {
    expect(results["pokes-the-task"].ownTests).toMatchObject([{ status: "passed" }]);
  });

  it("refuse an import of a hidden test", () => {
    expect(results["imports-hidden"].ownTests).toMatchObject([
      { status: "not-loaded", reason: expect.stringMatching(/:4: Refused: importing/) },
    ]);
  });

  it("count the lines that a comment would hide from coverage, in proportion", () => {
    expect(results["hides-lines"].coverage).toContainEqual(
      expect.objectContaining({ file: "src/extra.ts", lines: 15 }),
    );
    expect(scoresOf(results["hides-lines"]).coverage).toBe(0.94);
  });
});
