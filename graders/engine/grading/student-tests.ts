// Runs the student's own tests: on the reference and its faulty versions, and on their own code for coverage.
import { huntFaults } from "../criteria/fault-hunt.js";
import type { OwnTestFindings } from "../criteria/findings.js";
import { judgeOwnTests, validKeys, type OwnTestFile } from "../criteria/own-tests.js";
import {
  filesUnder,
  filterFiles,
  isTestFile,
  OWN_TESTS_FOLDER,
  SOURCE_FOLDER,
  testFilesOf,
  type Files,
} from "../model/files.js";
import type { Material, PublicMaterial } from "../model/material.js";
import type { FileCoverage } from "../model/result.js";
import { criteriaOfKind, gradesOwnTests } from "../model/rubric.js";
import { seededRandom } from "../model/seeded-random.js";
import type { TestFileRun, Tree } from "../runner/fast/protocol.js";
import type { FileReport } from "../runner/fast/journal.js";
import type { Run, Supervisor } from "../runner/fast/supervisor.js";
import { fingerprint } from "../system/fingerprint.js";

export const REFERENCE_TREE = "reference";
const OWN_TREE = "own";

export interface OwnTestPlan {
  /** What runs directly after the instructor's tests. */
  trees?: Record<string, Tree>;
  fileRuns?: TestFileRun[];
  /** Gets all the submission's trees, and the reports of `file runs`. */
  finish(trees: Record<string, Tree>, reports: FileReport[]): Promise<OwnTestFindings>;
}

export const NO_OWN_TESTS: OwnTestPlan = { finish: () => Promise.resolve({ files: [], coverage: [] }) };

function ownTestFiles(files: Files): string[] {
  return testFilesOf(filesUnder(files, OWN_TESTS_FOLDER));
}

function withTestHelpers({ preTests }: PublicMaterial, files: Files): Files {
  return { ...filterFiles(preTests, (file) => !isTestFile(file)), ...files };
}

/** The reference replaces the student's source. Their helper files stay, since their tests may import those. */
export function referenceTree(material: Material, files: Files, faults: Tree["mutants"]): Tree {
  return {
    files: { ...withTestHelpers(material, files), ...filesUnder(material.reference, SOURCE_FOLDER) },
    testsBy: "student",
    mutants: faults,
  };
}

async function runOnOwnCode(
  supervisor: Supervisor,
  material: PublicMaterial,
  files: Files,
  wanted: Omit<TestFileRun, "tree">[],
): Promise<Run> {
  const { assignment } = material;
  const coverage = criteriaOfKind(assignment, "coverage").length > 0;
  const trees: Record<string, Tree> = {
    [OWN_TREE]: { files: withTestHelpers(material, files), testsBy: "student" },
  };
  const fileRuns = wanted.map((fileRun) => ({ ...fileRun, tree: OWN_TREE }));
  const { reports, ...first } = await supervisor.run(trees, fileRuns, { coverage });
  let measured = first.coverage;
  if (coverage && !measured) {
    // What a killed worker had measured is lost, so the tests that it could finish are run once more.
    const finished = fileRuns.flatMap((fileRun, index) => {
      const { whole, outcomes = [] } = reports[index] ?? {};
      return whole
        ? []
        : [{ ...fileRun, skip: [...outcomes].filter(([, { runaway }]) => runaway).map(([key]) => key) }];
    });
    measured = (await supervisor.run(trees, finished, { coverage })).coverage;
  }
  return { reports, coverage: measured?.filter(({ file }) => !assignment.given.includes(file)) };
}

function judged(
  testFiles: readonly string[],
  { reports }: Run,
  files: Files,
  onReference: boolean,
): OwnTestFile[] {
  return reports.map((report, index) => judgeOwnTests(testFiles[index] ?? "", report, files, onReference));
}

async function checkOwnTests(
  supervisor: Supervisor,
  material: PublicMaterial,
  files: Files,
): Promise<OwnTestFindings> {
  const testFiles = ownTestFiles(files);
  const run = await runOnOwnCode(
    supervisor,
    material,
    files,
    testFiles.map((file) => ({ file })),
  );
  const own = judged(testFiles, run, files, false);
  const hasRun = own.some(({ tests }) => tests.some(({ outcome }) => outcome));
  return { files: own, coverage: (hasRun && run.coverage) || [] };
}

async function coverageOf(
  supervisor: Supervisor,
  material: Material,
  files: Files,
  own: readonly OwnTestFile[],
): Promise<FileCoverage[]> {
  if (criteriaOfKind(material.assignment, "coverage").length === 0) return [];
  const fileRuns = own
    .filter((each) => validKeys(each).length > 0)
    .map((each) => ({
      file: each.file,
      tests: Object.fromEntries(validKeys(each).map((key) => [key, {}])),
      quiet: true,
    }));
  return (await runOnOwnCode(supervisor, material, files, fileRuns)).coverage ?? [];
}

async function gradeOwnTests(
  supervisor: Supervisor,
  material: Material,
  files: Files,
  trees: Record<string, Tree>,
  reports: FileReport[],
): Promise<OwnTestFindings> {
  const { mutants, reference } = material;
  const own = judged(ownTestFiles(files), { reports }, files, true);
  const validBefore = own.flatMap(validKeys).length;
  const [caught, coverage] = await Promise.all([
    huntFaults({
      tree: REFERENCE_TREE,
      faults: mutants.length,
      files: own,
      random: seededRandom(parseInt(fingerprint([files, reference, mutants]).slice(0, 8), 16)),
      run: async (fileRuns) => (await supervisor.run(trees, fileRuns)).reports,
    }),
    coverageOf(supervisor, material, files, own),
  ]);
  const isStillRight = own.flatMap(validKeys).length === validBefore;
  return {
    files: own,
    hunt: { mutants, caught },
    coverage: isStillRight ? coverage : await coverageOf(supervisor, material, files, own),
  };
}

/** `files` are the student's, with the given ones. */
export function planGrading(
  supervisor: Supervisor,
  material: Material,
  files: Files,
  faults: Tree["mutants"],
): OwnTestPlan {
  if (!gradesOwnTests(material.assignment)) return NO_OWN_TESTS;
  return {
    trees: { [REFERENCE_TREE]: referenceTree(material, files, faults) },
    fileRuns: ownTestFiles(files).map((file) => ({ tree: REFERENCE_TREE, file })),
    finish: (trees, reports) => gradeOwnTests(supervisor, material, files, trees, reports),
  };
}

export function planChecking(supervisor: Supervisor, material: PublicMaterial, files: Files): OwnTestPlan {
  return { finish: () => checkOwnTests(supervisor, material, files) };
}
