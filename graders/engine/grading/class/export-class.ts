import { describeShard, type ClassRecord } from "../../gradebook/class-record.js";
import { fillInGradebook, type FilledGradebook, type FillRequest } from "../../gradebook/lms/fill-in.js";
import { gradeOf, type Grade } from "../../gradebook/lms/grade.js";
import { guardWriting, OutFolder } from "../../gradebook/out-folder.js";
import { writeAtomically } from "../../system/atomic-write.js";
import { Publisher } from "./publisher.js";

export interface ExportRequest extends FillRequest {
  includePending: boolean;
  output?: string;
}

export interface ExportOutcome extends FilledGradebook {
  file: string;
}

async function exportFrom(
  out: OutFolder,
  record: ClassRecord,
  request: ExportRequest,
): Promise<ExportOutcome> {
  const file = request.output ?? out.pathOf(`${request.to}-upload.csv`);
  // Edits of the adjustments file are applied first, so that the pages agree with what is uploaded.
  const grades: Grade[] = [];
  const publisher = await Publisher.open(out, record);
  const { warnings } = await publisher.finish({
    redraw: false,
    visit: (standing) => grades.push(gradeOf(standing, request.includePending)),
  });
  if (record.shard)
    warnings.push(
      `${out.root} holds only ${describeShard(record.shard)}. Merge the shards for the whole class.`,
    );
  const filled = await fillInGradebook(grades, record, request);
  await guardWriting(file, writeAtomically(file, filled.content));
  return { ...filled, file, warnings: [...warnings, ...filled.warnings] };
}

/** Writes a copy of the LMS's own file with the class's grades in it. */
export function exportClass(
  root: string,
  request: ExportRequest,
  tell: (news: string) => void,
): Promise<ExportOutcome> {
  const out = new OutFolder(root);
  return out.revised((record) => exportFrom(out, record, request), tell);
}
