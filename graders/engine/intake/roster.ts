import { readClassTable, type ClassTable } from "../lms/class-table.js";
import type { RosterMember } from "../model/class-intake.js";
import { InputError } from "../model/errors.js";
import { findColumn, type CsvRow } from "../system/read-csv.js";
import { byId, withSafeIds } from "./safe-ids.js";

// prettier-ignore
const HEADINGS = {
  /** The first that a roster has gives the id. */
  ids: [
    "id", "student id", "identifier", "user id", "student number", "student no", "id number", "sid", "sis user id",
    "sis id", "org defined id", "username", "user", "login", "login id", "sis login id", "net id", "github",
    "github username", "github login", "integration id", "email", "email address", "student email", "mail",
  ],
  name: ["name", "full name", "student name", "sortable name"],
  firstName: ["first name", "given name", "forename", "first"],
  lastName: ["last name", "family name", "surname", "last"],
  group: ["group", "group name", "group id", "team", "team name", "team id"],
};
/** Beside a column of ids this heading stands for names, and otherwise for ids. */
const STUDENT = "student";
const NO_VALUE = /^([^\p{L}\p{N}]*|#?n\/a|none|null)$/iu;
const ROUNDED_BY_EXCEL = /^\d[.,]\d+E\+\d+$/i;

interface Columns {
  ids: number[];
  /** A whole name, or the first and the last. */
  names: number[];
  group?: number;
}

function findColumns(header: string[]): Columns {
  const find = (...lists: string[][]): number[] =>
    lists.flatMap((headings) => findColumn(header, headings) ?? []);
  const parts = find(HEADINGS.firstName, HEADINGS.lastName);
  const [whole] = find(HEADINGS.name);
  const ids = find(...HEADINGS.ids.map((heading) => [heading]));
  const student = find([STUDENT]);
  // "Name" beside "Surname" is a first name.
  const names = whole === undefined || parts.length === 2 ? parts : [whole, ...find(HEADINGS.lastName)];
  const isStudentAName = names.length === 0 && ids.length > 0;
  return {
    ids: isStudentAName ? ids : [...student, ...ids],
    names: isStudentAName ? student : names,
    group: findColumn(header, HEADINGS.group),
  };
}

function memberIn({ cells, line }: CsvRow, columns: Columns, file: string): RosterMember | undefined {
  const valuesIn = (list: (number | undefined)[]): string[] =>
    list.map((column) => cells[column ?? -1] ?? "").filter((cell) => !NO_VALUE.test(cell));
  const name = columns.names
    .map((column) => cells[column])
    .join(" ")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
  const [id, ...otherIds] = new Set(valuesIn(columns.ids));
  if (id === undefined && name === "") return undefined;
  if (id === undefined)
    throw new InputError(`${file}, line ${line}: "${name}" has no id. Give one, or take the row out.`);
  if (ROUNDED_BY_EXCEL.test(id)) {
    throw new InputError(
      `${file}, line ${line}: a spreadsheet has rounded the id ${id}. Format the column as text, and enter the ids again.`,
    );
  }
  return { id, name: name || undefined, otherIds, group: valuesIn([columns.group])[0] };
}

/** Reads a CSV file with one row for each student. An LMS's gradebook can be used unchanged. */
export async function readRoster(
  file: string,
): Promise<{ members: RosterMember[]; notes: string[]; table: ClassTable }> {
  const table = await readClassTable(file, "the roster", {
    isHeader: (cells) => findColumns(cells).ids.length > 0,
    needs: 'a column "id" (or "username" or "email"), and may have "name" and "group"',
  });
  const { header, rows, notes = [] } = table;
  const columns = findColumns(header.cells);
  const members = new Map<string, { member: RosterMember; line: number }>();
  for (const row of rows) {
    const member = memberIn(row, columns, file);
    if (!member) continue;
    // An export may list a student once for each section.
    const earlier = members.get(member.id);
    if (!earlier) members.set(member.id, { member, line: row.line });
    else if (earlier.member.name !== member.name || earlier.member.group !== member.group) {
      throw new InputError(
        `${file}, lines ${earlier.line} and ${row.line}: the id ${member.id} appears twice, with different names or groups. Keep one row.`,
      );
    }
  }
  if (members.size === 0) throw new InputError(`${file} lists nobody. Add a row for each student.`);
  return { members: withSafeIds([...members.values()].map(({ member }) => member).sort(byId)), notes, table };
}
