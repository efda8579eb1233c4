import { readClassTable, type ClassTable } from "../lms/class-table.js";
import type { StatusCells } from "../lms/lms.js";
import { InputError } from "../model/errors.js";
import { count } from "../model/wording.js";
import { findColumn, type CsvRow } from "../system/read-csv.js";
import type { Entry } from "./class-record.js";
import { Directory } from "./directory.js";
import { matchRows } from "./match-rows.js";
import { normaliseTime } from "./times.js";

const ID_HEADINGS = [
  ...["student id", "id", "identifier", "user id", "username", "login", "sis login id", "sis user id", "sid"],
  ...["student", "user", "email", "email address", "id number", "org defined id"],
];
const NAME_HEADINGS = ["name", "full name"];
const STUDENT_HEADINGS = [...ID_HEADINGS, ...NAME_HEADINGS, "group"];
const TIME_HEADINGS = [
  ...["submitted", "submitted at", "submission time", "submission date", "last modified (submission)"],
  ...["date submitted", "handed in", "hand-in time", "time", "timestamp", "datetime", "date"],
];

export interface HandInTimes {
  /** By student id. ISO 8601, with an offset where the file gives one. With no roster, a group has one for each member. */
  times: Map<string, string[]>;
  table: ClassTable;
  warnings: string[];
}

/** A row's time, which may be split over a date and a time column. */
function timeIn(cells: readonly string[], header: readonly string[]): string {
  const cellUnder = (headings: string[]): string => cells[findColumn(header, headings) ?? -1] ?? "";
  const time = cellUnder(TIME_HEADINGS);
  return /^\d\d?:/.test(time) ? `${cellUnder(["date"])} ${time}`.trim() : time;
}

function cellsUnder({ cells }: CsvRow, header: CsvRow, headings: readonly string[]): string[] {
  return headings.flatMap((heading) => cells[findColumn(header.cells, [heading]) ?? -1] ?? []);
}

/** An LMS's rows are matched as in an export. In a file that staff typed, any column may name a student or a group. */
function rowReader(
  { header, rows, lms }: ClassTable,
  entries: readonly Entry[],
  format: string,
): (row: CsvRow, where: string) => Entry[] {
  if (lms) {
    const identities = rows.map((row) => {
      const [lmsId = ""] = lms.download?.ownIds === "exported" ? cellsUnder(row, header, ID_HEADINGS) : [];
      const otherIds = cellsUnder(row, header, ID_HEADINGS).filter((id) => id !== lmsId);
      const [[name = ""], [group]] = [
        cellsUnder(row, header, [...NAME_HEADINGS, "student"]),
        cellsUnder(row, header, ["group"]),
      ];
      return { row, lmsId, otherIds, name, group };
    });
    const matches = matchRows(identities, entries, { download: format, table: lms.id });
    const byRow = new Map([...matches].map(([{ row }, { entry }]) => [row, [entry]]));
    return (row) => byRow.get(row) ?? [];
  }
  const directory = new Directory(entries);
  return (row, where) => {
    for (const word of cellsUnder(row, header, STUDENT_HEADINGS)) {
      const found = directory.find(word, where);
      if (found.length > 0) return found;
    }
    return [];
  };
}

/** What an LMS's table says of each student's work, by id. With no roster, a group has a row for each member. */
export function statusesIn(
  table: ClassTable,
  entries: readonly Entry[],
  format: string,
): Map<string, StatusCells[]> {
  const statuses = new Map<string, StatusCells[]>();
  if (!table.statusIn) return statuses;
  const entriesIn = rowReader(table, entries, format);
  for (const row of table.rows) {
    for (const { id } of entriesIn(row, ""))
      statuses.set(id, [...(statuses.get(id) ?? []), table.statusIn(row)]);
  }
  return statuses;
}

/** Reads `--times`: a column of students and one of times. `format` is that of the download. */
export async function readHandInTimes(
  file: string,
  entries: readonly Entry[],
  format: string,
): Promise<HandInTimes> {
  const table = await readClassTable(file, "the hand-in times", {
    isHeader: (cells) =>
      [STUDENT_HEADINGS, TIME_HEADINGS].every((each) => findColumn(cells, each) !== undefined),
    needs: '"student" and "submitted"',
  });
  const { header, rows, notes = [] } = table;
  const entriesIn = rowReader(table, entries, format);
  const times = new Map<string, string[]>();
  const unmatched: CsvRow[] = [];
  for (const row of rows) {
    const where = `${file}, line ${row.line}`;
    const text = timeIn(row.cells, header.cells);
    if (/^(-?|n\/?a)$/i.test(text)) continue;
    const time = normaliseTime(text, where);
    const found = entriesIn(row, where);
    if (found.length === 0) unmatched.push(row);
    const isGroupsRow = table.lms !== undefined && Boolean(cellsUnder(row, header, ["group"])[0]);
    for (const { id } of found) {
      const earlier = times.get(id) ?? [];
      if (!isGroupsRow && earlier.some((other) => other !== time)) {
        throw new InputError(`${where}: ${id} has another time further up. Keep that of the graded attempt.`);
      }
      times.set(id, [...earlier, time]);
    }
  }
  const warningAbout = (row: CsvRow): string => {
    const [word = "", ...others] = cellsUnder(row, header, STUDENT_HEADINGS);
    const why = table.lms
      ? `no work is that of ${[word, ...others].filter(Boolean).join(", ")}.`
      : new Directory(entries).unknown(word);
    return `The times file has ${count(unmatched.length, "row")} for nobody, starting with line ${row.line}: ${why}`;
  };
  return { times, table, warnings: [...notes, ...unmatched.slice(0, 1).map(warningAbout)] };
}
