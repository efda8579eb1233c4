import { existsSync } from "node:fs";
import path from "node:path";
import { openAssignment } from "../../course/material.js";
import { withLateness } from "../../gradebook/final-result.js";
import { readPolicy } from "../../gradebook/policy.js";
import { Grader } from "../../grading/grader.js";
import { readSubmission } from "../../intake/submission.js";
import { messageOf } from "../../model/errors.js";
import { gradescopeReport } from "../../reports/gradescope.js";
import { writeAtomically } from "../../system/atomic-write.js";
import { readHandIn } from "./metadata.js";

export const POLICY_FILE = "policy.json";

/** Grades the submission in Gradescope's layout under `root`. If it throws, the results that `run_autograder` wrote remain. */
export async function autograde(root: string): Promise<void> {
  const source = path.join(root, "source");
  const { material } = await openAssignment({ course: source });
  const policyFile = path.join(source, POLICY_FILE);
  const policy = existsSync(policyFile) ? await readPolicy(policyFile) : undefined;
  const handIn = await readHandIn(path.join(root, "submission_metadata.json"), policy).catch(
    (error: unknown) => {
      console.error(messageOf(error));
      return undefined;
    },
  );
  // The container has half a processor and 768 MB.
  const grader = new Grader(material, { jobs: 1, once: true });
  try {
    const submission = await readSubmission(path.join(root, "submission"), material);
    const graded = await grader.grade(submission, handIn?.student ?? "submission");
    const isUndated = handIn?.submitted === undefined || (handIn.due ?? policy?.deadline) === undefined;
    const notes = isUndated
      ? [...graded.notes, "Gradescope gave no usable dates, so lateness is unknown."]
      : graded.notes;
    const result = withLateness({ ...graded, name: handIn?.name, notes }, policy, handIn ?? {});
    await writeAtomically(path.join(root, "results", "results.json"), gradescopeReport(result));
  } finally {
    await grader.close();
  }
}
