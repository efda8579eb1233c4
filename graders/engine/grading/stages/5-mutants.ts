// Runs the student's valid tests on the mutants. A catch counts only if the mutant caused it: it must happen again
// in another hidden order, and the test must pass in the control runs on the reference that are mixed in.
import { validKeys, type OwnTestFile, type TestPlace } from "../../criteria/own-tests.js";
import type { FileReport } from "../../model/outcome.js";
import { seededRandom, shuffled } from "../../model/seeded-random.js";
import type { TestFileRun, Tree } from "../../runner/runner.js";
import { fingerprint } from "../../system/fingerprint.js";
import { REFERENCE_TREE } from "../own-test-trees.js";
import type { Services, Stage } from "../stage.js";

interface TestFile {
  file: string;
  /** The keys of the tests that count, in the order in which they run. */
  valid: string[];
  /** The other tests that do not count still run, since later ones may build on what they did. */
  skip: string[];
  reached?: number[];
  cost: TestFileRun["cost"];
}

export interface MutantsInput {
  /** The reference with its mutants, and the student's tests. */
  tree: Tree;
  files: TestFile[];
}

export interface MutantsOutput {
  caught: (TestPlace & { mutant: number })[];
  /** Tests that gave different answers on the same code. */
  unstable: TestPlace[];
}

interface Trial {
  file: TestFile;
  /** Undefined in a control run. */
  mutant?: number;
}

export const NOTHING_CAUGHT: MutantsOutput = { caught: [], unstable: [] };

const MUTANTS_PER_CONTROL = 10;
const MOST_ROUNDS = 3;
/** A mutant is as efficient as the reference unless it loops, so it needs far less room than a student's solution. */
const MUTANT_COST_SHARE = 0.01;

export function mutantsInput(tree: Tree, ownTests: readonly OwnTestFile[]): MutantsInput {
  const files = ownTests.map((each) => ({
    file: each.file,
    valid: validKeys(each),
    skip: each.tests.filter(({ outcome }) => outcome?.runaway).map(({ key }) => key),
    reached: each.reached,
    cost: { steps: Math.floor((each.steps ?? 0) * MUTANT_COST_SHARE) },
  }));
  return { tree, files };
}

function runOf({ file: { file, valid, skip, cost }, mutant }: Trial, isRepeat: boolean): TestFileRun {
  const run = { tree: REFERENCE_TREE, file, mutant, skip, cost, stopAt: valid, quiet: true };
  if (mutant === undefined) return run;
  const name = `${mutant} ${file}`;
  return isRepeat ? { ...run, confirms: name } : { ...run, name, group: String(mutant) };
}

/** The valid tests that failed: all if the file did not load, and undefined if there was no time left to run it. */
function failedKeys({ file }: Trial, report: FileReport | undefined): string[] | undefined {
  if (report?.whole) return report.whole.status === "unfinished" ? undefined : file.valid;
  // A runner may stop at the first failure, so no later one is looked at.
  return file.valid.filter((key) => report?.outcomes[key]?.status === "failed").slice(0, 1);
}

function withControls(trials: readonly Trial[], random: () => number): Trial[] {
  const controls = [...new Set(trials.map(({ file }) => file))].flatMap((file) => {
    const amount = Math.ceil(trials.filter((trial) => trial.file === file).length / MUTANTS_PER_CONTROL);
    return Array.from({ length: amount }, (): Trial => ({ file }));
  });
  return shuffled([...trials, ...controls], random);
}

/** Each mutant meets the files that reach it, the most specialised first, until one catches it. */
function firstTrials(files: readonly TestFile[], mutants: readonly number[], random: () => number): Trial[] {
  return files
    .filter(({ valid }) => valid.length > 0)
    .sort((a, b) => (a.reached?.length ?? mutants.length) - (b.reached?.length ?? mutants.length))
    .flatMap((file) =>
      withControls(
        mutants
          .filter((mutant) => file.reached?.includes(mutant) ?? true)
          .map((mutant) => ({ file, mutant })),
        random,
      ),
    );
}

async function round(
  tree: Tree,
  trials: readonly Trial[],
  random: () => number,
  services: Services,
): Promise<MutantsOutput> {
  const found: MutantsOutput = { caught: [], unstable: [] };
  if (trials.length === 0) return found;
  const repeats = withControls(
    trials.filter(({ mutant }) => mutant !== undefined),
    random,
  );
  const { files: reports } = await services.runTests({
    trees: { [REFERENCE_TREE]: tree },
    files: [...trials.map((trial) => runOf(trial, false)), ...repeats.map((trial) => runOf(trial, true))],
  });
  const distrust = ({ file }: Trial, keys: readonly string[] = []): void =>
    void found.unstable.push(...keys.map((key) => ({ file: file.file, key })));

  for (const [index, trial] of [...trials, ...repeats].entries())
    if (trial.mutant === undefined) distrust(trial, failedKeys(trial, reports[index]));
  const settled = new Set<number>();
  for (const [index, trial] of trials.entries()) {
    const { mutant, file } = trial;
    const once = failedKeys(trial, reports[index]) ?? [];
    const [key] = once;
    if (mutant === undefined || key === undefined || settled.has(mutant)) continue;
    settled.add(mutant);
    const again = failedKeys(trial, reports[trials.length + repeats.indexOf(trial)]);
    if (again === undefined) continue;
    if (key === again[0]) found.caught.push({ mutant, file: file.file, key });
    // Of the two tests that failed, the earlier one in the file is the one that gave two answers.
    else distrust(trial, again[0] && file.valid.indexOf(again[0]) < file.valid.indexOf(key) ? again : once);
  }
  return found;
}

function withoutTests(file: TestFile, tests: readonly TestPlace[]): TestFile {
  const keys = tests.filter((test) => test.file === file.file).map(({ key }) => key);
  return { ...file, valid: file.valid.filter((key) => !keys.includes(key)), skip: [...file.skip, ...keys] };
}

export const runMutants: Stage<MutantsInput, MutantsOutput> = {
  name: "mutants",
  async run({ tree, files }, services) {
    // The seed depends on the reference, so a student cannot work out the order.
    const random = seededRandom(parseInt(fingerprint(tree).slice(0, 8), 16));
    const all: MutantsOutput = { caught: [], unstable: [] };
    for (let rounds = 0; rounds < MOST_ROUNDS; rounds++) {
      const open = [...(tree.mutants ?? []).keys()].filter(
        (index) => !all.caught.some(({ mutant }) => mutant === index),
      );
      const stable = files.map((file) => withoutTests(file, all.unstable));
      const { caught, unstable } = await round(tree, firstTrials(stable, open, random), random, services);
      all.unstable.push(...unstable);
      all.caught = [...all.caught, ...caught].filter(
        (test) => !unstable.some(({ file, key }) => file === test.file && key === test.key),
      );
      if (unstable.length === 0) break;
    }
    return all;
  },
};
