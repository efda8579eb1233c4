// What the marking pages show of a class. All of it is plain JSON.
import type { Conflict, Deduction, ListedDecision } from "./decision.js";
import type { Files } from "./files.js";
import type { Concern } from "./overview.js";
import type { Result } from "./result.js";
import type { ReviewReason } from "./review.js";

/** One student, as far as a list needs them. */
export interface StudentRow extends Pick<
  Result,
  "student" | "name" | "group" | "status" | "score" | "maxScore"
> {
  /** One for each manual criterion. The score is null while it is unmarked. */
  marks: { criterion: string; score: number | null; by?: string }[];
  /** A manual criterion waits for a mark, and the score was not set outright. */
  isUnmarked: boolean;
  /** The ids of the shared deductions that count. */
  deductions: string[];
  /** The keys of the findings. */
  findings: string[];
  comments: number;
  /** The headings of the reasons to look. */
  concerns: string[];
  /** How many reasons for review are open. */
  reviews: number;
  hasConflict: boolean;
  /** Some decision was made for other files. */
  isStale: boolean;
}

export interface QueueRow extends StudentRow {
  /** Stands for the name while names are hidden, such as "Submission 17". A group shares one. */
  alias: string;
  /** Everyone who shares this work, the student included. */
  team: string[];
  /** Whose share it is in. */
  marker?: string;
}

export interface StudentDetail {
  row: QueueRow;
  /** With every decision applied. */
  result: Result;
  /** The machine's verdict on the same files, before any decision or penalty. */
  machine: Result;
  /** The graded source and tests. Empty for held or missing work. A folder of the first release has no tests. */
  files: Files;
  /** The open reasons, with those that only hold back an export. */
  reviews: ReviewReason[];
  concerns: Concern[];
  /** Oldest first. */
  decisions: ListedDecision[];
  conflicts: Conflict[];
  /** Pass it back with a decision, so that one which another marker has made since is not replaced unseen. */
  revision: number;
}

export interface DeductionUse extends Deduction {
  students: string[];
}

export interface MarkerSummary {
  marker: string;
  /** How many hand-ins are in their share, and how many of those wait for a mark. */
  assigned: number;
  unmarked: number;
  /** How many hand-ins they gave a mark, and the mean of their marks as a percentage of the maxima. */
  marked: number;
  meanPercent: number | null;
  criteria: { criterion: string; marked: number; mean: number }[];
}
