import { required } from "../../criteria/kinds.js";
import { groupBy } from "../../model/group-by.js";
import type { Assignment } from "../../model/rubric.js";

/** The criteria that grade the same files. */
export interface GradedFiles {
  files: string[];
  criteria: string[];
}

export function gradedFilesOf(assignment: Assignment): GradedFiles[] {
  const grades = [...required(assignment, "grades")].map(([id, files]) => ({ id, files: files.toSorted() }));
  return [...groupBy(grades, ({ files }) => files.join("\n")).values()].map((same) => ({
    files: same[0].files,
    criteria: same.map(({ id }) => id),
  }));
}
