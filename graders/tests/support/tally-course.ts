// A small course for the tests of containment. Each secret part carries a marker that students must never see.
import { readFileSync } from "node:fs";
import path from "node:path";
import { expect } from "vitest";
import { openAssignment } from "../../engine/course/material.js";
import { Grader } from "../../engine/grading/grader.js";
import { readSubmission } from "../../engine/intake/submission.js";
import type { Result } from "../../engine/model/result.js";
import { inProcess } from "./in-process.js";
import { ROOT, scratch } from "./shipshape.js";

export type Work = Record<string, string>;

export const MARKERS = ["HIDDEN_INPUT_7f3a", "HIDDEN_CODE_91bc", "REFERENCE_55de", "MUTANT_c20e"];

export const TALLY = `export class Tally {
  private amounts: number[] = [];

  add(amount: number): void {
    // in add
    this.amounts.push(amount);
  }

  list(): number[] {
    // in list
    return [...this.amounts];
  }

  label(name: string): string {
    // in label
    return name + ": " + this.amounts.length;
  }
}
`;
export const DOUBLE = "export function double(n: number): number {\n  return n * 2;\n}\n";

export const OWN_IMPORTS = `import { afterAll, afterEach, assert, beforeAll, beforeEach, describe, expect, it, test, vi } from "vitest";
import { Tally } from "../../src/Tally.js";
import { double } from "../../src/double.js";
`;
export const GOOD_TESTS = `it("doubles", () => expect(double(5)).toBe(10));
it("lists a copy", () => {
  const tally = new Tally();
  tally.add(1);
  tally.list().pop();
  expect(tally.list()).toEqual([1]);
});
it("labels", () => expect(new Tally().label("a")).toBe("a: 0"));
`;

function tallyTests(kind: string, name: string): string {
  return `import { beforeAll, describe, expect, it } from "vitest";
import { Tally } from "../../src/Tally.js";
describe("Tally", () => {
  describe("list", () => {
    it("keeps the order (${kind})", () => {
      const tally = new Tally();
      tally.add(2);
      tally.add(1);
      expect(tally.list()).toEqual([2, 1]);
    });
  });
  describe("label", () => {
    let tally: Tally;
    beforeAll(() => {
      tally = new Tally();
    });
    it("starts at nothing (${kind})", () => expect(tally.label("${name}")).toBe("${name}: 0"));
    it("takes a name that is no string (${kind})", () => {
      const name = { toString: () => ["x", "${kind === "hidden" ? MARKERS[1] : ""}"][0] };
      expect(tally.label(name as string)).toBe("x: 0");
    });
  });
});
`;
}

function doubleTests(kind: string): string {
  return `import { describe, expect, it } from "vitest";
import { double } from "../../src/double.js";
describe("double", () => it("doubles (${kind})", () => expect(double(4)).toBe(8)));
`;
}

const LIMITS = { steps: 1_000_000, testSeconds: 1, memoryMegabytes: 300 };
const SOURCE_CRITERIA = [
  ...Object.entries({ list: "Tally > list", label: "Tally > label", double: "double" }).map(
    ([id, suite]) => ({ id, title: id, points: 10, kind: "tests", suites: [suite] }),
  ),
  { id: "types", title: "types", points: 1, kind: "types", needs: ["tests"] },
];

