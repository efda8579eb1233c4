import type { HandIn } from "../model/class-intake.js";
import { groupBy } from "../model/group-by.js";
import type { PublicMaterial } from "../model/material.js";
import type { Submission } from "../model/submission.js";
import type { OpenUpload } from "./downloads/format.js";
import type { TreeNode } from "./files/tree.js";
import { readHandedIn } from "./submission.js";

type Uploads = [OpenUpload, ...OpenUpload[]];

/** A time with no zone is put in order as if it were UTC, whatever this machine's zone is. */
export function instantOf(time: string | undefined): number {
  return time === undefined ? 0 : Date.parse(/(Z|[+-]\d\d:\d\d)$/.test(time) ? time : `${time}Z`);
}

/** Oldest first. */
function attemptsOf(uploads: Uploads): Uploads[] {
  const attempts = groupBy(uploads, ({ submitted }) => submitted).values();
  return [...attempts].sort(([a], [b]) => instantOf(a.submitted) - instantOf(b.submitted));
}

async function filesOf(attempt: Uploads): Promise<TreeNode[]> {
  return (await Promise.all(attempt.map(async ({ contents }) => (await contents?.()) ?? []))).flat();
}

/** Of one student's uploads, the latest attempt that has files is graded, with no files from other attempts. */
export function handInOf(uploads: Uploads, material: PublicMaterial): HandIn {
  const attempts = attemptsOf(uploads);
  const chosen =
    attempts.findLast((attempt) => attempt.some(({ contents }) => contents)) ?? attempts.at(-1) ?? uploads;
  const [{ id, name, otherIds = [], partners = [], submitted, markedLate }] = chosen;
  const attempt =
    attempts.length > 1 ? { chosen: attempts.indexOf(chosen) + 1, of: attempts.length } : undefined;
  const when = submitted === undefined ? "" : ` (${submitted.slice(0, 16).replace("T", " ")})`;
  const notes = attempt
    ? [`Attempt ${attempt.chosen} of ${attempt.of}${when} was taken, as the latest with files.`]
    : [];
  const read = async (): Promise<Submission> => {
    const submission = await readHandedIn(() => filesOf(chosen), material);
    return { ...submission, notes: [...notes, ...submission.notes] };
  };
  const sources = uploads.map(({ entry }) => entry.name);
  return { id, name, otherIds, partners, submitted, markedLate, attempt, sources, read };
}
