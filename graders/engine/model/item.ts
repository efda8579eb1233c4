export type ItemStatus = "passed" | "failed" | "timed-out" | "blocked" | "pending";

/** A place in the student's own files. Lines and columns count from 1. */
export interface SourceLocation {
  file: string;
  line: number;
  column?: number;
  /** The line with a few around it. */
  excerpt?: { firstLine: number; lines: string[] };
}

export interface Picture {
  title: string;
  mediaType: "image/svg+xml" | "image/png";
  base64: string;
}

export interface LogEntry {
  stream: "log" | "error";
  text: string;
}

/** What a run showed. For a hidden item, all of it is secret. */
export interface Evidence {
  message?: string;
  /** The test's code, up to and including the statement that failed. */
  call?: string;
  /** Text of several lines stands as it is; any other value is written as code would write it. */
  expected?: string;
  actual?: string;
  /** Where the student's code threw. */
  thrownAt?: SourceLocation;
  logs?: LogEntry[];
  droppedCharacters?: number;
  pictures?: Picture[];
}

/** One thing that was checked: a test, a rule, a faulty version. All but `evidence` is safe to show. */
export interface Item {
  /** Unique in its result, and the same in every regrade. Results stored before ids existed have none. */
  id?: string;
  name: string;
  status: ItemStatus;
  hidden?: boolean;
  /** The check could not decide. The item then counts as passed, and the result asks for a review. */
  unsure?: boolean;
  /** The test failed only because of errors in these files, which lose points of their own, so it counts as passed. */
  forgiven?: string[];
  /** Why it did not pass, in words for the student. */
  reason?: string;
  hint?: string;
  location?: SourceLocation;
  /** Further places with the same fault, each with its own words. */
  others?: Problem[];
  /** The id of the cause that explains it. Reports fold such items under their cause. */
  cause?: string;
  /** The share earned, from 0 to 1, by an item that did not pass. */
  credit?: number;
  evidence?: Evidence;
  /** Staff have set the item's status. */
  overruled?: Overruling;
}

/** What a result keeps of a decision of the staff. */
export interface Decided {
  /** The decision's id and its marker. Staff only. */
  decision?: string;
  by?: string;
  /** The code has changed since the decision was made. */
  stale?: boolean;
}

export interface Overruling extends Decided {
  /** The machine's verdict. */
  was: ItemStatus;
  reason: string;
}

export interface Problem {
  message: string;
  location?: SourceLocation;
}

export type CauseKind =
  "syntax-error" | "missing" | "refused" | "load-error" | "set-up" | "runaway" | "not-started" | "needs";

/** Whether the fault may be the grader's or the rubric's, since the same code can pass under plain Vitest. */
export function mayBeGradersFault({ kind }: Cause): boolean {
  return kind === "refused" || kind === "load-error";
}

/** One fault that explains several items. Safe to show. */
export interface Cause {
  id: string;
  kind: CauseKind;
  title: string;
  /** What to do about it. */
  advice: string;
  location?: SourceLocation;
}
