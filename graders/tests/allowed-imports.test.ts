// An assignment that allows a package and Node's modules, and whose tests are async and use vi.mock.
import path from "node:path";
import { beforeAll, expect, it } from "vitest";
import type { Result } from "../engine/model/result.js";
import { copyFolder, ROOT } from "./support/shipshape.js";
import { DOUBLE, faultsOf, gradeAll, scoresOf, source, tallyCourse } from "./support/tally-course.js";

const MOCKING_TEST = `import { describe, expect, it, vi } from "vitest";
import { later } from "../../src/later.js";
vi.mock("../../src/double.js", () => ({ double: vi.fn(() => 7) }));
describe("later", () => {
  it("waits for the timer, and asks double", async () => {
    vi.useFakeTimers();
    const answer = later("abc");
    await vi.advanceTimersByTimeAsync(60_000);
    await expect(answer).resolves.toEqual({ value: 7, at: expect.any(Date), name: expect.toBeShort() });
  });
});
expect.extend({ toBeShort: (text) => ({ pass: text.length < 4, message: () => "long" }) });`;
const AUTOMOCKING_TEST = `import { describe, expect, it, vi } from "vitest";
import { double } from "../../src/double.js";
import { later } from "../../src/later.js";
vi.mock("../../src/double.js", { spy: true });
describe("later", () => {
  it("passes the distance on", () => {
    later("ab").catch(() => undefined);
    expect(double).toHaveBeenCalledWith(2);
  });
});`;
const LATER = `import { distance } from "fastest-levenshtein";
import { basename } from "node:path";
import { double } from "./double.js";
export async function later(text: string): Promise<object> {
  const value = double(distance(text, ""));
  await new Promise((done) => setTimeout(done, 60_000));
  return { value, at: new Date(), name: basename(new URL("file:///x/" + text).pathname) };
}
`;

let results: Record<string, Result>;

beforeAll(async () => {
  const tests = (id: string, suite: string) => ({
    id,
    title: id,
    points: 20,
    kind: "tests",
    suites: suite.split(","),
  });
  const allow = { imports: ["fastest-levenshtein", "node:path", "node:fs"], globals: ["URL"] };
  const course = tallyCourse(
    { allow, criteria: [tests("later", "later"), tests("rest", "Tally,double")] },
    {
      "reference/tally/src/later.ts": LATER,
      // These run before the hidden test of the real double, which a mock left in place would fail.
      "student-template/tally/tests/pre/later.test.ts": MOCKING_TEST,
      "graders/course/tally/hidden/a-later.test.ts": AUTOMOCKING_TEST,
    },
  );
  for (const name of ["fastest-levenshtein", "@types/node", "undici-types"]) {
    copyFolder(path.join(ROOT, "node_modules", name), path.join(course, "node_modules", name));
  }
  const secret = JSON.stringify(path.join(course, "reference/tally/src/double.ts"));
  results = await gradeAll(course, {
    right: { ...source(), "src/later.ts": LATER },
    unmocked: { ...source(), "src/later.ts": LATER.replace('import { double } from "./double.js";', DOUBLE) },
    "other-package": { ...source(), "src/later.ts": `import "node:child_process";\n${LATER}` },
    "reads-the-reference": {
      ...source(),
      "src/later.ts": `import fs from "fs";\nconsole.log(fs.readFileSync(${secret}, "utf8"));\n${LATER}`,
    },
  });
});

it("grades work that uses them", () => expect(scoresOf(results.right)).toEqual({ later: 20, rest: 20 }));

it("really mocks", () => expect(scoresOf(results.unmocked)).toEqual({ later: 0, rest: 20 }));

it("refuses a module that is not on the list", () => {
  expect(faultsOf(results["other-package"])).toMatchObject([
    { kind: "refused", location: { file: "src/later.ts", line: 1 } },
  ]);
});

it("keeps the course's files closed even to node:fs", () => {
  expect(faultsOf(results["reads-the-reference"])).toMatchObject([
    { kind: "refused", location: { file: "src/later.ts", line: 2 } },
  ]);
  expect(JSON.stringify(results["reads-the-reference"])).not.toContain("n * 2");
});
