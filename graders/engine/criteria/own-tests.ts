// The outcomes of the student's own tests: on the reference in a grade, and on their own code in a check.
import { isTestPath, type Files } from "../model/files.js";
import { placeOf } from "../model/place.js";
import type { OwnTest } from "../model/result.js";
import { nameOf } from "../model/rubric.js";
import {
  outcomeOf,
  withoutCost,
  type CollectedTest,
  type FileReport,
  type Outcome,
} from "../model/outcome.js";
import { describeRunaway, statusOfRunaway } from "./diagnose.js";
import { evidenceOf } from "./evidence.js";
import { withMistakeNamed } from "./vitest-mistakes.js";

export interface JudgedTest {
  key: string;
  record: OwnTest;
  outcome?: Outcome;
}

export interface OwnTestFile {
  file: string;
  tests: JudgedTest[];
  /** The mutants whose code its tests run, if that is known. */
  reached?: number[];
  /** The keys of tests that do not count, but that a test which does count builds on. */
  setUp?: string[];
  /** What its heaviest test took. */
  steps?: number;
}

type Verdict = Pick<OwnTest, "status" | "reason">;

const ON_THE_REFERENCE =
  "It fails on the instructor's correct solution, so it is set aside. Check what it expects against the handout, and use only the members that the handout lists.";
const IN_A_HOOK =
  "Its beforeAll or aroundAll hook fails with the instructor's correct solution, so it is set aside. There too, use only the members that the handout lists.";
const UNAWAITED =
  "It has an expect that it does not wait for, and it fails on the instructor's correct solution. Put await before each promise, and check what it expects against the handout.";
const NOT_LOADED =
  "The file fails as it is loaded with the instructor's correct solution. Outside your tests, use only the members that the handout lists.";

/** Names one of the student's tests. */
export interface TestPlace {
  file: string;
  key: string;
}

const UNSTABLE =
  "It does not give the same answer each time that it runs on the same code, so it is set aside. Make each test start from new objects.";

export function withUnstable(files: readonly OwnTestFile[], unstable: readonly TestPlace[]): OwnTestFile[] {
  return files.map((each) => ({
    ...each,
    tests: each.tests.map((test) =>
      unstable.some(({ file, key }) => file === each.file && key === test.key)
        ? { ...test, record: { ...test.record, status: "unstable", reason: UNSTABLE } }
        : test,
    ),
  }));
}

/** The keys of the tests that count. */
export function validKeys({ tests }: OwnTestFile): string[] {
  return tests.filter(({ record }) => record.status === "passed").map(({ key }) => key);
}

/** Uses only the grader's own words, since a test that ran on the reference could throw anything that it found there. */
function failedVerdict({ status, failure, runaway }: Outcome, otherwise: string | undefined): Verdict {
  if (status === "unfinished")
    return { status: "timed-out", reason: "Not run: the submission had used up its time." };
  if (runaway) {
    const loop = isTestPath(runaway.loop ?? "") || otherwise === undefined ? runaway.loop : undefined;
    return { status: statusOfRunaway(runaway), reason: `${describeRunaway({ ...runaway, loop }).title}.` };
  }
  if (!failure?.violation) return { status: "failed", reason: otherwise };
  const {
    message,
    advice,
    location = failure.frames.find(({ file }) => isTestPath(file)),
  } = failure.violation;
  const text = advice ? `${message} ${advice}` : message;
  return { status: "failed", reason: location ? `${placeOf(location)}: ${text}` : text };
}

function verdictOf({ mode }: CollectedTest, outcome: Outcome | undefined, onReference: boolean): Verdict {
  if (mode === "todo") return { status: "todo" };
  if (!outcome || mode === "skip" || outcome.status === "skipped") {
    return {
      status: "skipped",
      reason: "It is skipped, or sidelined by another test's .only, so it earns nothing.",
    };
  }
  if (outcome.status !== "passed") {
    const reason = outcome.during === "set-up" ? IN_A_HOOK : outcome.unawaited ? UNAWAITED : ON_THE_REFERENCE;
    return failedVerdict(outcome, onReference ? reason : undefined);
  }
  if (outcome.assertions) return { status: "passed" };
  return {
    status: "no-assertion",
    reason: "It checks nothing, so it earns nothing. Add expect(…) with a matcher such as toBe.",
  };
}

export function judgeOwnTests(
  file: string,
  report: FileReport,
  files: Files,
  onReference: boolean,
): OwnTestFile {
  const evidence = (outcome: Outcome | undefined): OwnTest["evidence"] => {
    if (outcome?.status !== "failed") return undefined;
    const found = evidenceOf(outcome, file, files);
    // On the reference, a line in src/ is not the student's.
    return onReference ? { ...found, thrownAt: undefined } : found;
  };
  const { reached } = report;
  const whole = withMistakeNamed(report.whole);
  if (whole && report.tests.length === 0) {
    const { reason } = failedVerdict(whole, onReference ? NOT_LOADED : undefined);
    const stated = whole.failure?.violation?.location;
    const location = stated && isTestPath(stated.file) ? stated : { file, line: 1 };
    const record: OwnTest = { name: file, location, status: "not-loaded", reason, evidence: evidence(whole) };
    return { file, reached, tests: [{ key: "", record, outcome: whole }] };
  }
  const tests = report.tests.map((test): JudgedTest => {
    const outcome = withMistakeNamed(outcomeOf(report, test.key));
    return {
      key: test.key,
      outcome: outcome && withoutCost(outcome),
      record: {
        name: nameOf(test),
        location: test.location,
        ...verdictOf(test, outcome, onReference),
        evidence: evidence(outcome),
      },
    };
  });
  const steps = Math.max(0, ...Object.values(report.outcomes).map((outcome) => outcome.steps ?? 0));
  return { file, tests, reached, steps };
}

/** One record for each test in the source: the rows of a table that went the same way count as one. */
export function ownTestRecords(files: readonly OwnTestFile[]): OwnTest[] {
  const records = new Map<string, OwnTest>();
  for (const { record } of files.flatMap(({ tests }) => tests)) {
    const key = JSON.stringify([record.name, record.location, record.status]);
    if (!records.has(key)) records.set(key, record);
  }
  return [...records.values()];
}
