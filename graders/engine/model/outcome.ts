// What a runner reports of tests, whichever runner it is.
import type { LogEntry, Picture, SourceLocation } from "./item.js";
import type { WorkDone } from "./work.js";

/** A problem that the guards found. Its words come from the grader and the source text, never from a run. */
export interface Violation {
  kind: "syntax-error" | "build-error" | "missing" | "refused";
  message: string;
  /** What to do about it, where taking the code out is not the whole answer. */
  advice?: string;
  location?: SourceLocation;
}

export interface Failure {
  message: string;
  expected?: string;
  actual?: string;
  /** The stack, innermost frame first. */
  frames: SourceLocation[];
  violation?: Violation;
}

/** Why code had to be stopped. */
export interface Runaway {
  /** `steps` and `work` are counted and `cpu` is measured, but `clock` may be the fault of a busy machine. */
  limit: "steps" | "work" | "cpu" | "clock" | "memory" | "crash";
  /** The loop that had been turning longest, as `file:line`. */
  loop?: string;
  /** For `work`: what at that place did the most, and the multiple of the reference's work that was allowed. */
  what?: string;
  factor?: number;
  /** How often that loop had turned. */
  turns?: number;
  /** To save time the test was not given its whole allowance, or a worker to itself, so it might have passed. */
  early?: boolean;
}

/** Lines of the source, by file. */
export type Lines = Record<string, number[]>;

export interface Outcome {
  /** `unfinished` tests were never reached, because the submission's time was used up. */
  status: "passed" | "failed" | "skipped" | "unfinished";
  /** Where it went wrong, if not in the test itself. */
  during?: "load" | "set-up";
  failure?: Failure;
  runaway?: Runaway;
  assertions?: number;
  /** The lines that it ran, if they were asked for and the runner knows. */
  lines?: Lines;
  /** The test ended before one of its assertions had. */
  unawaited?: boolean;
  steps?: number;
  /** In a run with `mostWork`. */
  work?: WorkDone;
  milliseconds?: number;
  processorMilliseconds?: number;
  logs?: LogEntry[];
  droppedCharacters?: number;
  pictures?: Picture[];
}

export interface CollectedTest {
  /** A staff test goes by its full name, and a student's test by its position in the file. */
  key: string;
  /** For a student's test, these are the names as they are written in the source. */
  path: string[];
  mode: "run" | "skip" | "todo";
  hint?: string;
  location?: SourceLocation;
}

/** What happened in one run of one test file. */
export interface FileReport {
  tests: CollectedTest[];
  /** By the key of each test that ran. */
  outcomes: Record<string, Outcome>;
  /** Set if the file did not load or was never reached. It then applies to each test that has no outcome. */
  whole?: Outcome;
  /** The mutants whose code the file ran, if the runner knows. */
  reached?: number[];
}

export function outcomeOf(report: FileReport | undefined, key: string): Outcome | undefined {
  return report && Object.hasOwn(report.outcomes, key) ? report.outcomes[key] : report?.whole;
}

/** Those of the tests, and that of the whole file if it has one. */
export function outcomesOf({ whole, outcomes }: FileReport): Outcome[] {
  return [...(whole ? [whole] : []), ...Object.values(outcomes)];
}

/** Timings differ from run to run, so they are dropped from whatever is stored. */
export function withoutCost(outcome: Outcome): Outcome {
  return { ...outcome, steps: undefined, milliseconds: undefined, processorMilliseconds: undefined };
}
