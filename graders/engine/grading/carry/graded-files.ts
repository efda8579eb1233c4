import { required } from "../../criteria/kinds.js";
import { groupBy } from "../../model/group-by.js";
import type { Assignment, Criterion } from "../../model/rubric.js";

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

/** A failure in any other criterion leaves full marks within reach, so it does not pay for a fault. */
export function costsPoints(criterion: Criterion): boolean {
  return criterion.points > 0 && !criterion.bonus;
}
