import path from "node:path";
import { openAssignment } from "../course/material.js";
import type { Result } from "../model/result.js";
import type { SandboxChoice } from "../runner/runner.js";
import { Grader } from "./grader.js";

export interface GradeOptions {
  /** The course's folder. By default it is found from the current folder upward. */
  course?: string;
  /** May be left out when the course has only one. */
  assignment?: string;
  /** The id in the result. By default the name of the folder or zip. */
  student?: string;
  sandbox?: SandboxChoice;
  /** Is told why a layer of the sandbox is off, such as a bubblewrap that does not work. */
  onWarning?: (warning: string) => void;
}

/** Grades one folder or zip, and gives the staff's view of the result. Bad input is an `InputError`. */
export async function grade(submissionPath: string, options: GradeOptions = {}): Promise<Result> {
  const { material } = await openAssignment(options);
  const grader = new Grader(material, { sandbox: options.sandbox, once: true });
  try {
    grader.warmUp();
    const { readSubmission } = await import("../intake/submission.js");
    const submission = await readSubmission(submissionPath, material);
    const result = await grader.grade(
      submission,
      options.student ?? path.basename(path.resolve(submissionPath)).replace(/\.zip$/i, ""),
    );
    for (const warning of grader.warningsAbout(result)) options.onWarning?.(warning);
    return result;
  } finally {
    await grader.close();
  }
}
