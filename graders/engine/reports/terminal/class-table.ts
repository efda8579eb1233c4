import type { StudentSummary } from "../../model/overview.js";
import { count } from "../../model/wording.js";
import { classFigures, figuresText } from "../class/figures.js";
import { formatPoints } from "../feedback/points.js";
import { STATUS_WORDS } from "../feedback/summary.js";
import { joinLines, Layout, padEnd, paragraphs, PLAIN, widest, type TerminalStyle } from "./layout.js";

const MOST_ROWS = 60;
const WIDEST_NAME = 24;

function remarkOn({ concerns: [concern], lateness }: StudentSummary): string {
  if (concern) return concern.detail ?? concern.heading;
  return lateness?.status === "late" ? `${count(lateness.days, "day")} late` : "";
}

function tableLines(students: readonly StudentSummary[], layout: Layout): string[] {
  const column = (
    title: string,
    cellOf: (student: StudentSummary) => string,
    alignRight = false,
  ): string[] => {
    const cells = [title, ...students.map(cellOf)];
    const width = widest(cells);
    return cells.map((cell) => `${alignRight ? cell.padStart(width) : padEnd(cell, width)}  `);
  };
  const hasNames = students.some(({ name, student }) => name && name !== student);
  const columns = [
    column("Student", ({ student }) => layout.cell(student)),
    ...(hasNames ? [column("Name", ({ name = "" }) => layout.cell(name, WIDEST_NAME))] : []),
    column("Score", ({ score, maxScore }) => (score === null ? "-" : formatPoints(score, maxScore)), true),
    column("Status", ({ status }) => STATUS_WORDS[status]),
  ];
  const rowAt = (row: number): string => columns.map((cells) => cells[row]).join("");
  const room = Math.max(WIDEST_NAME, layout.width - widest([rowAt(0)]));
  return [
    layout.colours.bold(rowAt(0).trimEnd()),
    ...students.map((student, index) => {
      const line = (rowAt(index + 1) + layout.cell(remarkOn(student), room)).trimEnd();
      return student.concerns.length > 0 ? layout.colours.yellow(line) : line;
    }),
  ];
}

/** A row for each student and a line of totals. Of a large class, only those who need a look are listed. */
export function classTable(students: readonly StudentSummary[], style: TerminalStyle = PLAIN): string {
  const layout = new Layout(style);
  const listed =
    students.length > MOST_ROWS
      ? students.filter(({ concerns }) => concerns.length > 0).slice(0, MOST_ROWS)
      : students;
  const left = students.length - listed.length;
  const lines = paragraphs([
    [
      ...(listed.length > 0 ? tableLines(listed, layout) : []),
      ...(left > 0 && listed.length > 0 ? [`… and ${left} more, in the overview`] : []),
    ],
    layout.prose(figuresText(classFigures(students))),
  ]);
  return `${joinLines(lines)}\n`;
}
