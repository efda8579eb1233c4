// Puts each student's summary in the gradebook's column of comments, without losing what staff wrote there.
import type { Sheet, SheetRow } from "../../lms/lms.js";
import { visibleText } from "../../model/safe-text.js";
import type { Grade } from "./grade.js";
import { label, type Warnings } from "./warnings.js";

// These two enclose a summary, so that the next export can tell it from staff's words and replace it.
const OPENING = "Automatic feedback.";
const CLOSING = "(Graded with Shipshape)";
const EARLIER_SUMMARY = /(?:<br ?\/?>|\s)*Automatic feedback\..*\(Graded with Shipshape\)/s;

/** A row that gets a grade. */
export interface GradedRow {
  row: SheetRow;
  /** Its new cells, to which the comment is added. */
  cells: Map<number, string>;
  summary: Grade["summary"];
}

export interface CommentEdits {
  written: number;
  droppedColumns: number[];
  droppedRows: SheetRow[];
}

function entity(character: string): string {
  return `&#${character.codePointAt(0)};`;
}

/** In ASCII, which fits a file of any encoding, and with no start that a spreadsheet would run as a formula. */
function portable(html: string): string {
  return html.replace(/^[=+\-@]|[^\n -~]/gu, entity);
}

function escaped(text: string): string {
  const names: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };
  return visibleText(text)
    .replace(/[&<>]/g, (character) => names[character] ?? character)
    .replaceAll("\n", "<br>");
}

/** The HTML of a cell: what staff wrote, and the summary below it. */
function commentOf(staffText: string, summary: readonly string[]): string {
  const ours = [OPENING, ...summary, CLOSING].map(escaped).join("<br>");
  const theirs = /<\w/.test(staffText) ? staffText : staffText.replaceAll("\n", "<br>");
  return portable(theirs === "" ? ours : `${theirs}<br><br>${ours}`);
}

/** `isWanted` is undefined where the user has not chosen. */
export function addComments(
  { comments, rows, droppedColumns }: Sheet,
  graded: readonly GradedRow[],
  isWanted: boolean | undefined,
  warnings: Warnings,
): CommentEdits {
  if (!comments) return { written: 0, droppedColumns, droppedRows: [] };
  const { column, format, isStripped } = comments;
  const cellOf = ({ row }: SheetRow): string => row.cells[column] ?? "";
  const staffTextOf = (row: SheetRow): string => cellOf(row).replace(EARLIER_SUMMARY, "").trim();
  const summarised = graded.filter(({ summary }) => summary !== undefined);
  const none = { written: 0, droppedColumns, droppedRows: [] };
  if (isWanted === false || summarised.length === 0) return none;

  const flattened = isStripped ? graded.filter(({ row }) => staffTextOf(row) !== "") : [];
  const warning = isWanted
    ? "Staff's comments keep their words, and lose their formatting and pictures"
    : "No summaries are written, since the upload would strip the formatting of staff's comments. --comments adds the summaries below them all the same";
  for (const { row } of flattened) warnings.add(warning, label(row.lmsId, row.name));
  if (flattened.length > 0 && !isWanted) return none;

  for (const { row, cells, summary } of graded) {
    if (!summary) {
      warnings.add("No summary is written, since the match is not certain", label(row.lmsId, row.name));
      continue;
    }
    cells.set(column, commentOf(staffTextOf(row), summary()));
    if (format) cells.set(format.column, format.value);
  }
  // The LMS stores the comment of a row even where it skips the grade.
  const isGraded = new Set(graded.map(({ row }) => row));
  return {
    written: summarised.length,
    droppedColumns: droppedColumns.filter((each) => each !== column),
    droppedRows: rows.filter((row) => !isGraded.has(row) && cellOf(row) !== ""),
  };
}
