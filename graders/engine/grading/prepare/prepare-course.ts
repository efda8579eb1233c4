import { KINDS, required } from "../../criteria/kinds.js";
import { InputError } from "../../model/errors.js";
import { sourceOf } from "../../model/files.js";
import type { Inspection } from "../../model/inspection.js";
import type { Material } from "../../model/material.js";
import type { MutatedFile } from "../../runner/runner.js";
import { fingerprint } from "../../system/fingerprint.js";
import { stubsAmong, type Stub } from "../carry/started.js";
import { ownTree, REFERENCE_TREE, referenceTree } from "../own-test-trees.js";
import type { StageRunner } from "../stage-runner.js";
import type { Services, Stage } from "../stage.js";
import { inspectionSetting } from "../stages/2-analyse.js";
import { tryLint } from "../stages/2-lint.js";
import { measureStaffTests, staffTestsInput, type StaffTests } from "../stages/3-staff-tests.js";
import type { GradingWorker } from "../worker-pool.js";
import { buildMutants } from "./build-mutants.js";
import { listTests, withCosts, type Listing } from "./manifest.js";
import { recordTests, type RecordedTests } from "./record-tests.js";
import { findHints, splitHints } from "./test-hints.js";

/** All that depends on the course alone. Its `testFiles` have their hints left empty. */
export interface Prepared extends StaffTests {
  mutants: MutatedFile[];
  /** Set if errors are carried forward: the reference with other initial values, and what the template leaves to write. */
  carrying?: { variants: Inspection["variants"]; stubs: Stub[] };
  recorded?: RecordedTests;
}

const PROBLEMS_SHOWN = 10;

/** Nobody can be graded fairly with this course. `verify` lists the problems, and other commands refuse. */
export class UnsoundCourse extends InputError {
  constructor(
    id: string,
    readonly problems: string[],
  ) {
    const heading = `The assignment "${id}" is not fit to grade with:`;
    const more = problems.length > PROBLEMS_SHOWN ? ['"shipshape verify" lists the rest.'] : [];
    super([heading, ...problems.slice(0, PROBLEMS_SHOWN), ...more].join("\n  "));
  }
}

/** What each kind of criterion finds wrong with the course. Nothing runs for this. */
export function courseProblems(material: Material): string[] {
  return KINDS.flatMap(({ name, verify }) => {
    const criteria = material.assignment.criteria.filter(({ kind }) => kind === name);
    return (criteria.length > 0 && verify?.course?.(criteria, material)) || [];
  });
}

/** Marks the imported tests that pass with no work done, since their author cannot be asked to change them. */
async function triedOnStubs(
  { assignment, template }: Material,
  found: StaffTests,
  services: Services,
): Promise<Listing> {
  const outcomes = await measureStaffTests(staffTestsInput(assignment, found, sourceOf(template)), services);
  const tests = found.tests.map((test, index) =>
    outcomes[index]?.status === "passed" ? { ...test, passesOnStubs: true } : test,
  );
  const problem =
    "Every test passes on the template too, so the tests cannot tell a solution from none. Add a test of what students are to write.";
  return { tests, problems: tests.length > 0 && tests.every((test) => test.passesOnStubs) ? [problem] : [] };
}

/** Runs the reference. The course is sound only if there are no problems. */
export async function prepareCourse(
  material: Material,
  stages: StageRunner,
  { analyst, runner }: GradingWorker,
): Promise<Prepared & { problems: string[] }> {
  const { assignment, reference, preTests, hiddenTests } = material;
  const source = sourceOf(reference);
  runner.warmUp();
  const [inspection, { mutants, problems }, template] = await Promise.all([
    analyst.inspect(inspectionSetting(material), source),
    buildMutants(analyst, material),
    required(assignment, "grades").size > 0
      ? analyst.inspect({ ...inspectionSetting(material), rules: {} }, sourceOf(material.template))
      : undefined,
    tryLint(material, source, analyst),
  ]);
  const { variants } = inspection;
  for (const [id, variant] of Object.entries(variants)) {
    const misfit = `The initialValues of the criterion "${id}" do not fit the reference.`;
    if ("problem" in variant) problems.push(`${misfit} ${variant.problem.message}`);
  }

  const written: StaffTests = {
    tests: [],
    testFiles: { ...preTests, ...hiddenTests },
    hidden: Object.keys(hiddenTests),
  };
  const runReference: Stage<null, StaffTests & { problems: string[] }> = {
    name: "reference",
    async run(_input, services) {
      const trees = {
        ...staffTestsInput(assignment, written, source).trees,
        // Nothing runs on this tree here, but the runner refuses a mutant that it cannot build.
        [REFERENCE_TREE]: referenceTree(material, mutants, ownTree({}, {})),
      };
      const listed = await listTests(material, trees, services);
      const { testFiles } = splitHints(written.testFiles, findHints(written.testFiles, listed.tests));
      const input = staffTestsInput(
        assignment,
        { ...written, tests: listed.tests, testFiles },
        source,
        variants,
      );
      const measured = withCosts(
        listed.tests,
        await measureStaffTests({ ...input, onReference: true }, services),
        assignment,
      );
      const found = { ...written, tests: measured.tests, testFiles };
      const problems = [...listed.problems, ...measured.problems];
      if (!assignment.project || problems.length > 0) return { ...found, problems };
      return { ...found, ...(await triedOnStubs(material, found, services)) };
    },
  };
  const run = await stages.run(runReference, null).catch((error: unknown) => {
    if (error instanceof InputError) return { ...written, problems: [error.message] };
    throw error;
  });
  const measuredOn = fingerprint(source);
  const carrying = template && { variants, stubs: stubsAmong(template.members) };
  const recorded =
    run.problems.length === 0 ? await recordTests(material, run, inspection, runner) : undefined;
  return { ...run, mutants, carrying, recorded, measuredOn, problems: [...problems, ...run.problems] };
}
