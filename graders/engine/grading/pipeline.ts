// The stages that one submission goes through, in order. No stage calls another.
//
//   1 intake → 2 analyse → 3 staff tests → 4 own tests → 5 mutants → 6 coverage → 7 items → 8 decisions → 9 reports
//
// Stages 2 to 6 run the compiler or the tests, and each is stored under a hash of its own input. The last three are pure.
import { gradesOwnTests, required } from "../criteria/kinds.js";
import { withUnstable, type OwnTestFile } from "../criteria/own-tests.js";
import type { Standing } from "../gradebook/final-result.js";
import { filterFiles, sourceOf, type Files } from "../model/files.js";
import type { Inspection } from "../model/inspection.js";
import type { Material, PublicMaterial } from "../model/material.js";
import type { Outcome } from "../model/outcome.js";
import type { FileCoverage, Result } from "../model/result.js";
import { totalled } from "../model/scoring.js";
import { givenFiles, type ReadySubmission } from "../model/submission.js";
import { carryErrors } from "./carry/carry-errors.js";
import { ownTree, referenceTree } from "./own-test-trees.js";
import type { Prepared } from "./prepare/prepare-course.js";
import type { StageRunner } from "./stage-runner.js";
import { analyse, inspectionSetting } from "./stages/2-analyse.js";
import { runLint } from "./stages/2-lint.js";
import { needsVariants, runStaffTests, staffTestsInput, type StaffTests } from "./stages/3-staff-tests.js";
import { runOwnTests } from "./stages/4-own-tests.js";
import { mutantsInput, NOTHING_CAUGHT, runMutants } from "./stages/5-mutants.js";
import { checkOwnTests, coverageInput, measureCoverage } from "./stages/6-coverage.js";
import { withBugs } from "./stages/7-findings.js";
import { scoreItems } from "./stages/7-items.js";
import type { DecisionsInput } from "./stages/8-decisions.js";
import type { Reports } from "./stages/9-reports.js";

interface FirstStages {
  files: Files;
  source: Files;
  /** These two may still be under way. */
  analysis: Promise<Inspection | undefined>;
  linting: ReturnType<typeof runLint>;
  outcomes: (Outcome | null)[];
}

/** Stages 1 to 3, with which a grade and a check both begin. */
async function firstStages(
  material: PublicMaterial,
  tests: StaffTests,
  submission: ReadySubmission,
  stages: StageRunner,
): Promise<FirstStages> {
  const { assignment } = material;

  // 1. Intake (`intake/submission.ts`) has found the student's files and put them in order.
  const files = { ...submission.files, ...givenFiles(material) };
  const source = sourceOf(files);

  // 2. Analyse the source. The tests do not wait for this, unless they need it to change initial values.
  const analysis = stages.run(analyse, { setting: inspectionSetting(material), source });
  const linting = runLint(material, source, stages);
  const variants = needsVariants(assignment, tests) ? (await analysis)?.variants : undefined;

  // 3. Run the pre-tests, and for a grade the hidden tests.
  const outcomes = await stages.run(runStaffTests, staffTestsInput(assignment, tests, source, variants));
  return { files, source, analysis, linting, outcomes };
}

/** Stages 1 to 7, for a grade. */
export async function gradeSubmission(
  material: Material,
  prepared: Prepared,
  submission: ReadySubmission,
  stages: StageRunner,
): Promise<Result> {
  const { assignment } = material;

  const { files, source, analysis, linting, outcomes } = await firstStages(
    material,
    prepared,
    submission,
    stages,
  );

  // 4. Run the student's own tests on the reference, to learn which of them count.
  const onOwnCode = ownTree(
    filterFiles(prepared.testFiles, (file) => file in material.preTests),
    files,
  );
  const onReference = referenceTree(material, prepared.mutants, onOwnCode);
  const candidates = gradesOwnTests(assignment) ? await stages.run(runOwnTests, onReference) : [];

  // 5. Run those that count on the mutants, and at the same time
  // 6. on the student's own code, for coverage. A test that the mutants show to be unstable earns neither.
  const coverageOf = async (tests: readonly OwnTestFile[]): Promise<FileCoverage[]> =>
    required(assignment, "coverage").size > 0
      ? stages.run(measureCoverage, coverageInput(onOwnCode, tests))
      : [];
  const [{ caught, unstable }, firstCoverage] = await Promise.all([
    prepared.mutants.length > 0
      ? stages.run(runMutants, mutantsInput(onReference, candidates))
      : NOTHING_CAUGHT,
    coverageOf(candidates),
  ]);
  const ownTests = withUnstable(candidates, unstable);
  const coverage = unstable.length > 0 ? await coverageOf(ownTests) : firstCoverage;

  // Carry errors forward: run stage 3's failing tests again, with the reference's copies of the files that are at fault.
  // This comes after the other runs, so that it never uses up their time.
  const inspection = await analysis;
  const forgiven = await carryErrors({ material, prepared, source, inspection, outcomes }, stages);

  // 7. Turn what was found into items and points.
  const found = {
    inspection,
    lint: await linting,
    forgiven,
    tests: prepared.tests,
    outcomes,
    ownTests,
    caught,
    coverage,
  };
  const scored = totalled(scoreItems({ mode: "grade", material, submission, ...found, log: stages.log }));

  // With the score settled, group the failing tests into bugs and search for their examples.
  return withBugs(scored, { material, prepared, source, inspection, outcomes }, stages);
}

/** Stages 8 and 9, for one student of a class. `adjust` and `merge` run only these. */
export async function finishResult(input: DecisionsInput): Promise<Standing & Reports> {
  // They are imported late, since a student's `check` needs neither.
  const [{ applyDecisions }, { reportsOf }] = await Promise.all([
    import("./stages/8-decisions.js"),
    import("./stages/9-reports.js"),
  ]);

  // 8. Apply the staff's decisions and the late policy.
  const standing = applyDecisions(input);

  // 9. Make the stored result and the pages.
  return { ...standing, ...reportsOf(standing.result, input.work) };
}

/** The stages that need no secrets, for `check`: 1 to 3 with the pre-tests alone, then 6 and 7. */
export async function checkSubmission(
  material: PublicMaterial,
  { preTests, withOwnTests }: { preTests: StaffTests; withOwnTests: boolean },
  submission: ReadySubmission,
  stages: StageRunner,
): Promise<Result> {
  const { assignment } = material;
  const { files, source, analysis, linting, outcomes } = await firstStages(
    material,
    preTests,
    submission,
    stages,
  );
  const input = {
    tree: ownTree(preTests.testFiles, files),
    coverage: required(assignment, "coverage").size > 0,
    // With no reference at hand, the heaviest pre-test stands for what a student's test may need.
    cost: { steps: Math.max(0, ...preTests.tests.map(({ steps }) => steps)) },
  };
  const own = withOwnTests ? await stages.run(checkOwnTests, input) : { ownTests: [], coverage: [] };
  const found = {
    inspection: await analysis,
    lint: await linting,
    tests: preTests.tests,
    outcomes,
    ...own,
    caught: [],
  };
  const scored = scoreItems({ mode: "check", material, submission, ...found, log: stages.log });
  const { inspection } = found;
  return withBugs(scored, { material, prepared: preTests, source, inspection, outcomes }, stages);
}
