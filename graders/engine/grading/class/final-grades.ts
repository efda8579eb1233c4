import { readFile } from "node:fs/promises";
import { describeShard, filesOf, type ClassRecord, type Entry } from "../../gradebook/class-record.js";
import { gradeOf, type Grade } from "../../gradebook/export/grade.js";
import { PATHS, type OutFolder } from "../../gradebook/out-folder.js";
import type { Files } from "../../model/files.js";
import type { Result } from "../../model/result.js";
import { Publisher } from "./publisher.js";

export interface GradeChoices {
  includePending: boolean;
  /** False for an LMS that takes its own. */
  latePenalty: boolean;
}

export interface FinalGrade {
  grade: Grade;
  result: Result;
  /** The graded files, kept only for the members of a group, whose common page is drawn anew. */
  files?: Files;
}

/** What goes back to an LMS, by any route. Needs the folder's lock. */
export async function finalGrades(
  out: OutFolder,
  record: ClassRecord,
  { includePending, latePenalty }: GradeChoices,
): Promise<{ students: FinalGrade[]; warnings: string[] }> {
  // Edits of the adjustments file are applied first, so that the pages agree with what is uploaded.
  const students: FinalGrade[] = [];
  const publisher = await Publisher.open(out, record);
  const { warnings } = await publisher.finish({
    redraw: false,
    visit: (standing) =>
      students.push({
        grade: gradeOf(standing, includePending, latePenalty),
        result: standing.result,
        files: standing.entry.group === undefined ? undefined : filesOf(standing.work),
      }),
  });
  if (record.shard) {
    warnings.push(
      `${out.root} holds only ${describeShard(record.shard)}. Merge the shards for the whole class.`,
    );
  }
  return { students, warnings };
}

/** The student's own page. It is current after `finalGrades`, for as long as the lock is held. */
export function readFeedbackPage(out: OutFolder, { id }: Entry): Promise<Buffer> {
  return readFile(out.pathOf(`${PATHS.feedback}/${id}.html`));
}
