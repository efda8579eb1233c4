// Runs the student's valid tests on the faulty versions. A catch counts only if it is the fault's doing:
// it must recur in another hidden order, and the test must pass in the fault-free runs mixed in among them.
import { shuffled } from "../model/seeded-random.js";
import type { TestFileRun } from "../runner/fast/protocol.js";
import type { FileReport } from "../runner/fast/journal.js";
import { validKeys, type JudgedTest, type OwnTestFile } from "./own-tests.js";

export interface Hunt {
  /** The tree that holds the reference with its faults. */
  tree: string;
  faults: number;
  files: readonly OwnTestFile[];
  /** Seeded with something that the student cannot know. */
  random: () => number;
  run(fileRuns: readonly TestFileRun[]): Promise<FileReport[]>;
}

interface Trial {
  file: OwnTestFile;
  /** Undefined in a control run. */
  fault?: number;
}

const FAULTS_PER_CONTROL = 10;
const MOST_ROUNDS = 3;
const UNSTABLE =
  "It does not give the same answer each time that it runs on the same code, so it is set aside. Make each test start from new objects.";

function slotFor(tree: string, { file, fault }: Trial, isRepeat: boolean): TestFileRun {
  // Tests that do not count still run, since later ones may build on what they did.
  const skip = file.tests
    .filter(({ outcome, record }) => outcome?.runaway ?? record.status === "unstable")
    .map(({ key }) => key);
  const fileRun = { tree, file: file.file, mutant: fault, skip, stopAt: validKeys(file), quiet: true };
  if (fault === undefined) return fileRun;
  const name = `${fault} ${file.file}`;
  return isRepeat ? { ...fileRun, confirms: name } : { ...fileRun, name, group: String(fault) };
}

/** The valid tests that failed: all of them, if the file did not load. */
function catchers({ file }: Trial, report: FileReport | undefined): JudgedTest[] {
  const valid = file.tests.filter(({ record }) => record.status === "passed");
  return report?.whole?.status === "failed"
    ? valid
    : valid.filter(({ key }) => report?.outcomes.get(key)?.status === "failed");
}

/** A trial for which there was no time left has no entry. */
function catchersByTrial(trials: readonly Trial[], reports: readonly FileReport[]): Map<Trial, JudgedTest[]> {
  const finished = trials.flatMap((trial, index) =>
    reports[index]?.whole?.status === "unfinished" ? [] : [[trial, catchers(trial, reports[index])] as const],
  );
  return new Map(finished);
}

function withControls(trials: readonly Trial[], random: () => number): Trial[] {
  const controls = [...new Set(trials.map(({ file }) => file))].flatMap((file) => {
    const amount = Math.ceil(trials.filter((trial) => trial.file === file).length / FAULTS_PER_CONTROL);
    return Array.from({ length: amount }, (): Trial => ({ file }));
  });
  return shuffled([...trials, ...controls], random);
}

/** Each fault meets the files that reach it, the most specialised first, until one catches it. */
function firstTrials({ files, random }: Hunt, faults: readonly number[]): Trial[] {
  const useful = files
    .filter((file) => validKeys(file).length > 0)
    .sort((a, b) => (a.reached?.length ?? faults.length) - (b.reached?.length ?? faults.length));
  return useful.flatMap((file) =>
    withControls(
      faults.filter((fault) => file.reached?.includes(fault) ?? true).map((fault) => ({ file, fault })),
      random,
    ),
  );
}

async function round(
  hunt: Hunt,
  faults: readonly number[],
): Promise<{ caught: Map<number, JudgedTest>; unstable: Set<JudgedTest> }> {
  const trials = firstTrials(hunt, faults);
  const faulty = trials.filter(({ fault }) => fault !== undefined);
  const repeats = withControls(faulty, hunt.random);
  const reports = await hunt.run([
    ...trials.map((trial) => slotFor(hunt.tree, trial, false)),
    ...repeats.map((trial) => slotFor(hunt.tree, trial, true)),
  ]);
  const first = catchersByTrial(trials, reports);
  const second = catchersByTrial(repeats, reports.slice(trials.length));

  const caught = new Map<number, JudgedTest>();
  const unstable = new Set(
    [...first, ...second].flatMap(([{ fault }, tests]) => (fault === undefined ? tests : [])),
  );
  for (const trial of faulty.filter((each) => first.get(each)?.length)) {
    const [once = [], again] = [first.get(trial), second.get(trial)];
    if (again === undefined) continue;
    if (once[0] && once[0] === again[0] && trial.fault !== undefined) caught.set(trial.fault, once[0]);
    // The test that failed earlier in the file is the one that changed its mind.
    else
      for (const test of again[0] && Number(again[0].key) < Number(once[0]?.key) ? again : once)
        unstable.add(test);
  }
  return { caught, unstable };
}

/** Gives the test that caught each fault. Marks the tests that turn out to be unstable. */
export async function huntFaults(hunt: Hunt): Promise<Map<number, JudgedTest>> {
  const caught = new Map<number, JudgedTest>();
  for (let rounds = 0; rounds < MOST_ROUNDS; rounds++) {
    const open = Array.from({ length: hunt.faults }, (_unused, fault) => fault).filter(
      (fault) => !caught.has(fault),
    );
    const found = await round(hunt, open);
    for (const test of found.unstable) test.record = { ...test.record, status: "unstable", reason: UNSTABLE };
    for (const [fault, test] of found.caught) caught.set(fault, test);
    for (const [fault, test] of caught) if (found.unstable.has(test)) caught.delete(fault);
    if (found.unstable.size === 0) break;
  }
  return caught;
}
