import { openAssignment } from "../../course/material.js";
import type { ClassRecord } from "../../gradebook/class-record.js";
import { replacementWorkId, writeReplacement } from "../../gradebook/decisions/replacements.js";
import type { OutFolder } from "../../gradebook/out-folder.js";
import { readSubmission } from "../../intake/submission.js";
import { GraderError, InputError } from "../../model/errors.js";
import type { SandboxChoice } from "../../runner/runner.js";
import { hasCourseChanged } from "../class/earlier-run.js";
import { ClassGrader } from "../class/class-grader.js";
import { conditionsOf } from "../class/enrol.js";

export interface ReplacementSource {
  /** A folder or a zip. */
  path: string;
  course?: string;
  sandbox?: SandboxChoice;
}

/** Grades and stores the files, and gives the hash that names them. Needs the folder's lock. */
export async function gradeReplacement(
  out: OutFolder,
  record: ClassRecord,
  { path, course, sandbox }: ReplacementSource,
): Promise<string> {
  const { material } = await openAssignment({ course, assignment: record.assignment.id });
  const { conditions, fingerprints } = conditionsOf(material, sandbox);
  if (hasCourseChanged(record, { assignment: material.assignment, fingerprints })) {
    throw new InputError(
      `The course has changed since ${out.root} was graded, so these files would be graded differently from the rest. Run "shipshape batch" again first.`,
    );
  }
  const submission = await readSubmission(path, material);
  if (submission.kind === "held")
    throw new InputError(`${path} cannot be graded, so nothing was replaced. ${submission.reason}`);
  const replacement = await writeReplacement(out, submission);
  const id = replacementWorkId(replacement);
  const grader = new ClassGrader(material, conditions, { jobs: 1, sandbox, store: out });
  try {
    await grader.prepare();
    const { work } = await grader.grade(
      { id, read: () => Promise.resolve(submission) },
      await out.readWork(id),
    );
    if (work.failure !== undefined)
      throw new GraderError(`grading ${path} failed, so nothing was replaced. ${work.failure}`);
    await out.writeWork(id, work);
    return replacement;
  } finally {
    await grader.close();
  }
}
