import type { StoredWork } from "../../gradebook/class-record.js";
import type { OutFolder } from "../../gradebook/out-folder.js";
import type { HandIn } from "../../model/class-intake.js";
import type { Submission } from "../../model/submission.js";
import { fingerprint } from "../../system/fingerprint.js";

/** A hand-in, or files that staff have put in its place. */
export type Gradable = Pick<HandIn, "id" | "read">;

/** What a first look at one hand-in found. */
export interface Planned {
  /** Its stored result still stands, so nothing needs to run. */
  isCurrent: boolean;
  /** Why it cannot be graded. */
  held?: string;
  files: string[];
  notes: string[];
}

export function workKey(submission: Submission, conditions: string): string {
  return fingerprint([conditions, submission]);
}

export function isCurrent(stored: StoredWork | undefined, key: string): boolean {
  return stored?.key === key && stored.failure === undefined;
}

/** Reads every hand-in once, keeping none of its code, to learn how much there is to grade. */
export async function planRun(
  { conditions, handIns }: { conditions: string; handIns: ReadonlyMap<string, Gradable> },
  out?: OutFolder,
): Promise<Map<string, Planned>> {
  const plan = new Map<string, Planned>();
  for (const [id, handIn] of handIns) {
    // An error here comes again when the hand-in is graded, and then costs only that student.
    const submission = await handIn.read().catch(() => undefined);
    plan.set(id, {
      isCurrent:
        submission !== undefined && isCurrent(await out?.readWork(id), workKey(submission, conditions)),
      held: submission?.kind === "held" ? submission.reason : undefined,
      files: submission?.kind === "ready" ? Object.keys(submission.files) : [],
      notes: submission?.notes ?? [],
    });
  }
  return plan;
}
