import path from "node:path";
import { chooseAssignments, loadCourse, type Course } from "../course/course.js";
import { loadMaterial } from "../course/material.js";
import type { Proof } from "../criteria/kind.js";
import { auditAssignment } from "../grading/audit/audit.js";
import { Grader } from "../grading/grader.js";
import { StageFolder } from "../grading/stage-folder.js";
import { verifyAssignment } from "../grading/verify.js";
import { defaultJobs } from "../grading/worker-pool.js";
import type { Assignment } from "../model/rubric.js";
import { terminalText } from "../model/safe-text.js";
import { listOf } from "../model/wording.js";
import { forOwnCode, type SandboxChoice } from "../runner/runner.js";
import { withProgress } from "./progress-bar.js";

export interface VerifyOptions {
  course?: string;
  assignment?: string;
  audit?: boolean;
  sandbox: SandboxChoice;
}

const MOST_JOBS = 8;

function print(text: string): void {
  console.log(terminalText(text));
}

function describeProof({ claim, problems, warnings = [] }: Proof): string {
  const lines = [...problems, ...warnings].map(
    (problem) => `        - ${problem.replaceAll("\n", "\n          ")}`,
  );
  const verdict = problems.length > 0 ? "FAIL" : warnings.length > 0 ? "look" : "ok  ";
  return [`  ${verdict}  ${claim}`, ...lines].join("\n");
}

async function isSound(
  course: Course,
  assignment: Assignment,
  { audit, sandbox }: VerifyOptions,
): Promise<boolean> {
  const material = await loadMaterial(course, assignment);
  const jobs = Math.min(defaultJobs(assignment.limits), MOST_JOBS);
  const store = new StageFolder(path.join(material.cacheFolder, "stages", assignment.id));
  const grader = new Grader(material, { jobs, sandbox: forOwnCode(sandbox), trusted: true, store });
  try {
    const proofs = await withProgress(`Samples of ${assignment.id}`, (onProgress) =>
      verifyAssignment(course, material, grader, onProgress),
    );
    print([assignment.id, ...proofs.map(describeProof), ""].join("\n"));
    const holds = proofs.every(({ problems }) => problems.length === 0);
    const canRun = await grader.prepare().then(Boolean, () => false);
    if (canRun) await store.removeUnused();
    if (!audit || !canRun) return holds;
    const { findings, text } = await withProgress(`Audit of ${assignment.id}`, (onProgress) =>
      auditAssignment(course, material, grader, onProgress),
    );
    print(`${text.trimEnd()}\n`);
    return holds && findings.length === 0;
  } finally {
    await grader.close();
  }
}

/** Prints the result of each check, and returns whether all of them passed. */
export async function runVerify(options: VerifyOptions): Promise<boolean> {
  const course = await loadCourse(options.course);
  const assignments = chooseAssignments(course, options.assignment);
  const unsound: string[] = [];
  for (const assignment of assignments)
    if (!(await isSound(course, assignment, options))) unsound.push(assignment.id);
  print(
    unsound.length === 0
      ? `Verified: ${listOf(assignments.map(({ id }) => id))}.`
      : `Not ready to release: ${listOf(unsound)}.`,
  );
  return unsound.length === 0;
}
