import { readFile } from "node:fs/promises";
import type { GradebookFormat, SheetRow } from "../../lms/lms.js";
import { findLms } from "../../lms/table.js";
import { InputError } from "../../model/errors.js";
import { groupBy } from "../../model/group-by.js";
import { parseNumber } from "../../model/parse-number.js";
import { count, shorten } from "../../model/wording.js";
import { readCsv } from "../../system/read-csv.js";
import type { ClassRecord, Entry } from "../class-record.js";
import { matchRows, wasDownloadedUnder } from "../match-rows.js";
import { addComments, type GradedRow } from "./comments.js";
import { editCsv, type CellEdits } from "./edit-csv.js";
import { scaled, type Grade } from "./grade.js";
import { checkedAgainstRows } from "./check-status.js";
import { label, Warnings } from "./warnings.js";

export interface FillRequest {
  /** The id of an LMS that has a gradebook format. */
  to: string;
  gradebook: string;
  column?: string;
  /** Whether scores are scaled to the LMS's maximum, where that differs from the rubric's. */
  scale: boolean;
  includePending?: boolean;
  /** Whether summaries are written as comments. By default they are, unless that would harm a comment of staff's. */
  comments?: boolean;
}

export interface FilledGradebook {
  content: Buffer;
  /** The ending that the LMS expects of its name. */
  ending: string;
  summary: string;
  /** Why a score is not written, for each student whose row has kept it back. */
  heldBack: Map<Entry, string>;
  warnings: string[];
}

function gradebookOf(id: string): GradebookFormat & { title: string } {
  const lms = findLms(id);
  if (!lms?.gradebook) throw new InputError(`Grades cannot be exported to "${id}". Choose another --to.`);
  return { ...lms.gradebook, title: lms.title };
}

function nameOf({ lmsId, otherIds, name }: SheetRow): string {
  return label(lmsId || (otherIds[0] ?? ""), name);
}

/** The number for the row's cell. Undefined where the row gets no grade. */
function pointsFor(
  row: SheetRow,
  grade: Grade,
  request: FillRequest,
  warnings: Warnings,
): number | undefined {
  const lms = gradebookOf(request.to);
  const who = label(grade.entry.id, grade.entry.name);
  if (row.closed !== undefined || grade.withheld !== undefined || grade.score === null) {
    warnings.add(`No grade written. ${row.closed ?? grade.withheld}`, who);
    return undefined;
  }
  for (const caution of grade.cautions) warnings.add(caution, who);
  if (grade.isPenalised && lms.takesLatePenalty) {
    warnings.add(
      `These grades include late penalties. If ${lms.title} takes its own, export with --no-late-penalty, or it takes a second one.`,
    );
  }
  const most = row.maxScore || grade.maxScore;
  if (row.maxScore === undefined) warnings.add(`The file gives no maximum, so scores are out of ${most}.`);
  const isScaled = request.scale && grade.maxScore > 0;
  if (most !== grade.maxScore) {
    const done = isScaled
      ? "Scores are scaled to fit; --no-scale writes them as they are"
      : "Scores are not scaled";
    warnings.add(`The rubric is out of ${grade.maxScore}, and ${lms.title} out of ${most}. ${done}.`);
  }
  const points = isScaled ? scaled(grade.score, grade.maxScore, most) : grade.score;
  if (points === 0 && lms.zeroWarning) warnings.add(lms.zeroWarning, who);
  if (points > most && lms.aboveMaximumWarning) warnings.add(lms.aboveMaximumWarning, who);
  if (points <= most || !lms.capsGrades) return points;
  warnings.add(`${lms.title} skips a grade above the maximum, so the maximum is written`, who);
  return most;
}