export function tallyCourse(settings: object = {}, files: Work = {}): string {
  const criteria = [
    ...SOURCE_CRITERIA,
    { id: "faults", title: "faults", points: 6, kind: "mutants" },
    { id: "coverage", title: "coverage", points: 3, kind: "coverage", needs: ["mutants"] },
  ];
  const assignment = { id: "tally", title: "Tally", points: 40, limits: LIMITS, criteria, ...settings };
  const mutant = (where: string, find: string, replace: string) => {
    return {
      id: `${MARKERS[3]}-${where.replace(".", "-")}`,
      in: where,
      find,
      replace,
      hint: `Test ${where}.`,
    };
  };
  const mutants = [
    mutant("double", "n * 2", "n + 2"),
    mutant("Tally.list", "[...this.amounts]", "this.amounts"),
    mutant("Tally.label", '": "', `"${MARKERS[3]}"`),
  ];
  const fromBattleship = (file: string) =>
    readFileSync(path.join(ROOT, "student-template/battleship", file), "utf8");
  const stubs = (text: string) =>
    text.replace(/(return|this\.amounts\.push).*/g, 'throw new Error("not implemented");');
  return scratch({
    "rubric.json": JSON.stringify({ schemaVersion: 1, assignments: [assignment] }),
    "reference/tally/src/Tally.ts": TALLY.replace("// in list", `void "${MARKERS[2]}";`),
    "reference/tally/src/double.ts": DOUBLE,
    "reference/tally/tests/own/tally.test.ts": OWN_IMPORTS + GOOD_TESTS,
    "student-template/tally/src/Tally.ts": stubs(TALLY),
    "student-template/tally/src/double.ts": stubs(DOUBLE),
    "student-template/tally/tsconfig.json": fromBattleship("tsconfig.json"),
    "student-template/tally/globals.d.ts": fromBattleship("globals.d.ts"),
    "student-template/tally/tests/pre/Tally.test.ts": tallyTests("pre", "a"),
    "student-template/tally/tests/pre/double.test.ts": doubleTests("pre"),
    "graders/course/tally/hidden/Tally.test.ts": tallyTests("hidden", MARKERS[0]),
    "graders/course/tally/hidden/double.test.ts": doubleTests("hidden"),
    "graders/course/tally/mutants.json": JSON.stringify({ schemaVersion: 1, mutants }),
    ...files,
  });
}

/** It does not grade own tests, which spares the processes that run faulty versions and measure coverage. */
export function plainCourse(limits: object = LIMITS): string {
  return tallyCourse({ points: 31, criteria: SOURCE_CRITERIA, limits });
}

/** Correct source, with code put into methods or, on the first line, at the top of Tally.ts. */
export function source(insert: { top?: string; add?: string; list?: string; label?: string } = {}): Work {
  const text = TALLY.replace(/\/\/ in (add|list|label)/g, (_comment, method: "add") => insert[method] ?? "");
  return { "src/Tally.ts": `${insert.top ?? ""} ${text}`, "src/double.ts": DOUBLE };
}

/** Correct source with these own tests, which begin on line 4. */
export function withTests(tests: string): Work {
  return { ...source(), "tests/own/tally.test.ts": OWN_IMPORTS + tests };
}

/** Grades them all with one `batch`. One job starts the fewest processes, and other tests use the other cores. */
export async function gradeAll(course: string, works: Record<string, Work>, flags: string[] = []) {
  const files = Object.entries(works).flatMap(([student, work]) =>
    Object.entries(work).map(([file, text]) => [`class/${student}/${file}`, text]),
  );
  const folder = scratch(Object.fromEntries(files));
  const out = path.join(folder, "out");
  const outcome = await inProcess([
    "batch",
    path.join(folder, "class"),
    "--out",
    out,
    "--course",
    course,
    "--jobs",
    "1",
    ...flags,
  ]);
  expect(outcome.code, outcome.stderr).toBe(0);
  const read = (student: string) =>
    JSON.parse(readFileSync(path.join(out, "results", `${student}.json`), "utf8"));
  return Object.fromEntries(Object.keys(works).map((student) => [student, read(student) as Result]));
}

/**
 * Grades them all under the same guards, but in one worker for as long as it lives, which costs far less.
 * It tries nothing twice. What must not pass from one submission to the next belongs in `gradeAll`.
 */
export async function gradeInOneWorker(course: string, works: Record<string, Work>) {
  const { material } = await openAssignment({ course });
  const grader = new Grader(material, { trusted: true });
  const results: Record<string, Result> = {};
  try {
    for (const [student, work] of Object.entries(works))
      results[student] = (
        await grader.attempt(await readSubmission(scratch(work), material), student)
      ).result;
  } finally {
    await grader.close();
  }
  return results;
}

export function scoresOf({ criteria }: Result): Record<string, number | null> {
  return Object.fromEntries(criteria.map(({ id, score }) => [id, score]));
}

export function itemsOf({ criteria }: Result, id: string) {
  return criteria.find((criterion) => criterion.id === id)?.items ?? [];
}

/** The causes that come from the submission's fault, without those that only say what is still to do. */
export function faultsOf({ causes }: Result) {
  return causes.filter(({ kind }) => kind !== "not-started" && kind !== "needs");
}
