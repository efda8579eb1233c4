// What the server and the marking app send each other. All of it is plain JSON.
import type { Conflict, ListedDecision } from "../model/decision.js";
import type { Finding } from "../model/finding.js";
import type { DeductionUse, MarkerSummary, QueueRow, StudentDetail } from "../model/marking.js";
import type { Result } from "../model/result.js";
import type { Block } from "../reports/feedback/blocks.js";
import type { Entry } from "../reports/feedback/entries.js";
import type { TotalLine } from "../reports/feedback/summary.js";
import type { LineNote } from "../reports/source/line-notes.js";
import type { ShownFile } from "../reports/source/shown-file.js";

export const MOST_UPLOAD_MEGABYTES = 100;

export interface ManualCriterion {
  id: string;
  title: string;
  points: number;
  hint?: string;
}

export interface ClassState {
  /** Changes whenever anyone changes the class. */
  version: string;
  title: string;
  /** The out folder, as it was typed. */
  folder: string;
  /** Tells this class from others in the browser's storage. */
  key: string;
  /** Who is marking. */
  marker: string;
  criteria: ManualCriterion[];
  rows: QueueRow[];
  deductions: DeductionUse[];
  conflicts: Conflict[];
  markers: MarkerSummary[];
  comments: { text: string; uses: number }[];
}

/** All that was recorded in one step. */
export interface Step {
  /** Its first decision that still counts, or else its first. */
  first: ListedDecision;
  /** The students whom it is about. */
  students: string[];
}

/** A finding that does not come from a marker's own mark. */
export interface MachineFinding extends Finding {
  /** Its place among the result's findings, from 0. */
  index: number;
  /** Its places, advice and example. */
  blocks: Block[];
}

export interface StudentState extends Omit<StudentDetail, "files" | "machine"> {
  machine: Pick<Result, "status" | "score">;
  files: ShownFile[];
  notes: LineNote[];
  /** Why the machine did not pass an item, by the item's id. */
  failures: Record<string, Entry>;
  findings: MachineFinding[];
  totals: TotalLine[];
  /** How many students each of this student's steps is about, by the step's id. */
  reach: Record<string, number>;
}

export interface Snapshot {
  class: ClassState;
  student?: StudentState;
}

/** The answer to a decision, which is sent only once that is on disk. */
export interface Saved extends Snapshot {
  students: string[];
  remarks: string[];
}
