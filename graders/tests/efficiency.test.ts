import { beforeAll, expect, it } from "vitest";
import { gradeAll, itemsOf, scoresOf } from "./support/tally-course.js";
import { tinyCourse } from "./support/tiny-class.js";

const unique = (body: string) => `export function unique(list: number[]): number[] {\n  ${body}\n}\n`;
const HEAD = `import { beforeAll, describe, expect, it } from "vitest";
import { unique } from "../../src/double.js";
const upTo = (length: number) => Array.from({ length }, (_, index) => index);\n`;
const criteria = [
  { id: "small", title: "Small", points: 4, kind: "tests", suites: ["small"] },
  { id: "fast", title: "Large inputs", points: 4, kind: "efficiency", suites: ["large"], factor: 20 },
  { id: "lint", title: "Lint", points: 1, kind: "lint", rules: { eqeqeq: "error" }, bonus: true },
];
const WORKS = {
  builtIn: "return [...new Set(list)];",
  // It takes far more than the step limit, and the reference takes one step.
  loops:
    "const seen = new Set<number>();\nfor (const n of list) for (let i = 0; i < 5; i++) seen.add(n);\nreturn Array.from(seen);",
  searching: "return list.filter((n, i) =>\nlist.indexOf(n) == i);",
  catching: "try {\nreturn list.filter((n, i) => list.indexOf(n) === i);\n} catch {\nreturn list;\n}",
  wrong: "return list.length > 9 ? [] : [...new Set(list)];",
};

let results;
beforeAll(async () => {
  const assignment = { id: "double", title: "Unique", points: 8, limits: { steps: 1000 }, criteria };
  const course = tinyCourse({
    "rubric.json": JSON.stringify({ schemaVersion: 1, assignments: [assignment] }),
    "reference/double/src/double.ts": unique(WORKS.builtIn),
    "student-template/double/src/double.ts": unique('throw new Error("unique is not implemented");'),
    "student-template/double/tests/pre/double.test.ts": `${HEAD}
      describe("small", () => it("drops repeats", () => expect(unique([1, 1, 2])).toEqual([1, 2])));
      describe("large", () => it("keeps many", () => expect(unique(upTo(50_000)).length).toBe(50_000)));`,
    "graders/course/double/hidden/double.test.ts": `${HEAD}
      describe("large", () => {
        let kept: number[];
        beforeAll(() => void (kept = unique(upTo(30_000))));
        it("keeps many in a hook", () => expect(kept.length).toBe(30_000));
      });`,
  });
  const works = Object.entries(WORKS).map(([name, body]) => [name, { "src/double.ts": unique(body) }]);
  results = await gradeAll(course, Object.fromEntries(works));
});

it.each(["builtIn", "loops"])("gives %s every point and the bonus", (name) => {
  expect(results[name]).toMatchObject({ status: "graded", score: 9, maxScore: 8 });
});

it.each(["searching", "catching"])("stops %s, also in a hook, and names the built-in", (name) => {
  const { status, causes } = results[name];
  expect([status, scoresOf(results[name]).small]).toEqual(["graded", 4]);
  const tooSlow = { status: "failed", reason: expect.stringContaining("more than 20 times the work") };
  expect(itemsOf(results[name], "fast")).toMatchObject([tooSlow, tooSlow]);
  expect(causes).toMatchObject([{ title: expect.stringContaining("indexOf at src/double.ts:3") }]);
});

it("gives a quick wrong answer nothing, and loses only the bonus to a lint rule", () => {
  expect(scoresOf(results.wrong)).toEqual({ small: 4, fast: 0, lint: 1 });
  expect(scoresOf(results.searching)).toEqual({ small: 4, fast: 0, lint: 0 });
});
