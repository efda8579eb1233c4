// Runs the student's own tests on the student's own code.
import { judgeOwnTests, validKeys, type OwnTestFile } from "../../criteria/own-tests.js";
import type { FileCoverage } from "../../model/result.js";
import type { TestFileRun, Tree } from "../../runner/runner.js";
import { ownTestFilesOf } from "../own-test-trees.js";
import type { Stage } from "../stage.js";

const OWN_TREE = "own";

export interface CoverageInput {
  tree: Tree;
  files: TestFileRun[];
}

/** Only the tests that count on the reference earn coverage, together with those that they build on. */
export function coverageInput(tree: Tree, ownTests: readonly OwnTestFile[]): CoverageInput {
  const files = ownTests
    .filter((each) => validKeys(each).length > 0)
    .map((each) => ({
      tree: OWN_TREE,
      file: each.file,
      tests: Object.fromEntries([...(each.setUp ?? []), ...validKeys(each)].map((key) => [key, {}])),
      cost: { steps: each.steps },
      quiet: true,
    }));
  return { tree, files };
}

export const measureCoverage: Stage<CoverageInput, FileCoverage[]> = {
  name: "coverage",
  async run({ tree, files }, services) {
    if (files.length === 0) return [];
    return (await services.runTests({ trees: { [OWN_TREE]: tree }, files, coverage: true })).coverage ?? [];
  },
};

/** A check has no reference, so this one run gives both the tests' verdicts and their coverage. */
export const checkOwnTests: Stage<
  { tree: Tree; coverage: boolean; cost: TestFileRun["cost"] },
  { ownTests: OwnTestFile[]; coverage: FileCoverage[] }
> = {
  name: "own tests on own code",
  async run({ tree, coverage, cost }, services) {
    const names = ownTestFilesOf(tree);
    const files = names.map((file) => ({ tree: OWN_TREE, file, cost }));
    const report = await services.runTests({ trees: { [OWN_TREE]: tree }, files, coverage });
    const ownTests = report.files.map((each, index) =>
      judgeOwnTests(names[index] ?? "", each, tree.files, false),
    );
    const hasRun = ownTests.some(({ tests }) => tests.some(({ outcome }) => outcome));
    return { ownTests, coverage: (hasRun && report.coverage) || [] };
  },
};
