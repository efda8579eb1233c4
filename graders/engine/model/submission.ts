import { filterFiles, type Files } from "./files.js";
import type { PublicMaterial } from "./material.js";

export interface ReadySubmission {
  kind: "ready";
  /** The student's source and own tests, repaired, without the given files. */
  files: Files;
  /** One sentence for each repair, and for what was left out. */
  notes: string[];
}

/** Work that cannot be graded without a guess. */
export interface HeldSubmission {
  kind: "held";
  reason: string;
  notes: string[];
}

export type Submission = ReadySubmission | HeldSubmission;

export function givenFiles({ assignment, template }: PublicMaterial): Files {
  return filterFiles(template, (path) => assignment.given.includes(path));
}

/** Files that are already in order, such as the reference, as a submission. */
export function submissionOf(files: Files, { assignment }: PublicMaterial): ReadySubmission {
  return { kind: "ready", files: filterFiles(files, (path) => !assignment.given.includes(path)), notes: [] };
}
