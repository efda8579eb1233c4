// Runs the pre-tests and hidden tests on a submission.
import { nameOf } from "../criteria/tests.js";
import type { Files } from "../model/files.js";
import type { Inspection } from "../model/inspection.js";
import type { ManifestTest } from "../model/material.js";
import { criteriaOfKind, type Assignment } from "../model/rubric.js";
import type { Outcome, TestFileRun, Tree } from "../runner/fast/protocol.js";
import { allowanceFrom } from "../runner/fast/runaway-budget.js";
import { outcomeOf, type FileReport } from "../runner/fast/journal.js";
import type { RunOptions, Supervisor } from "../runner/fast/supervisor.js";

export const MAIN_TREE = "main";

export interface TestSetting {
  assignment: Assignment;
  /** The student's `src/` with the given files. */
  source: Files;
  testFiles: Files;
  variants: Inspection["variants"];
}

/** Criteria with equal initial values share a tree, and so one run. */
export function treeOf(assignment: Assignment, criterionId: string): string {
  const values = criteriaOfKind(assignment, "tests").find(({ id }) => id === criterionId)?.initialValues;
  return values ? JSON.stringify(values) : MAIN_TREE;
}

export function instructorTrees({
  assignment,
  source,
  testFiles,
  variants,
}: TestSetting): Record<string, Tree> {
  const treeWith = (changed: Files): Tree => ({
    files: { ...source, ...changed, ...testFiles },
    testsBy: "instructor",
  });
  const trees = { [MAIN_TREE]: treeWith({}) };
  for (const [id, variant] of Object.entries(variants)) {
    if ("files" in variant) Object.assign(trees, { [treeOf(assignment, id)]: treeWith(variant.files) });
  }
  return trees;
}

export interface TestRun extends RunOptions {
  assignment: Assignment;
  tests: readonly ManifestTest[];
  trees: Record<string, Tree>;
  stopAtFirstFailure?: boolean;
  /** Slots that run afterwards in the same context, which saves making another. */
  followedBy?: readonly TestFileRun[];
}

export interface TestResults {
  outcomes: Map<ManifestTest, Outcome | undefined>;
  /** One for each file run of `followedBy`. */
  following: FileReport[];
}

/** Keeps the manifest's order, so the pre-tests have run before the code has seen anything hidden. */
export async function runInstructorTests(supervisor: Supervisor, run: TestRun): Promise<TestResults> {
  const { assignment, tests, trees, stopAtFirstFailure, followedBy = [], ...options } = run;
  const fileRuns: TestFileRun[] = [];
  const slotIndexes = tests.map((test) => {
    const tree = treeOf(assignment, test.criterion);
    if (!(tree in trees)) return -1;
    let fileRun = fileRuns.find((each) => each.tree === tree && each.file === test.file);
    if (!fileRun) {
      fileRun = { tree, file: test.file, tests: {} };
      if (stopAtFirstFailure) Object.assign(fileRun, { stopAt: [], group: "all", quiet: true });
      fileRuns.push(fileRun);
    }
    Object.assign(fileRun.tests ?? {}, { [nameOf(test)]: allowanceFrom(test) });
    fileRun.stopAt?.push(nameOf(test));
    return fileRuns.indexOf(fileRun);
  });
  const { reports } = await supervisor.run(trees, [...fileRuns, ...followedBy], options);
  const outcomes = tests.map((test, index) => {
    const report = reports[slotIndexes[index] ?? -1];
    return [test, report && outcomeOf(report, nameOf(test))] as const;
  });
  return { outcomes: new Map(outcomes), following: reports.slice(fileRuns.length) };
}
