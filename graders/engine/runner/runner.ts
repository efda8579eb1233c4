// The interface between grading and whatever runs tests. `contract.fixture.ts` holds every runner to it.
import type { Files, RawFiles } from "../model/files.js";
import type { TestCost } from "../model/material.js";
import type { Failure, FileReport } from "../model/outcome.js";
import type { FileCoverage, SandboxLayer } from "../model/result.js";
import type { Assignment } from "../model/rubric.js";
import type { Recording, Reduction } from "../model/trace.js";

/**
 * "optional" uses bubblewrap where it works and never insists, which suits commands that run only the user's own code.
 * "auto" is the same on the fast runner, but the project runner has no other guard, and refuses to go without it.
 */
export type SandboxChoice = "auto" | "optional" | "required" | "off";

export function forOwnCode(choice: SandboxChoice = "auto"): SandboxChoice {
  return choice === "auto" ? "optional" : choice;
}

export interface SystemUser {
  uid: number;
  gid: number;
}

export interface RunnerSettings extends Pick<Assignment, "allow" | "limits" | "project"> {
  /** They lie beside every tree of an imported project, and win over a tree's file at the same path. */
  projectFiles?: RawFiles;
  packagesFrom: string;
  sandbox: SandboxChoice;
  /** Who runs student code, if not the user who grades. Only root can start a process as another. */
  user?: SystemUser;
  /** Whether some requests will ask for coverage, so that the runner can get ready for them. */
  measuresCoverage: boolean;
}

/** A mutant as the whole text of the one file that it changes. */
export interface MutatedFile {
  id: string;
  file: string;
  text: string;
}

/** Source code together with the tests that run on it. */
export interface Tree {
  files: Files;
  /** Students' tests are held to the same guards as their source. */
  testsBy: "instructor" | "student";
  mutants?: MutatedFile[];
  /** The hidden tests and their helpers. A run of any other file must not be able to read them. */
  hidden?: readonly string[];
}

/** Ways to save work. A runner may ignore any of them, so no verdict may depend on them. */
export interface Shortcuts {
  /** Once one of these tests fails, the file has failed and its other tests need not run. */
  stopAt?: string[];
  /** The file need not run once another file of the same group has failed. */
  group?: string;
  /** The file need not run unless the earlier one with this `name` has failed. */
  confirms?: string;
  name?: string;
  /** Only the verdicts are needed, and no list of tests, logs or values. */
  quiet?: boolean;
}

/** One run of one test file, with its modules loaded afresh. */
export interface TestFileRun extends Shortcuts {
  tree: string;
  file: string;
  /** The tests to run, by key, each with its cost on the reference if that is known. All by default. */
  tests?: Record<string, Partial<TestCost>>;
  /** The cost that counts for loading the file, for its hooks, and for the tests that have none of their own. */
  cost?: Partial<TestCost>;
  /** Tests to leave out, whatever `tests` says. */
  skip?: string[];
  /** Asks for the `lines` of each outcome. A runner that cannot tell leaves them out. */
  wantsLines?: boolean;
  /** The index of the tree's mutant to switch on. */
  mutant?: number;
  /** The source counts its work (`analysis/count-work.ts`), and is stopped once the whole run has done more than this. */
  mostWork?: number;
}

/** One time that student code had to be killed. */
export interface Kill {
  /** What it is charged against `limits.runawaySeconds`. The price is fixed, so a busy machine changes nothing. */
  seconds: number;
  /** The limit that a test was failed for. Absent if the kill cost no test. */
  blamed?: "time" | "memory";
}

export interface RunRequest {
  trees: Record<string, Tree>;
  /** They run in this order. */
  files: TestFileRun[];
  coverage?: boolean;
  /** The code in `src/` is the reference, which only time and memory bound. */
  onReference?: boolean;
  randomSeed?: number;
  shuffleSeed?: number;
  /** Those of the same submission's earlier requests. Code that keeps running away is given less time. */
  earlierKills?: Kill[];
}

/** What happened during a request, apart from the tests' outcomes. */
export interface RunLog {
  /** What the guards refused, also where the code caught the error. */
  refusals: Failure[];
  kills: Kill[];
  /** Some tests never ran, because the submission had used up its time. */
  isCutShort: boolean;
  /** Some test was stopped before its limits, so it might have passed. */
  stoppedEarly?: boolean;
  /** The wall clock decided an outcome, so it may be different on an idle machine. */
  usedClock: boolean;
  /** The layers that were really in force. */
  sandbox: SandboxLayer[];
}

export interface RunReport {
  /** One for each file of the request. */
  files: FileReport[];
  /** Of `src/`, if it was asked for. Tests that had to be killed add nothing to it. */
  coverage?: FileCoverage[];
  log: RunLog;
}

/** All about a runner that could change a verdict, and what staff should know of it. */
export interface RunnerIdentity {
  versions: Record<string, string | undefined>;
  sandbox: SandboxLayer[];
  /** Why a layer that staff would expect is off. */
  warnings?: string[];
}

export interface RecordRequest {
  reference: Files;
  testFiles: Files;
  /** The names of the tests to record, by their file. */
  tests: Record<string, string[]>;
  /** The source files that every solution has. */
  entries: string[];
  /** The names of their classes' public members. */
  publicNames: string[];
}

/** A test that failed on the submission, as it was recorded on the reference. */
export interface FailedTrace {
  trace: string;
  /** The `mark` of the last steps that ran before it failed. */
  lastMark: number;
  /** What the failed assertion did not expect, or else the failure's message. */
  failure: string;
  /** Students may see no example that was made from it. */
  isSecret: boolean;
}

export interface SearchRequest extends Pick<Recording, "exports"> {
  reference: Files;
  source: Files;
  /** None of them runs. They are passed so that the runner can keep them compiled. */
  testFiles: Files;
  /** They are searched in this order, until the budget is spent. */
  tests: FailedTrace[];
}

export interface SearchReport {
  reductions: Reduction[];
  usedClock: boolean;
}

/** Finds the smallest example of a failing test, by replaying its calls on the reference and the submission. */
export interface ExampleFinder {
  /** Runs no student code. */
  record(request: RecordRequest): Promise<Recording>;
  /** Gives nothing if the code has to be killed. */
  search(request: SearchRequest): Promise<SearchReport>;
}

/** Runs the tests of one submission at a time. */
export interface Runner {
  /** Absent if the runner cannot make examples. Findings then have none. */
  readonly examples?: ExampleFinder;
  /** Runs no code. Throws an `InputError` if the runner cannot work on this machine as it was asked to. */
  identity(): RunnerIdentity;
  /** Starts getting ready in the background. Whatever goes wrong is reported by the first run. */
  warmUp(): void;
  /**
   * Nothing that student code does makes this reject: a test that loops, crashes or is refused fails, and the
   * others still run. One request with coverage and one without may be under way at the same time.
   */
  run(request: RunRequest): Promise<RunReport>;
  /**
   * Ends everything that has seen the submission. `more` says whether to get ready for another. `trusted` says that
   * this one and the next are the course's own code, so what has seen it may be kept.
   */
  finishSubmission(more: boolean, trusted?: boolean): Promise<void>;
  close(): Promise<void>;
}