/** The LMS's own file with the grades in it, and everything that its uploader should know. */
export async function fillInGradebook(
  grades: readonly Grade[],
  { assignment, format, policy }: Pick<ClassRecord, "assignment" | "format" | "policy">,
  request: FillRequest,
): Promise<FilledGradebook> {
  const { to, gradebook: file, column } = request;
  const lms = gradebookOf(to);
  const table = await readCsv(file, `${lms.title}'s gradebook`, lms.shape);
  const sheet = lms.readSheet(table, { file, column, assignment });
  const gradeOf = new Map<Entry, Grade>(grades.map((grade) => [grade.entry, grade]));
  const matches = matchRows(sheet.rows, [...gradeOf.keys()], { download: format, table: to });
  const download = findLms(format)?.download;
  if (matches.size === 0) {
    const advice =
      grades.map(({ entry }) => download?.whyUnlisted?.(entry.id)).find(Boolean) ??
      `Check that it is this class's, or grade with a --roster that ties their ids to ${lms.title}'s.${lms.matchingAdvice ? ` ${lms.matchingAdvice}.` : ""}`;
    throw new InputError(`No row of ${file} is one of the graded students. ${advice}`);
  }

  const warnings = new Warnings();
  const edits = new Map<number, CellEdits | null>();
  const graded: GradedRow[] = [];
  const heldBack = new Map<Entry, string>();
  const decimalMark = /,\d*$/.test(sheet.sampleNumber) ? "," : ".";
  const rowsByWork = groupBy(sheet.rows, (row) => matches.get(row)?.entry.work);
  for (const row of sheet.rows) {
    const match = matches.get(row);
    const grade = match && gradeOf.get(match.entry);
    if (!grade) warnings.add("No grade written. Not among the graded students", nameOf(row));
    const team = grade?.entry.work === undefined ? [] : (rowsByWork.get(grade.entry.work) ?? []);
    const statuses = team.flatMap(({ status }) => status ?? []);
    const checked = grade && checkedAgainstRows(grade, statuses, policy, request.includePending ?? false);
    const why = row.closed ?? checked?.withheld;
    if (checked && why !== undefined) heldBack.set(checked.entry, why);
    const points = checked && pointsFor(row, checked, request, warnings);
    if (points !== undefined) {
      if (match?.doubt) warnings.add(match.doubt, label(match.entry.id, row.name));
      const [before = "", after] = [
        row.row.cells[sheet.gradeColumn],
        String(points).replace(".", decimalMark),
      ];
      if (!/^-?$/.test(before) && !lms.ungraded?.test(before) && parseNumber(before) !== points) {
        const change = `${nameOf(row)} from ${shorten(before, 20)} to ${after}`;
        warnings.addInFull(`The upload replaces a grade that is in ${lms.title} already`, change);
      }
      const cells = new Map([[sheet.gradeColumn, after]]);
      edits.set(row.row.line, cells);
      // A summary that may be another student's is never shown. The download's own id leaves no doubt.
      const isSure = !match?.doubt || wasDownloadedUnder(row, match.entry, to);
      graded.push({ row, cells, summary: isSure ? grade?.summary : undefined });
    } else if (lms.dropsUngradedRows && (row.closed === undefined || !lms.keepsClosedRows))
      edits.set(row.row.line, null);
  }
  const placed = new Set([...matches.values()].map(({ entry }) => entry));
  for (const { entry } of grades.filter(({ entry }) => !placed.has(entry))) {
    const noRow = [`No row in ${lms.title}'s file`, lms.matchingAdvice].filter(Boolean).join(". ");
    const why = download?.whyUnlisted?.(entry.id)?.replace(/\.$/, "") ?? noRow;
    warnings.add(`No grade written. ${why}`, label(entry.id, entry.name));
  }

  const dropped = edits.size - graded.length;
  if (dropped > 0) {
    warnings.add(
      `${count(dropped, "row")} with no grade left out, since ${lms.title} may take a blank for a change.`,
    );
  }
  for (const warning of sheet.warnings ?? []) warnings.add(warning);
  if (lms.endings && lms.endings[table.delimiter] === undefined) {
    warnings.add(
      `${file} has "${table.delimiter}" between its cells, which ${lms.title} does not read. Use the file as it was downloaded, not one that a spreadsheet saved.`,
    );
  }
  const comments = addComments(sheet, graded, request.comments, warnings);
  for (const { row } of comments.droppedRows) edits.set(row.line, null);
  const summaries =
    comments.written > 0 ? `, and ${count(comments.written, "summary", "summaries")} as feedback` : "";
  return {
    content: editCsv(await readFile(file), table, { rows: edits, droppedColumns: comments.droppedColumns }),
    ending: lms.endings?.[table.delimiter] ?? "csv",
    summary: `${count(graded.length, "grade")} in the column "${table.header.cells[sheet.gradeColumn]}"${summaries}`,
    heldBack,
    warnings: warnings.lines(),
  };
}
