// What the scoring process, the host and the worker say to each other.
import type { Files } from "../../model/files.js";
import type { LogEntry, Picture, SourceLocation } from "../../model/item.js";
import type { FileCoverage, SandboxLayer } from "../../model/result.js";
import type { Assignment } from "../../model/rubric.js";

export type SandboxChoice = "auto" | "required" | "off";

export interface HostSettings extends Pick<Assignment, "allow" | "limits"> {
  packagesFrom: string;
  sandbox: SandboxChoice;
}

/** A `src/` and the tests that run on it. It exists only in the host's memory. */
export interface Tree {
  files: Files;
  /** Students' tests get a narrow `vitest`, and the guards of `src/`. */
  testsBy: "instructor" | "student";
  /** Other texts of single files, compiled into one, between which a file run chooses by index. */
  mutants?: { id: string; file: string; text: string }[];
}

export interface Allowance {
  steps: number;
  /** Where a loop that has already run away is first suspected again. */
  suspectSteps: number;
  seconds: number;
}

/** One run of one test file, with its modules loaded afresh. */
export interface TestFileRun {
  tree: string;
  file: string;
  /** The tests to run, by key, each with what it may use beyond the job's allowance. All by default. */
  tests?: Record<string, Partial<Allowance>>;
  /** Tests to leave out, whatever `tests` says. */
  skip?: string[];
  /** The file run ends when one of these fails. */
  stopAt?: string[];
  /** The file run is left out once another of its group has ended that way. */
  group?: string;
  /** The file run runs only if the earlier one with this `name` has ended that way. */
  confirms?: string;
  name?: string;
  mutant?: number;
  /** Record verdicts only: no list of tests, logs or values. */
  quiet?: boolean;
}

export interface Job {
  fileRuns: TestFileRun[];
  allowance: Allowance;
  /** Loops that have run away before, as `file:line`. */
  suspects: string[];
  randomSeed: number;
  shuffleSeed?: number;
}

/** A fault that the guards found. Its words come from the grader and the source text, never from a run. */
export interface Violation {
  kind: "syntax-error" | "missing" | "refused";
  message: string;
  location?: SourceLocation;
}

export interface Failure {
  message: string;
  expected?: string;
  actual?: string;
  /** Innermost first. The worker names compiled modules; the host turns them into source files. */
  frames: SourceLocation[];
  violation?: Violation;
}

export interface Runaway {
  /** `steps` is counted and `cpu` measured. `clock` may be the mutant of a busy machine. */
  limit: "steps" | "cpu" | "clock" | "memory" | "crash";
  /** The endless loop, as `file:line`. */
  loop?: string;
}

export interface Outcome {
  /** `unfinished` tests were never reached, because the submission's time was used up. */
  status: "passed" | "failed" | "skipped" | "unfinished";
  /** Where it went wrong, if not in the test itself. */
  during?: "load" | "set-up";
  failure?: Failure;
  runaway?: Runaway;
  assertions?: number;
  steps?: number;
  milliseconds?: number;
  logs?: LogEntry[];
  droppedCharacters?: number;
  pictures?: Picture[];
}

export interface CollectedTest {
  /** An instructor's test goes by its full name, and a student's by its place in the file. */
  key: string;
  /** For a student's test, the names as they stand in the source. */
  path: string[];
  mode: "run" | "skip" | "todo";
  hint?: string;
  location?: SourceLocation;
}

/** The worker's journal. It is written synchronously, so its last line tells where a stuck worker is. */
export type JournalEvent =
  | { type: "file"; index: number; seconds: number }
  | { type: "collected"; tests: CollectedTest[] }
  | { type: "enter"; keys: string[]; during?: "set-up"; seconds: number }
  | { type: "outcome"; keys: string[]; outcome: Outcome }
  | { type: "not-loaded"; outcome: Outcome }
  | { type: "refusal"; failure: Failure }
  | { type: "file-end"; reached: number[] }
  | { type: "end" };

export interface AttemptRequest {
  job: Job;
  /** Sent with a submission's first attempt, and again to a restarted host. */
  trees?: Record<string, Tree>;
  /** Coverage needs the inspector, so it has a Vitest and a worker of its own. */
  coverage: boolean;
  secondsLeft: number;
}

export interface Attempt {
  events: JournalEvent[];
  /** Why the worker did not reach the end. */
  stopped?: Runaway["limit"] | "deadline";
  diagnostics: string;
  coverage?: FileCoverage[];
}

export interface HostApi {
  /** Gets ready for the kinds of run to come, and says which layers guard them. */
  start(request: { settings: HostSettings; coverage: boolean }): Promise<SandboxLayer[]>;
  attempt(request: AttemptRequest): Promise<Attempt>;
  /** Ends the workers that have seen a submission, and may start the next ones. */
  finish(request: { more: boolean }): void;
}

/** Among a job's suspects, it stands for every loop of the code. */
export const ANY_LOOP = "*";
export const JOURNAL_DESCRIPTOR = 3;
/** The globals through which compiled code reaches the guards. Students' files may not name them. */
export const GUARD_NAME = "__shipshape";
export const METER_NAME = "__shipshapeMeter";
