// A student's own tests get the verdict that plain Vitest gives them, or are refused by name.
import { readFileSync } from "node:fs";
import path from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { judgeOwnTests } from "../engine/criteria/own-tests.js";
import { FastRunner } from "../engine/runner/fast/fast-runner.js";
import { ROOT, run, scratch } from "./support/shipshape.js";
import {
  AT_THE_TOP,
  IMPORTS,
  IN_A_SUITE,
  REFUSED_BODIES,
  REFUSED_FILES,
  SOURCE,
} from "./support/vitest-api.js";

const runner = new FastRunner({
  allow: { imports: [], globals: [] },
  limits: { steps: 100_000, testSeconds: 5, memoryMegabytes: 384, outputCharacters: 400, runawaySeconds: 60 },
  packagesFrom: ROOT,
  sandbox: "auto",
  measuresCoverage: false,
});
afterAll(() => runner.close());

function treeOf(texts: string[]): Record<string, string> {
  const tests = texts.map((text, index) => [`tests/own/${index}.test.ts`, text]);
  return { "src/a.ts": SOURCE, ...Object.fromEntries(tests) };
}

async function fastRun(texts: string[], testsBy: "student" | "instructor" = "student") {
  const files = treeOf(texts);
  const names = Object.keys(files).slice(1);
  const request = { trees: { own: { files, testsBy } }, files: names.map((file) => ({ tree: "own", file })) };
  const reports = (await runner.run(request)).files;
  return reports.map((report, index) => judgeOwnTests(names[index], report, files, true).tests);
}

async function plainRun(texts: string[]) {
  const folder = scratch(treeOf(texts));
  const flags =
    "--maxWorkers=1 --no-isolate --pool=threads --allowOnly --reporter=json --outputFile=report.json";
  const vitest = path.join(ROOT, "node_modules/vitest/vitest.mjs");
  await run(process.execPath, [vitest, "run", "--root", folder, ...flags.split(" ")]);
  const { testResults } = JSON.parse(readFileSync(path.join(folder, "report.json"), "utf8"));
  return texts.map((_text, index) => {
    const file = testResults.find(({ name }) => path.basename(name) === `${index}.test.ts`);
    return file.assertionResults.map(({ ancestorTitles, status }) => ({ suite: ancestorTitles[0], status }));
  });
}

const asTests = (bodies: string[]) =>
  bodies.map((body, index) => `it("${index}", async (context) => { ${body} });`).join("\n");

describe("plain Vitest and Shipshape agree", () => {
  const suites = IN_A_SUITE.map((code, index) => `describe("${index}", () => { ${code} });`).join("\n");
  const cleanUp = "afterEach(() => { vi.useRealTimers().restoreAllMocks().unstubAllGlobals(); });";
  const texts = [cleanUp + suites, ...AT_THE_TOP].flatMap((code) =>
    [2, 3].map((n) => `${IMPORTS}const N = ${n};\n${code}`),
  );
  let plain, fast;
  beforeAll(async () => {
    [plain, fast] = await Promise.all([plainRun(texts), fastRun(texts)]);
  });

  it.each([
    ...IN_A_SUITE.map((code, index) => ({ code, first: 0, suite: String(index) })),
    ...AT_THE_TOP.map((code, index) => ({ code, first: 2 + index * 2, suite: undefined })),
  ])("$code", ({ code, first, suite }) => {
    const [passing, failing] = [first, first + 1].map((file) => {
      const rows = [...plain[file].keys()].filter((row) => !suite || plain[file][row].suite === suite);
      // Vitest fails the suite whose beforeAll throws, and calls its tests skipped. Shipshape fails the tests.
      const isBlocked = code.startsWith("beforeAll(two)") && file > first;
      const wanted = rows.map((row) => (isBlocked ? "failed" : plain[file][row].status));
      const records = rows.map((row) => fast[file][row]?.record);
      expect(
        records.map((each) => each?.status),
        JSON.stringify(records),
      ).toEqual(wanted);
      expect(records.filter(({ name }) => name.includes("(no name)"))).toEqual([]);
      return wanted;
    });
    expect([passing.includes("failed"), passing.at(-1), failing.at(-1)]).toEqual([false, "passed", "failed"]);
  });
});

