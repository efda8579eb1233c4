// Runs the student's own tests on the reference, to learn which of them count.
import { judgeOwnTests, validKeys, type OwnTestFile } from "../../criteria/own-tests.js";
import { outcomeOf } from "../../model/outcome.js";
import type { TestFileRun, Tree } from "../../runner/runner.js";
import { ownTestFilesOf, REFERENCE_TREE } from "../own-test-trees.js";
import type { Services, Stage } from "../stage.js";

/** The tests before `key` that ran to their end, and so may have left something behind, but do not count. */
function uncountedBefore({ tests }: OwnTestFile, key: string | undefined): string[] {
  const end = Math.max(
    0,
    tests.findIndex((test) => test.key === key),
  );
  return tests
    .slice(0, end)
    .filter(({ record, outcome }) => ["no-assertion", "failed"].includes(record.status) && !outcome?.runaway)
    .map((test) => test.key);
}

/** Only the tests that count earn coverage, so this finds those that fail unless earlier tests have run too. */
async function withSetUp(files: OwnTestFile[], tree: Tree, services: Services): Promise<OwnTestFile[]> {
  const doubtful = files.filter((file) => uncountedBefore(file, validKeys(file).at(-1)).length > 0);
  if (doubtful.length === 0) return files;
  const runs = doubtful.map((each): TestFileRun => ({
    tree: REFERENCE_TREE,
    file: each.file,
    tests: Object.fromEntries(validKeys(each).map((key) => [key, {}])),
    quiet: true,
  }));
  const report = await services.runTests({
    trees: { [REFERENCE_TREE]: tree },
    files: runs,
    onReference: true,
  });
  return files.map((file) => {
    const alone = report.files[doubtful.indexOf(file)];
    const dependent = validKeys(file).findLast((key) => outcomeOf(alone, key)?.status === "failed");
    return dependent === undefined ? file : { ...file, setUp: uncountedBefore(file, dependent) };
  });
}

export const runOwnTests: Stage<Tree, OwnTestFile[]> = {
  name: "own tests",
  async run(tree, services) {
    const names = ownTestFilesOf(tree);
    if (names.length === 0) return [];
    const files = names.map((file) => ({ tree: REFERENCE_TREE, file }));
    const report = await services.runTests({ trees: { [REFERENCE_TREE]: tree }, files, onReference: true });
    const judged = report.files.map((each, index) =>
      judgeOwnTests(names[index] ?? "", each, tree.files, true),
    );
    return withSetUp(judged, tree, services);
  },
};
