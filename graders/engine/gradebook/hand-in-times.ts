import { plainTable } from "../lms/table.js";
import { InputError } from "../model/errors.js";
import { count } from "../model/wording.js";
import { findColumn, readCsv, type CsvRow } from "../system/read-csv.js";
import type { Entry } from "./class-record.js";
import type { Directory } from "./directory.js";
import { normaliseTime } from "./times.js";

const STUDENT_HEADINGS = [
  ...["student id", "id", "identifier", "user id", "username", "login", "sis login id", "sis user id", "sid"],
  ...["student", "user", "email", "email address", "name", "full name", "group"],
];
const TIME_HEADINGS = [
  ...["submitted", "submitted at", "submission time", "submission date", "last modified (submission)"],
  ...["date submitted", "handed in", "hand-in time", "time", "timestamp", "datetime", "date"],
];

export interface HandInTimes {
  /** By student id. ISO 8601, with an offset where the file gives one. */
  times: Map<string, string>;
  warnings: string[];
}

/** A row's time, which may be split over a date and a time column. */
function timeIn(cells: readonly string[], header: readonly string[]): string {
  const cellUnder = (headings: string[]): string => cells[findColumn(header, headings) ?? -1] ?? "";
  const time = cellUnder(TIME_HEADINGS);
  return /^\d\d?:/.test(time) ? `${cellUnder(["date"])} ${time}`.trim() : time;
}

/** Reads `--times`: a column of students and one of times. An LMS's export may be such a file. */
export async function readHandInTimes(file: string, directory: Directory): Promise<HandInTimes> {
  const table = await readCsv(file, "the hand-in times", {
    isHeader: (cells) =>
      [STUDENT_HEADINGS, TIME_HEADINGS].every((each) => findColumn(cells, each) !== undefined),
    needs: '"student" and "submitted"',
  });
  const { header, rows } = plainTable(table);
  const columns = STUDENT_HEADINGS.flatMap((heading) => findColumn(header.cells, [heading]) ?? []);
  const entriesIn = (cells: string[], where: string): Entry[] => {
    for (const column of columns) {
      const found = directory.find(cells[column] ?? "", where);
      if (found.length > 0) return found;
    }
    return [];
  };

  const times = new Map<string, string>();
  const unmatched: CsvRow[] = [];
  for (const row of rows) {
    const { line, cells } = row;
    const where = `${file}, line ${line}`;
    const text = timeIn(cells, header.cells);
    if (/^(-?|n\/?a)$/i.test(text)) continue;
    const time = normaliseTime(text, where);
    const entries = entriesIn(cells, where);
    if (entries.length === 0) unmatched.push(row);
    for (const { id } of entries) {
      if ((times.get(id) ?? time) !== time) {
        throw new InputError(`${where}: ${id} has another time further up. Keep that of the graded attempt.`);
      }
      times.set(id, time);
    }
  }
  const warningAbout = ({ line, cells }: CsvRow): string =>
    `The times file has ${count(unmatched.length, "row")} for nobody, starting with line ${line}: ${directory.unknown(cells[columns[0] ?? 0] ?? "")}`;
  return { times, warnings: unmatched.slice(0, 1).map(warningAbout) };
}
