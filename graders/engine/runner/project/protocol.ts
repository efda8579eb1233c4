// What the runner and its agent inside the test framework tell each other.
import type { CollectedTest, Outcome } from "../../model/outcome.js";

/** The time for one test, hook or import. */
export interface Allowance {
  seconds: number;
  /** What is left of that once the submission has lost much time to tests that never end. */
  shortSeconds: number;
}

export interface JobFile {
  /** What the framework loads: the test file itself, or what the build made of it. */
  path: string;
  /** The keys of the tests to run. All by default. */
  only?: string[];
  skip: string[];
  stopAt: string[];
  allowance: Allowance;
  allowances: Record<string, Allowance>;
}

/** One start of the framework. The agent reads it from a file, which it deletes before any student code runs. */
export interface Job {
  /** Signs each line of the journal. */
  key: string;
  journal: string;
  /** A file that is empty until the short allowances apply. */
  shortenSignal: string;
  /** The hidden tests, which are empty until `files` have run. The agent then pauses, and reads `laterJob`. */
  laterFiles: string[];
  /** A file that is empty until it holds a `LaterJob`, as a line of JSON. */
  laterJob: string;
  root: string;
  args: string[];
  /** The project has no framework of its own, so Shipshape's Vitest stands in for any. */
  usesOwnVitest: boolean;
  files: JobFile[];
  /** Files that hold only hooks for all tests, which Mocha loads with the others. */
  hookFiles: string[];
  byStudent: boolean;
  /** The source is the instructor's, and the tests are a student's. */
  hidesSource: boolean;
  /** The files whose code may change matchers and built-ins. */
  trusted: string[];
  /** Members of built-ins that the tests may spy on or replace, and that therefore stay unlocked. */
  unlocked: string[];
  hasChaiPlugins: boolean;
  outputCharacters: number;
  memoryMegabytes: number;
  randomSeed: number;
}

export type LaterJob = Pick<Job, "files" | "hookFiles">;

/** What was thrown, with its stack as the framework's process saw it. */
export interface Thrown {
  message: string;
  stack?: string;
  expected?: string;
  actual?: string;
}

export interface RawOutcome extends Omit<Outcome, "failure"> {
  thrown?: Thrown;
  /** The number of the loop whose probe stopped the test. */
  loop?: number;
}

export interface TypeCheck {
  tsconfig?: string;
  /** Files that are only checked, and files that also run. */
  checked: number[];
  alsoRun: number[];
  ignoresSourceErrors: boolean;
}

/** `file` is an index into the job's files. */
export type JournalEvent =
  | { type: "ready" }
  | { type: "load"; file: number }
  | { type: "not-loaded"; file: number; outcome: RawOutcome }
  | { type: "tests"; file: number; tests: CollectedTest[] }
  | { type: "enter"; file: number; keys: string[]; during?: "set-up"; seconds: number; isShort: boolean }
  | { type: "outcome"; file: number; keys: string[]; outcome: RawOutcome }
  /** An error outside any test, for which the framework would fail the run. */
  | { type: "stray"; file: number; name?: string; thrown: Thrown }
  | { type: "file-end"; file: number }
  | { type: "type-check"; check: TypeCheck }
  | { type: "refusal"; what: string; stack: string }
  | { type: "detached"; pid: number; isRunning: boolean }
  | { type: "paused" }
  | { type: "end" };

/** What is thrown into a test that has passed a limit. */
export const STOPPED = "The test was stopped.";
/** The globals that probes in the source call. */
export const LOOP_PROBE = "__shipshapeLoop";
export const LINE_PROBE = "__shipshapeLine";
/** Names the file to which each process appends the numbers of the line probes that it has reached. */
export const LINES_VARIABLE = "SHIPSHAPE_LINES";
/** Holds, as JSON, the file to which each process appends the work that it has done, and the most that it may do. */
export const WORK_VARIABLE = "SHIPSHAPE_WORK";
/** The frameworks' default time-outs go by the wall clock, so they are set to this, and the runner's limits apply. */
export const NO_TIME_OUT = 2_000_000_000;

/** Gives each test of a file its key. A repeated name gets a number, on its key and on its path. */
export class TestKeys {
  readonly #taken: Set<string> = new Set();

  next(names: readonly string[]): Pick<CollectedTest, "key" | "path"> {
    for (let number = 1; ; number++) {
      const path = number === 1 ? [...names] : [...names.slice(0, -1), `${names.at(-1)} (${number})`];
      const key = path.join(" > ");
      if (this.#taken.has(key)) continue;
      this.#taken.add(key);
      return { key, path };
    }
  }
}
Object.freeze(TestKeys.prototype);
