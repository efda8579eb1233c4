import { InputError } from "../model/errors.js";
import { parseNumber } from "../model/parse-number.js";
import { didYouMean } from "../model/wording.js";
import { findColumn, type CsvTable } from "../system/read-csv.js";
import type { Lms, Sheet, SheetRequest, Upload } from "./lms.js";

// Entries look like Student One_4101_assignsubmission_file/, with or without a last underscore, or …_file_queue.ts
const PATTERN = /^(?<name>.+?)(?:_(?<id>\d+))?_assignsubmission_[a-z]+(?:_(?<file>.*))?$/su;
const BLIND_NAME = "Participant";

/** Moodle writes its headings in the teacher's language. */
const HEADINGS = {
  identifier: ["Identifier", "Identificador", "Identifiant", "Identificativo", "ID"],
  grade: ["Grade", "Calificación", "Qualificació", "Note", "Bewertung", "Nota", "Valutazione", "Cijfer"],
  name: ["Full name", "Nombre completo", "Nom complet", "Vollständiger Name", "Nome completo"],
};
const OTHER_ID_HEADINGS = ["ID number", "Username", "Email address"];

function uploadOf(entry: string): Upload[] {
  const { name, id, file } = PATTERN.exec(entry)?.groups ?? {};
  if (name === undefined) return [];
  // The default group has no id.
  return [{ id: id ?? name, name: name === BLIND_NAME ? undefined : name, entry, file }];
}

/** The number in "Participant 4101", whatever the language of the word. */
function participantId(identifier: string): string | undefined {
  return /^[^\d@]+(\d+)$/.exec(identifier)?.[1];
}

function plainTable(table: CsvTable): CsvTable | undefined {
  const identifier = findColumn(table.header.cells, ["Identifier"]);
  if (identifier === undefined) return undefined;
  const plain = (cell: string, column: number): string =>
    column === identifier ? cell.replace(/^\D+\s(?=\d+$)/, "") : cell;
  return { ...table, rows: table.rows.map((row) => ({ ...row, cells: row.cells.map(plain) })) };
}

function chooseColumn(header: readonly string[], { file, column }: SheetRequest): number {
  const chosen = findColumn(header, column === undefined ? HEADINGS.grade : [column]);
  if (chosen !== undefined) return chosen;
  throw new InputError(
    `${file} has no column "${column ?? "Grade"}".${didYouMean(column ?? "Grade", header)} Name the column of grades after --column.`,
  );
}

function readSheet({ header, rows }: CsvTable, request: SheetRequest): Sheet {
  const columnOf = (...headings: string[]): number => findColumn(header.cells, headings) ?? -1;
  const gradeColumn = chooseColumn(header.cells, request);
  if (columnOf("Scale") >= 0) {
    throw new InputError(
      `${request.file} is for an assignment that is graded on a scale. Set its grade type to "Point" in Moodle, and download the worksheet again.`,
    );
  }
  // In every language, the maximum follows the grade.
  const maxColumn = findColumn(header.cells, ["Maximum Grade"]) ?? gradeColumn + 1;
  const identifier = Math.max(0, columnOf(...HEADINGS.identifier));
  const name = columnOf(...HEADINGS.name);
  const [group, changeable] = [columnOf("Group"), columnOf("Grade can be changed")];
  const otherIds = OTHER_ID_HEADINGS.map((heading) => columnOf(heading));
  return {
    gradeColumn,
    sampleNumber: rows[0]?.cells[maxColumn] ?? "",
    rows: rows.map((row) => {
      const cell = (column: number): string => row.cells[column] ?? "";
      return {
        row,
        lmsId: participantId(cell(identifier)) ?? cell(identifier),
        otherIds: [
          ...new Set([...otherIds.map(cell), ...row.cells.filter((each) => /^\S+@\S+$/.test(each))]),
        ],
        name: cell(name),
        group: cell(group),
        maxScore: parseNumber(cell(maxColumn)),
        closed: /^no$/i.test(cell(changeable)) ? "Locked in Moodle" : undefined,
      };
    }),
  };
}

export const moodle: Lms = {
  id: "moodle",
  title: "Moodle",
  download: {
    description: "A Moodle download",
    numbersGroups: true,
    parse: (names) => names.flatMap(uploadOf),
  },
  gradebook: {
    shape: {
      isHeader: (cells) =>
        findColumn(cells, HEADINGS.identifier) !== undefined &&
        findColumn(cells, ["Student", "LastName"]) === undefined,
      needs: '"Identifier" and "Grade", as in the file from Moodle\'s "Download grading worksheet"',
    },
    readSheet,
    dropsUngradedRows: false,
    capsGrades: true,
    zeroWarning: "Some versions of Moodle skip a grade of 0 on upload. Check afterwards",
  },
  plainTable,
};
