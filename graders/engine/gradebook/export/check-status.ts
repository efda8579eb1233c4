// The file that is filled in is often newer than the class's results, and may be the first to tell of a draft or an extension.
import type { StatusCells } from "../../lms/lms.js";
import { latenessOf } from "../lateness.js";
import { readStatus, sharedStatus } from "../lms-status.js";
import { inPolicyZone, type Policy } from "../policy.js";
import { hasOffset, latest, readableTime } from "../times.js";
import type { Grade } from "./grade.js";

/** Why the grade may be wrong. `rows` are those of everyone who shares the work. */
function doubtAbout(
  { entry, maxScore, isPenalised, daysLate = 0 }: Grade,
  rows: readonly StatusCells[],
  policy: Policy | undefined,
): string | undefined {
  const status = sharedStatus(rows.map(readStatus));
  if (status?.isDraft && !entry.lms?.isDraft) return "has the work as a draft that was not submitted";
  if (!isPenalised || policy?.ignoreLmsDeadlines) return undefined;
  if (status?.hasUnreadDue && !entry.lms?.hasUnreadDue) return "seems to give another deadline";
  const due = inPolicyZone(status?.due, policy);
  const isLessLate = due && latenessOf({ due, submitted: entry.submitted, maxScore }, policy).days < daysLate;
  return isLessLate ? "gives a later deadline, which lowers the late penalty" : undefined;
}

/** The grade, held or with a warning where the LMS's rows tell something that `batch` did not know. */
export function checkedAgainstRows(
  grade: Grade,
  rows: readonly StatusCells[],
  policy: Policy | undefined,
  includePending: boolean,
): Grade {
  const { submitted } = grade.entry;
  const isChanged =
    submitted !== undefined &&
    !hasOffset(submitted) &&
    latest([...rows.map((row) => readableTime(row.submitted)), submitted]) !== submitted;
  const cautions = isChanged
    ? [
        ...grade.cautions,
        "The LMS's file has a later hand-in time than the graded work. Download the work again",
      ]
    : grade.cautions;
  const doubt = doubtAbout(grade, rows, policy);
  if (doubt === undefined) return { ...grade, cautions };
  const why = `The LMS's file ${doubt}. Run batch again with that file as --times`;
  return includePending
    ? { ...grade, cautions: [...cautions, `The score so far is written. ${why}`] }
    : { ...grade, withheld: grade.withheld ?? why };
}