describe("what cannot run is named", () => {
  let inOneFile, files;
  beforeAll(async () => {
    const bodies = IMPORTS + asTests(REFUSED_BODIES.map(([body]) => body));
    [inOneFile, ...files] = await fastRun([bodies, ...REFUSED_FILES.map(([text]) => text)]);
  });

  it.each(REFUSED_BODIES.map(([body, reason], index) => ({ body, reason, index })))(
    "$body",
    ({ reason, index }) => {
      expect(inOneFile[index].record.reason).toContain(reason);
    },
  );

  it.each(REFUSED_FILES.map(([, reason], index) => ({ reason, index })))("$reason", ({ reason, index }) => {
    expect(files[index][0].record.reason).toContain(reason);
  });
});

it("counts no test that only calls the code", async () => {
  const bodies = [
    "double(2);",
    "try { double(2); } catch (error) { throw error; }",
    "double(2); if (false) throw new Error();",
    "try { if (double(2) !== 4) throw new Error(); } catch {}",
    "try { positive(0); expect.fail(); } catch {}",
    "const stub = () => { throw new Error(); }; try { stub(); } catch {}",
    "const unused = (n) => { if (n) throw new Error(); }; double(2);",
    "expectTypeOf(double(2)).toBeNumber();",
  ];
  const [tests] = await fastRun([IMPORTS + asTests(bodies)]);
  expect(tests.map(({ record }) => record.status)).toEqual(bodies.map(() => "no-assertion"));
});

it("lets no fixture, matcher or poll reach the runner, or outlive its file", async () => {
  const first = `${IMPORTS}
    test.extend({ job: [0, { injected: true }] })("a", ({ job }) => expect(job).toBe(0));
    it("b", () => { let seen; expect.extend({ withTest: (_value, task) => (seen = task, { pass: true }) }); expect(1); assert(!seen); });
    it("c", () => expect.poll(function () { return this; }).toBeUndefined());
    it("d", () => { expect.extend({ toBe: () => ({ pass: true }) }); expect(1).toBe(2); });
    it("e", () => assert.throws(() => test.extend({ ["__proto__"]: {} })));`;
  const second = `${IMPORTS}it.fails("a", () => expect(1).toBe(2));`;
  const statuses = (await fastRun([first, second])).flat().map(({ record }) => record.status);
  expect(statuses).toEqual(Array(6).fill("passed"));
});

describe.each(["student", "instructor"] as const)("an assertion that the %s does not await", (testsBy) => {
  const bodies = [
    "load(N).then((n) => expect(n).toBe(2));",
    "slowly(N, 60_000).then((n) => expect(n).toBe(2));",
    "assert(true); slowly(N).then(slowly).then((n) => assert.equal(n, 2));",
    "setTimeout(() => expect(N).toSatisfy((n) => n === 2), 60_000);",
    "[N].forEach(async (n) => expect(await slowly(n)).toBe(2));",
    "expect(load(N)).resolves.toBe(2); await slowly(0);",
    "expect(load(N - 3)).rejects.toThrow('neg');",
  ];
  const leavesTimers = `let rings = 0;
    it("starts", () => { setTimeout(() => rings++, 60_000); setInterval(() => { throw new Error(); }, 60_000); load(-1); assert(true); });
    it("is not disturbed", () => expect(rings).toMatchInlineSnapshot("0"));`;
  let passing, failing, others;
  beforeAll(async () => {
    const texts = [2, 3].map((n) => `${IMPORTS}const N = ${n};${asTests(bodies)}`);
    [passing, failing, others] = await fastRun([...texts, IMPORTS + leavesTimers], testsBy);
  });

  it.each([...bodies.entries()])("fails its own test: %i", (index) => {
    expect([passing[index].record.status, failing[index].record.status]).toEqual(["passed", "failed"]);
    if (index > 0) expect(passing[index].outcome.unawaited).toBe(true);
  });

  it("is told in Vitest's words, without its warning", () => {
    const { message, logs } = failing.at(-1).record.evidence;
    expect([message, logs]).toEqual(['promise resolved "+0" instead of rejecting', undefined]);
  });

  it("is not found in other timers and rejections", () => {
    expect(others.map(({ outcome }) => [outcome.status, outcome.unawaited])).toEqual(
      Array(2).fill(["passed", undefined]),
    );
  });
});
