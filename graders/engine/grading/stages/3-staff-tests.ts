// Runs the pre-tests and hidden tests on the student's source.
import { required } from "../../criteria/kinds.js";
import type { Files } from "../../model/files.js";
import type { Inspection } from "../../model/inspection.js";
import type { ManifestTest, TestCost } from "../../model/material.js";
import { outcomeOf, withoutCost, type Outcome } from "../../model/outcome.js";
import { nameOf, type Assignment } from "../../model/rubric.js";
import type { RunRequest, TestFileRun, Tree } from "../../runner/runner.js";
import { COUNTED_TREE, countedRun, judgeWork, type WorkLimit } from "../counted-runs.js";
import type { PartialRun, Services, Stage } from "../stage.js";
import { partsByTestFile } from "../test-file-parts.js";

export const MAIN_TREE = "main";

export interface StaffTests {
  tests: readonly ManifestTest[];
  testFiles: Files;
  /** The paths of the hidden ones among them. */
  hidden?: string[];
  /** A hash of the code on which the tests' costs were measured. */
  measuredOn?: string;
}

export interface TestOptions extends Pick<RunRequest, "randomSeed" | "shuffleSeed"> {
  stopAtFirstFailure?: boolean;
}

export interface StaffTestsInput extends TestOptions {
  trees: Record<string, Tree>;
  tests: { tree: string; file: string; name: string; cost: Partial<TestCost>; work?: WorkLimit }[];
  /** The source whose work is counted, if a test has a limit on it. */
  counted?: Files;
  measuredOn?: string;
  /** In an imported project, one test file can leave something on the disk for the next. */
  sharesState?: boolean;
  onReference?: boolean;
  wantsLines?: boolean;
}

/** Whether any of these tests runs on the source with other initial values. */
export function needsVariants(assignment: Assignment, { tests }: StaffTests): boolean {
  const initialValues = required(assignment, "initialValues");
  return tests.some(({ criterion }) => initialValues.has(criterion));
}

/** `variants` are the files that change for the criteria with initial values. */
export function staffTestsInput(
  assignment: Assignment,
  { tests, testFiles, hidden, measuredOn }: StaffTests,
  source: Files,
  variants: Inspection["variants"] = {},
): StaffTestsInput {
  const initialValues = required(assignment, "initialValues");
  // Criteria with equal initial values share a tree, and so one run.
  const treeOf = (criterion: string): string =>
    initialValues.has(criterion) ? JSON.stringify(initialValues.get(criterion)) : MAIN_TREE;
  const factors = required(assignment, "workFactor");
  const workOf = ({ criterion, work }: ManifestTest): WorkLimit | undefined => {
    const factor = factors.get(criterion);
    return factor === undefined ? undefined : { factor, reference: work };
  };
  const treeWith = (changed: Files): Tree => ({
    files: { ...source, ...changed, ...testFiles },
    testsBy: "instructor",
    hidden,
  });
  const changed = Object.entries(variants).flatMap(([criterion, variant]) =>
    "files" in variant ? [[treeOf(criterion), treeWith(variant.files)] as const] : [],
  );
  return {
    trees: { [MAIN_TREE]: treeWith({}), ...Object.fromEntries(changed) },
    tests: tests.map((test) => ({
      tree: treeOf(test.criterion),
      file: test.file,
      name: nameOf(test),
      cost: { steps: test.steps, milliseconds: test.milliseconds },
      work: workOf(test),
    })),
    counted: tests.some(workOf) ? source : undefined,
    measuredOn,
    sharesState: assignment.project !== undefined,
  };
}

