import type { Finding } from "./finding.js";
import type { Cause, Decided, Evidence, Item, SourceLocation } from "./item.js";

export type ResultStatus = "graded" | "needs-review" | "missing" | "grader-error";

/** Among the notes of work in which nothing was changed. */
export const UNTOUCHED_NOTE = "This is the untouched template: no work was handed in.";

export interface CriterionResult {
  id: string;
  title: string;
  kind: string;
  /** Null while a manual mark is pending, and in a check. */
  score: number | null;
  maxScore: number;
  /** Its score counts in the result's score, but its `maxScore` is no part of the result's. */
  bonus?: true;
  hint?: string;
  /** Students see an `example` made from its hidden tests, or `all` their evidence too. Absent if they see neither. */
  show?: "example" | "all";
  items: Item[];
  /** The machine's score, where staff have overruled an item. */
  machineScore?: number | null;
  /** The shared deductions behind a manual mark. Empty if it was marked as having none. */
  deductions?: AppliedDeduction[];
}

export interface AppliedDeduction extends Decided {
  id: string;
  points: number;
  /** Markdown. */
  text: string;
  location?: SourceLocation;
}

export interface LineComment extends Decided {
  /** It stays the same when the comment is edited. */
  id: string;
  location: SourceLocation;
  /** Markdown. */
  text: string;
}

/** Staff have set the score outright, or have had other files graded. */
export interface Override extends Decided {
  /** What the result would be without it. */
  was: { status: ResultStatus; score: number | null };
  reason: string;
}

export interface FileCoverage {
  file: string;
  lines: number;
  uncoveredLines: number[];
}

export interface OwnTest {
  /** As it stands in the student's source. */
  name: string;
  location?: SourceLocation;
  /**
   * In a grade: `passed` counts, `failed` fails on the reference and is set aside.
   * In a check: how it went on the student's own code.
   */
  status: "passed" | "failed" | "timed-out" | "todo" | "skipped" | "no-assertion" | "unstable" | "not-loaded";
  /** Safe to show. */
  reason?: string;
  /** Secret in a grade, where it comes from a run on the reference. */
  evidence?: Evidence;
}

export type SandboxLayer = "language" | "permissions" | "unprivileged" | "bubblewrap";

export interface Lateness {
  status: "on-time" | "late" | "unknown";
  /** ISO 8601, with the offset. */
  due?: string;
  submitted?: string;
  days: number;
  /** Where the policy has free late days: how many of `days` were free, and how many the student still has. */
  freeDays?: { used: number; left: number };
  /** Points taken off. */
  penalty: number;
}

export interface AppliedAdjustment {
  kind: "mark" | "points" | "due";
  criterion?: string;
  value: number | string;
  reason: string;
  /** The submission has changed since the adjustment was made. */
  stale?: boolean;
}

/** The stored record of one submission: the staff's view. It holds no timings, so equal work gives equal bytes. */
export interface Result {
  schemaVersion: 1;
  view: "staff";
  /** A check has no score: it runs only what needs no secrets. */
  mode: "grade" | "check";
  assignment: string;
  title: string;
  student: string;
  name?: string;
  group?: string;
  status: ResultStatus;
  /** After penalties and adjustments. Null when there is no score, never a stand-in 0. */
  score: number | null;
  /** The sum of the criteria, before penalties and adjustments. */
  subtotal: number | null;
  maxScore: number;
  notes: string[];
  /** Why a person should look. Safe to show. */
  review: string[];
  /** The id of each of those reasons, which is the same in every regrade. Absent if there are none. */
  reviewIds?: string[];
  /** The reasons that staff have cleared, each with the `reason` that they gave. Staff only. */
  dismissed?: { id: string; text: string; reason: string }[];
  /** What went wrong in the grader. Staff only. */
  error?: string;
  /** Root causes first. */
  causes: Cause[];
  /** What to fix, in order. Their costs add up to the points that the criteria lost. */
  findings: Finding[];
  criteria: CriterionResult[];
  /** The student's files that were graded. */
  files: string[];
  ownTests?: OwnTest[];
  coverage?: FileCoverage[];
  /** In a check, what only the real grading does, such as "hidden tests". */
  gradedLater?: string[];
  sandbox: SandboxLayer[];
  lateness?: Lateness;
  adjustments?: AppliedAdjustment[];
  /** In the order of the files and their lines. */
  comments?: LineComment[];
  /** The score was set outright, so no penalty or adjustment counts. `subtotal` may then be null. */
  scoreOverride?: Override;
  /** These are not the download's files. `was` is the machine's verdict on those. */
  replacement?: Override;
}
