import { InputError } from "../../model/errors.js";
import { parseNumber } from "../../model/parse-number.js";
import { didYouMean } from "../../model/wording.js";
import { findColumn, type CsvTable } from "../../system/read-csv.js";
import type { Lms, Sheet, SheetRequest, Upload } from "../lms.js";
import { statusReader } from "./status.js";
import { inEnglish, isWorksheet, isWorksheetHeader, PARTICIPANT, worksheetColumns } from "./worksheet.js";

// Entries look like Student One_4101_assignsubmission_file/, with or without a last underscore, or …_file_queue.ts
const PATTERN = /^(?<name>.+?)(?:_(?<id>\d+))?_assignsubmission_[a-z]+(?:_(?<file>.*))?$/su;

/** Moodle splits the name at underscores, and before version 4.1 it needs the last one. */
function feedbackFolder(name: string, id: string): string {
  return `${name.replaceAll("_", " ")}_${id}_assignsubmission_file_`;
}

function parse(entries: string[]): Upload[] {
  const uploads = entries.flatMap((entry) => {
    const { name, id, file } = PATTERN.exec(entry)?.groups ?? {};
    // The default group has no id, so no feedback can reach it.
    const origin = { folder: name && id && feedbackFolder(name, id) };
    return name === undefined ? [] : { id: id ?? name, name, entry, file, origin };
  });
  // Under anonymous marking, everybody is named by one word in the teacher's language.
  const isOneName =
    new Set(uploads.map(({ name }) => name)).size === 1 && new Set(uploads.map(({ id }) => id)).size > 2;
  return uploads.map((upload) =>
    isOneName || PARTICIPANT.test(upload.name) ? { ...upload, name: undefined } : upload,
  );
}

function readSheet(table: CsvTable, { file, column }: SheetRequest): Sheet {
  const columns = worksheetColumns(table);
  if (columns.scale !== undefined) {
    throw new InputError(
      `${file} is for an assignment that is graded on a scale. Set its grade type to "Point" in Moodle, and download the worksheet again.`,
    );
  }
  const gradeColumn = column === undefined ? columns.grade : findColumn(table.header.cells, [column]);
  if (gradeColumn === undefined) {
    throw new InputError(
      `${file} has no column "${column ?? "Grade"}".${didYouMean(column ?? "Grade", table.header.cells)} Name the column of grades after --column.`,
    );
  }
  const known = Object.values(columns);
  if (gradeColumn !== columns.grade && known.includes(gradeColumn)) {
    throw new InputError(
      `Moodle reads no grades from the column "${column}" of ${file}. Leave out --column, or name the column of grades.`,
    );
  }
  // The columns of feedback come last. A download strips their formatting, and an upload would store them so.
  const isFeedback = (index: number): boolean =>
    index === columns.comments ||
    (index > (columns.graded ?? Infinity) && index !== gradeColumn && !known.includes(index));
  // In every language, the maximum follows the grade.
  const maxColumn = columns.maximum ?? gradeColumn + 1;
  const statusIn = statusReader(table, columns);
  return {
    gradeColumn,
    droppedColumns: [...table.header.cells.keys()].filter(isFeedback),
    // Moodle ignores feedback in the first column.
    comments: columns.comments ? { column: columns.comments, isStripped: true } : undefined,
    sampleNumber: table.rows[0]?.cells[maxColumn] ?? "",
    rows: inEnglish(table, columns).rows.map((row) => {
      const cell = (index: number = -1): string => row.cells[index] ?? "";
      const addresses = row.cells.filter((each) => /^\S+@\S+$/.test(each));
      return {
        row,
        lmsId: cell(columns.identifier ?? 0),
        otherIds: [cell(columns.idNumber), cell(columns.username), cell(columns.email), ...addresses],
        name: cell(columns.name),
        group: cell(columns.group),
        maxScore: parseNumber(cell(maxColumn)),
        closed: cell(columns.changeable) === "No" ? "Locked in Moodle" : undefined,
        status: statusIn?.(row),
      };
    }),
  };
}

export const moodle: Lms = {
  id: "moodle",
  title: "Moodle",
  download: {
    description: "A Moodle download",
    ownIds: "exported",
    renumbers: true,
    groups: { under: "own-number", entryName: (group) => group.replace(/[&<>"'`|:/\\]/g, "") },
    caveat: ({ hasStatus }) =>
      hasStatus
        ? undefined
        : "Moodle's download includes drafts and has no extensions. To have both taken into account, give its grading worksheet as --times or --roster.",
    parse,
  },
  gradebook: {
    shape: {
      isHeader: isWorksheetHeader,
      needs:
        '"Identifier" and "Grade", as in the file from Moodle\'s "Download grading worksheet" in English',
    },
    readSheet,
    dropsUngradedRows: false,
    capsGrades: true,
    takesLatePenalty: true,
    zeroWarning: "Some versions of Moodle skip a grade of 0 on upload. Check afterwards",
    matchingAdvice:
      "Each assignment has participant ids of its own, so use the worksheet of the one that was downloaded",
  },
  feedbackZip: {
    advice:
      'In Moodle, upload the grading worksheet first, and then this zip with "Upload multiple feedback files in a zip". The zip makes an earlier worksheet stale, and Moodle would skip its grades.',
    groupWarning:
      "Some versions of Moodle take a group's number for a student's. Confirm the upload only if its preview gives each file to the members of that group",
  },
  tables: {
    isHeader: isWorksheetHeader,
    toPlain(table) {
      const columns = worksheetColumns(table);
      if (!isWorksheet(table, columns)) return undefined;
      return { ...inEnglish(table, columns), statusIn: statusReader(table, columns) };
    },
  },
};
