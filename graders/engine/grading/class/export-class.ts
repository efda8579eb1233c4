import type { ClassRecord } from "../../gradebook/class-record.js";
import { fillInGradebook, type FilledGradebook, type FillRequest } from "../../gradebook/export/fill-in.js";
import { OutFolder } from "../../gradebook/out-folder.js";
import { findLms } from "../../lms/table.js";
import { studentView } from "../../model/student-view.js";
import { shortSummary } from "../../reports/feedback/short-summary.js";
import { feedbackZip, type FeedbackZip } from "./feedback-zip.js";
import { finalGrades, type GradeChoices } from "./final-grades.js";

export interface ExportRequest extends Omit<FillRequest, "gradebook" | "includePending">, GradeChoices {
  gradebook?: string;
  /** Whether to make the zip of feedback pages. */
  zip?: boolean;
}

export interface ExportedClass {
  gradebook?: FilledGradebook;
  zip?: FeedbackZip;
  warnings: string[];
}

async function exportFrom(
  out: OutFolder,
  record: ClassRecord,
  request: ExportRequest,
): Promise<ExportedClass> {
  const { students, warnings } = await finalGrades(out, record, request);
  const hasPage = findLms(request.to)?.feedbackZip !== undefined;
  const grades = students.map(({ grade, result }) => ({
    ...grade,
    summary: () => shortSummary(studentView(result), hasPage),
  }));
  const gradebook =
    request.gradebook === undefined
      ? undefined
      : await fillInGradebook(grades, record, { ...request, gradebook: request.gradebook });
  // The LMS's file may show that a grade is not final, and its page then waits too.
  const checked = students.map(({ grade, ...rest }) => ({
    ...rest,
    grade: { ...grade, withheld: grade.withheld ?? gradebook?.heldBack.get(grade.entry) },
  }));
  const zip = request.zip ? await feedbackZip(out, record, checked, request.to) : undefined;
  return {
    gradebook,
    zip,
    warnings: [...warnings, ...(gradebook?.warnings ?? []), ...(zip?.warnings ?? [])],
  };
}

/** A copy of the LMS's own file with the class's grades in it, the zip of feedback pages, or both. */
export function exportClass(
  root: string,
  request: ExportRequest,
  tell: (news: string) => void,
): Promise<ExportedClass> {
  const out = new OutFolder(root);
  return out.revised((record) => exportFrom(out, record, request), tell);
}
