// What the scoring process, the host and the worker say to each other.
import type { CollectedTest, Failure, Outcome, Runaway } from "../../model/outcome.js";
import type { FileCoverage, SandboxLayer } from "../../model/result.js";
import type { Recording, Reduction } from "../../model/trace.js";
import type { Reusable } from "../../system/serve.js";
import type {
  RecordRequest,
  SearchRequest,
  RunnerSettings,
  SystemUser,
  TestFileRun,
  Tree,
} from "../runner.js";

export interface Sandbox {
  layers: SandboxLayer[];
  /** All that a worker may read. Neither the course nor any submission is among it. */
  readable: string[];
  network: boolean;
  /** Present with the layer `unprivileged`. */
  user?: SystemUser;
  warnings: string[];
}

export interface HostSettings extends Omit<RunnerSettings, "sandbox" | "user"> {
  sandbox: Sandbox;
}

/** What one test may use before it is stopped. */
export interface Allowance {
  steps: number;
  seconds: number;
  /** The processor time that the job's stopped tests may use before a loop that has run away is stopped early. */
  spareSeconds: number;
  /** From then on, it is looked for after this many steps. */
  suspectSteps: number;
  /** The steps of `src/` stop no test. */
  onReference?: boolean;
}

export type RecordTask = Pick<RecordRequest, "entries" | "publicNames">;

export interface SearchTask extends Pick<SearchRequest, "exports" | "tests"> {
  referenceTree: string;
  /** The source files to load, of both solutions. */
  entries: string[];
}

/** Vite's id for each of a task's entries, in the file run's own tree and in the reference's. */
export type EntryIds = Record<"own" | "reference", Record<string, string>>;

export interface JobFile extends Omit<TestFileRun, "tests"> {
  tests?: Record<string, Allowance>;
  /** For loading the file, for its hooks, and for tests with no allowance of their own. */
  allowance: Allowance;
  /** The calls of its tests are recorded. */
  record?: RecordTask;
  /** This search runs in place of the file. */
  search?: SearchTask;
}

/** The test files that a worker runs, in order and in one context. */
export interface Job {
  fileRuns: JobFile[];
  /** Loops that have run away before, as `file:line`. */
  suspects: string[];
  randomSeed: number;
  shuffleSeed?: number;
}

/** The worker's journal. It is written synchronously, so its last line tells where a stuck worker is. */
export type JournalEvent =
  | { type: "file"; index: number; seconds: number }
  | { type: "collected"; tests: CollectedTest[] }
  | { type: "enter"; keys: string[]; during?: "set-up"; seconds: number }
  | { type: "outcome"; keys: string[]; outcome: Outcome }
  | { type: "not-loaded"; outcome: Outcome }
  | { type: "refusal"; failure: Failure }
  | { type: "stop"; seconds: number }
  | ({ type: "exports" } & Omit<Recording, "traces">)
  | { type: "trace"; key: string; trace: string }
  | { type: "reductions"; reductions: Reduction[] }
  | { type: "file-end"; reached: number[] }
  | { type: "end" };

export interface AttemptRequest {
  job: Job;
  /** Left out when the host already holds them. */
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

export interface HostApi extends Reusable {
  /**
   * Gets ready for the kinds of run to come, and says which layers guard them. The parent names a new folder
   * as the workspace, so that it can remove it when the host is killed.
   */
  start(request: { settings: HostSettings; workspace: string }): Promise<SandboxLayer[]>;
  attempt(request: AttemptRequest): Promise<Attempt>;
  /** Ends the workers that have seen a submission, and may start the next ones. */
  finish(request: { more: boolean; trusted: boolean }): Promise<void>;
}

/** Among a job's suspects, this means every loop of the code. */
export const ANY_LOOP = "*";
/** Its place among the worker's standard streams. */
export const JOURNAL_DESCRIPTOR = 3;
/** The globals through which compiled code reaches the guards. Students' files may not name them. */
export const GUARD_NAME = "__shipshape";
export const METER_NAME = "__shipshapeMeter";
export const LINES_NAME = "__shipshapeLines";
