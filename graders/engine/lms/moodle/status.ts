// Reads extensions, overrides and drafts from Moodle's grading worksheet, in the teacher's language.
import type { CsvRow, CsvTable } from "../../system/read-csv.js";
import type { StatusCells } from "../lms.js";
import type { WorksheetColumns } from "./worksheet.js";

// prettier-ignore
const SUBMITTED = [
  "Submitted for grading", "Zur Bewertung abgegeben", "Enviado para calificar", "Remis pour évaluation",
  "Opdracht ingestuurd om te beoordelen", "評定のため提出", "已經繳交等待評分", "مسلمة للتقييم",
];
/** Moodle's translations all follow "Draft (not submitted)", and no other state has brackets. */
const DRAFT = /^draft|[(（].+[)）]$/i;
const YEAR = /\p{Nd}{4}/u;
const EXTENSION = /^extension|\p{Nd}{4}/iu;
const LABEL = /^\D*?[:：]\s*/;

/** A status looks like "Submitted for grading - Graded - Extension granted until: <date> - -". */
function partsOf(status: string): string[] {
  return status.split(/\s+\p{Pd}(?=\s|$)/u).map((part) => part.trim());
}

/** Undefined if staff have taken out every column that could tell. */
export function statusReader(
  { header, rows }: CsvTable,
  columns: WorksheetColumns,
): ((row: CsvRow) => StatusCells) | undefined {
  // The status and an override's dates come before the grade, under headings that may be unknown.
  const known = Object.values(columns);
  const unknown = [...header.cells.keys()].filter(
    (column) => column < (columns.grade ?? columns.submitted ?? 0) && !known.includes(column),
  );
  if ((columns.status ?? columns.due ?? unknown[0]) === undefined) return undefined;
  const isStatus = (cell: string): boolean => SUBMITTED.includes(partsOf(cell)[0] ?? "") || / -$/.test(cell);
  const status =
    columns.status ?? unknown.find((column) => rows.some(({ cells }) => isStatus(cells[column] ?? "")));
  return ({ cells }) => {
    const cell = (column: number = -1): string | undefined => cells[column]?.replace(/^-$/, "") || undefined;
    const [state = "", ...remarks] = partsOf(cell(status) ?? "");
    const extension =
      remarks.find((remark) => EXTENSION.test(remark)) ?? (EXTENSION.test(state) ? state : undefined);
    // An override has three dates, and only the heading tells which is the deadline.
    const dates = columns.due === undefined ? unknown.map((column) => cells[column] ?? "") : [];
    const due = extension?.replace(LABEL, "") ?? cell(columns.due);
    return {
      due,
      hasUnreadDue:
        due === undefined && dates.some((text) => YEAR.test(text) && /\p{Nd}[:.h]\p{Nd}/u.test(text)),
      isDraft: DRAFT.test(state),
      unclearState: DRAFT.test(state) || SUBMITTED.includes(state) ? undefined : state,
      submitted: cell(columns.submitted),
    };
  };
}
