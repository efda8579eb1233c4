// Each comment that `push` writes ends in a receipt, so Canvas itself records what was posted, for any machine to read.
import type { CanvasSubmission } from "./replies.js";

const LATE_NOTE = ", any late penalty included";
const RECEIPT =
  /\(Shipshape posted (\d+(?:\.\d+)?)(, any late penalty included)?; reference ([\da-f]{12})\)/g;

export interface Receipt {
  points: number;
  /** Whether Canvas's late status was cleared, so that it takes no second penalty. */
  clearsLateness: boolean;
  /** Stands for the page and the attempt. */
  reference: string;
}

export interface PostedComment extends Receipt {
  id: string;
  hasPage: boolean;
}

export function receiptText({ points, clearsLateness, reference }: Receipt): string {
  return `(Shipshape posted ${points}${clearsLateness ? LATE_NOTE : ""}; reference ${reference})`;
}

/** Oldest first. A student can copy a receipt into a comment, so those of the `students` do not count. */
export function postedComments(row: CanvasSubmission, students: ReadonlySet<string>): PostedComment[] {
  return (row.submission_comments ?? [])
    .filter(({ author_id }) => !students.has(author_id ?? ""))
    .sort((a, b) => Number(BigInt(a.id) - BigInt(b.id)))
    .flatMap(({ id, comment, attachments }) => {
      const [, points, note, reference] = [...(comment ?? "").matchAll(RECEIPT)].at(-1) ?? [];
      if (reference === undefined) return [];
      const hasPage = (attachments ?? []).length > 0;
      return { id, hasPage, points: Number(points), clearsLateness: note !== undefined, reference };
    });
}
