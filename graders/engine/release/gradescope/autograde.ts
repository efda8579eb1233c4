import { existsSync } from "node:fs";
import path from "node:path";
import { openAssignment } from "../../course/material.js";
import { withLateness } from "../../gradebook/final-result.js";
import { readPolicy } from "../../gradebook/policy.js";
import { Grader, type GraderOptions } from "../../grading/grader.js";
import { readSubmission } from "../../intake/submission.js";
import { messageOf } from "../../model/errors.js";
import { terminalLine } from "../../model/safe-text.js";
import { layersText } from "../../model/sandbox-layers.js";
import { gradescopeReport } from "../../reports/gradescope.js";
import { terminalReport } from "../../reports/terminal/report.js";
import { writeAtomically } from "../../system/atomic-write.js";
import { readHandIn, totalWarnings } from "./metadata.js";

export const POLICY_FILE = "policy.json";

/** The container has half a processor and 768 MB. 65534 is `nobody`, on Ubuntu as on Fedora. */
const GRADER_OPTIONS: GraderOptions = { jobs: 1, once: true, user: { uid: 65534, gid: 65534 } };

/** Runs the reference in the sandbox that grading will have, since its cached run holds only for that one. */
export async function prepare(source: string): Promise<void> {
  const grader = new Grader((await openAssignment({ course: source })).material, GRADER_OPTIONS);
  await grader.prepare().finally(() => grader.close());
}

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
  const grader = new Grader(material, GRADER_OPTIONS);
  try {
    const submission = await readSubmission(path.join(root, "submission"), material);
    const graded = await grader.grade(submission, handIn?.student ?? "submission");
    const isUndated = handIn?.submitted === undefined || (handIn.due ?? policy?.deadline) === undefined;
    const notes = isUndated
      ? [...graded.notes, "Gradescope gave no usable dates, so lateness is unknown."]
      : graded.notes;
    const result = withLateness({ ...graded, name: handIn?.name, notes }, policy, handIn ?? {});
    await writeAtomically(path.join(root, "results", "results.json"), gradescopeReport(result));
    // Gradescope shows standard output to staff only.
    const warnings = [...totalWarnings(handIn ?? {}, result.maxScore), ...grader.warningsAbout(result)];
    for (const warning of warnings) console.log(terminalLine(`Warning: ${warning}`));
    if (result.sandbox.length > 0) console.log(`Sandbox: ${layersText(result.sandbox)}.`);
    console.log(terminalReport(result));
  } finally {
    await grader.close();
  }
}
