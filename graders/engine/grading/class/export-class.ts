import { describeShard, type ClassRecord } from "../../gradebook/class-record.js";
import { fillInGradebook, type FilledGradebook, type FillRequest } from "../../gradebook/export/fill-in.js";
import { gradeOf, type Grade } from "../../gradebook/export/grade.js";
import { OutFolder } from "../../gradebook/out-folder.js";
import { Publisher } from "./publisher.js";

export interface ExportRequest extends FillRequest {
  includePending: boolean;
  /** False for an LMS that takes its own. */
  latePenalty: boolean;
}

async function exportFrom(
  out: OutFolder,
  record: ClassRecord,
  request: ExportRequest,
): Promise<FilledGradebook> {
  // Edits of the adjustments file are applied first, so that the pages agree with what is uploaded.
  const grades: Grade[] = [];
  const publisher = await Publisher.open(out, record);
  const { warnings } = await publisher.finish({
    redraw: false,
    visit: (standing) => grades.push(gradeOf(standing, request.includePending, request.latePenalty)),
  });
  if (record.shard) {
    warnings.push(
      `${out.root} holds only ${describeShard(record.shard)}. Merge the shards for the whole class.`,
    );
  }
  const filled = await fillInGradebook(grades, record, request);
  return { ...filled, warnings: [...warnings, ...filled.warnings] };
}

/** A copy of the LMS's own file with the class's grades in it. */
export function exportClass(
  root: string,
  request: ExportRequest,
  tell: (news: string) => void,
): Promise<FilledGradebook> {
  const out = new OutFolder(root);
  return out.revised((record) => exportFrom(out, record, request), tell);
}