/** Gives one outcome for each test, with its cost, or null for a test that could not be run. */
export async function measureStaffTests(
  {
    trees: plain,
    tests,
    counted,
    stopAtFirstFailure,
    randomSeed,
    shuffleSeed,
    onReference,
    wantsLines,
  }: StaffTestsInput,
  services: Pick<Services, "runTests" | "analyst">,
): Promise<(Outcome | null)[]> {
  const counting = counted && (await services.analyst.countWork(counted));
  const main = plain[MAIN_TREE];
  const trees =
    counting && main
      ? { ...plain, [COUNTED_TREE]: { ...main, files: { ...main.files, ...counting.files } } }
      : plain;
  // The manifest's order is kept, so that the pre-tests have run before the code has seen anything hidden.
  const files: TestFileRun[] = [];
  const fileIndexes = tests.map(({ tree, file, name, cost, work }) => {
    if (work) return files.push(countedRun(file, name, cost, work)) - 1;
    if (!(tree in trees)) return -1;
    let run = files.find((each) => each.tree === tree && each.file === file);
    if (!run) {
      run = {
        tree,
        file,
        tests: {},
        wantsLines,
        ...(stopAtFirstFailure && { stopAt: [], group: "all", quiet: true }),
      };
      files.push(run);
    }
    Object.assign(run.tests ?? {}, { [name]: cost });
    // Another solution may do as it loads, or in a hook, what the reference does in a test.
    run.cost = { steps: Math.max(run.cost?.steps ?? 0, cost.steps ?? 0) };
    run.stopAt?.push(name);
    return files.indexOf(run);
  });
  if (files.length === 0) return tests.map(() => null);
  const report = await services.runTests({ trees, files, randomSeed, shuffleSeed, onReference });
  return tests.map(({ name, work }, index) => {
    const outcome = outcomeOf(report.files[fileIndexes[index] ?? -1], name) ?? null;
    return outcome && work ? judgeWork(outcome, work, counting?.sites ?? []) : outcome;
  });
}

type Outcomes = (Outcome | null)[];

function hasFailures(outcomes: Outcomes): boolean {
  return outcomes.some((outcome) => outcome?.status === "failed");
}

/** The lines serve only to find a fault, so they are not stored for work that has none. */
function forStoring(outcomes: Outcomes): Outcomes {
  const keepsLines = hasFailures(outcomes);
  return outcomes.map(
    (outcome) => outcome && withoutCost(keepsLines ? outcome : { ...outcome, lines: undefined }),
  );
}

/** The reference's milliseconds differ each time that they are measured, so `measuredOn` stands in for them. */
function withoutMilliseconds(input: StaffTestsInput): StaffTestsInput {
  return { ...input, tests: input.tests.map((test) => ({ ...test, cost: { steps: test.cost.steps } })) };
}

const byTestFile: PartialRun<StaffTestsInput, Outcomes> = {
  parts(input) {
    if (input.sharesState || input.stopAtFirstFailure) return undefined;
    const { trees, tests, ...rest } = withoutMilliseconds(input);
    const { shared, entries } = partsByTestFile(trees, tests);
    return { shared: [shared, rest], entries };
  },
  // Once a test has run away, the later ones may get less time.
  isDivisible: (outcomes) => !outcomes.some((outcome) => outcome?.runaway),
  async complete(input, known, services) {
    const tests = input.tests.filter((_, place) => !known.has(place));
    const fresh = await measureStaffTests({ ...input, tests, wantsLines: true }, services);
    const outcomes = input.tests.map((_, place) =>
      known.has(place) ? known.get(place) : fresh.shift(),
    ) as Outcomes;
    // A first failure needs the lines of the other tests, which were not stored.
    const lacksLines =
      hasFailures(outcomes) && !([...known.values()] as Outcomes).some((each) => each?.lines);
    return lacksLines ? undefined : forStoring(outcomes);
  },
};

export const runStaffTests: Stage<StaffTestsInput, Outcomes> = {
  name: "staff tests",
  key: withoutMilliseconds,
  partial: byTestFile,
  run: async (input, services) =>
    forStoring(await measureStaffTests({ ...input, wantsLines: !input.stopAtFirstFailure }, services)),
};
