import { InputError } from "../../model/errors.js";
import { parseNumber } from "../../model/parse-number.js";
import { findColumn, headingKey, type CsvRow, type CsvTable } from "../../system/read-csv.js";
import { chooseHeading, type HeadingReader } from "../choose-column.js";
import {
  idsAreOfPeople,
  type Lms,
  type PlainTable,
  type Sheet,
  type SheetRequest,
  type Upload,
} from "../lms.js";
import { PULL_FILE, readPull } from "./pulled.js";
import { TEST_STUDENT, TEST_STUDENT_NOTE } from "./test-student.js";

const FILE = String.raw`_(?:(?<fileId>\d+)_(?<file>.+)|(?<page>(?:text|link)\.html))$`;
const LATE = "(?:(?<late>LATE|late)_)?";
const PATTERNS = [
  // Entries look like lastfirst_LATE_1002_50007_queue.ts. A group's name may end in a small number, as in team_7_1002_…
  String.raw`^(?<name>(?:(?!_\d).)+_\d\d?)_${LATE}(?<id>\d{3,})(?=_\d{3,}_|_text|_link)`,
  String.raw`^${LATE}(?<id>anon_(?:\d{5}|\d*[A-Za-z][A-Za-z\d]*))`,
  String.raw`^(?<name>.*?)_${LATE}(?<id>\d+)`,
].map((start) => new RegExp(start + FILE, "su"));

const ANONYMOUS =
  "The work was downloaded from Canvas while grading was anonymous, and no roster or gradebook has such ids. Post the grades or turn off anonymous grading, and download it again. Otherwise enter the grades in SpeedGrader, or through the anonymous submissions of Canvas's API.";

const OTHER_ID_HEADINGS = ["SIS User ID", "SIS Login ID", "Integration ID"];
const IDENTITY_HEADINGS = [
  ...["Student", "LastName", "FirstName", "ID", "Root Account", "Section"],
  ...OTHER_ID_HEADINGS,
];
/** Canvas computes these, and ignores them on import. */
const TOTALS = /(Current|Final|Override) (Score|Points|Grade)/i;
const ASSIGNMENT_ID = / \((\d+)\)$/;
/** The cells that stand in place of a grade. */
const CLOSED = new Map([
  ["EX", "Excused in Canvas"],
  [
    "N/A",
    "Canvas takes no grade, since the work is not assigned to them or its anonymous grades are not posted",
  ],
]);

function uploadOf(entry: string): Upload[] {
  const { id, name, late, file, fileId, page } =
    PATTERNS.map((pattern) => pattern.exec(entry)).find(Boolean)?.groups ?? {};
  if (id === undefined) return [];
  const origin = { files: fileId === undefined ? [] : [fileId] };
  return [{ id, name: name || undefined, markedLate: late !== undefined, entry, file: file ?? page, origin }];
}

function isHeader(cells: string[]): boolean {
  return [["Student", "LastName"], ["ID"]].every((each) => findColumn(cells, each) !== undefined);
}

/** Canvas puts the maximum points and the posting policy in rows of their own, below the header. */
function studentRows({ header, rows }: CsvTable): CsvRow[] {
  const id = findColumn(header.cells, ["ID"]) ?? 0;
  const isSetting = ({ cells }: CsvRow): boolean =>
    cells[id] === "" && cells.some((cell) => /^(muted|manual posting)$/i.test(cell));
  return rows.filter((row) => !isPointsRow(row) && !isSetting(row));
}

/** The gradebook without its test student, or the export of a group set with Canvas's own ids first. */
function toPlain(table: CsvTable): PlainTable | undefined {
  const { header } = table;
  if (!isHeader(header.cells)) {
    const cells = header.cells.map((heading) => (headingKey(heading) === "canvasuserid" ? "ID" : heading));
    return { ...table, header: { ...header, cells } };
  }
  const names = ["Student", "FirstName", "LastName"].flatMap(
    (each) => findColumn(header.cells, [each]) ?? [],
  );
  const listed = studentRows(table);
  const rows = listed.filter(
    ({ cells }) => !TEST_STUDENT.test(names.map((column) => cells[column]).join(" ")),
  );
  // Staff's own lists have the columns "Student" and "ID" too, but none of these rows.
  if (rows.length === table.rows.length) return undefined;
  return { ...table, rows, notes: rows.length < listed.length ? [TEST_STUDENT_NOTE] : [] };
}

function parse(names: string[]): Upload[] {
  const uploads = names.flatMap(uploadOf);
  // Folders such as student01_2026_10_05 fit the pattern too.
  if (!idsAreOfPeople(uploads)) return [];
  const isTest = ({ name = "" }: Upload): boolean => TEST_STUDENT.test(name);
  // Staff may try an assignment out before any student has handed in.
  if (uploads.every(isTest)) return uploads;
  return uploads.map((upload) => (isTest(upload) ? { ...upload, leftOut: TEST_STUDENT_NOTE } : upload));
}

function isPointsRow({ cells }: CsvRow): boolean {
  return cells.some((cell) => headingKey(cell) === "pointspossible");
}

function readHeading(heading: string): ReturnType<HeadingReader> {
  return { title: heading.replace(ASSIGNMENT_ID, ""), id: ASSIGNMENT_ID.exec(heading)?.[1] };
}

function chooseColumn(header: readonly string[], request: SheetRequest): number {
  const headings = header.filter(
    (heading) =>
      heading !== "" &&
      findColumn([heading], [...IDENTITY_HEADINGS, "Notes"]) === undefined &&
      (ASSIGNMENT_ID.test(heading) || !TOTALS.test(heading)),
  );
  if (headings.length > 0) return header.indexOf(chooseHeading(headings, readHeading, request));
  throw new InputError(
    `${request.file} has no assignment's column. Publish the assignment in Canvas, and export again.`,
  );
}

function readSheet(table: CsvTable, request: SheetRequest): Sheet {
  const { header, rows } = table;
  const gradeColumn = chooseColumn(header.cells, request);
  const heading = header.cells[gradeColumn] ?? "";
  if (/(Current|Final) (Score|Points|Grade)/.test(heading)) {
    throw new InputError(
      `Canvas takes "${heading}" for one of its totals, and would skip it. Rename the assignment in Canvas, and export again.`,
    );
  }
  const columnsOf = (headings: string[]): number[] =>
    headings.flatMap((each) => findColumn(header.cells, [each]) ?? []);
  const [ids, otherIds, names] = [["ID"], OTHER_ID_HEADINGS, ["Student", "FirstName", "LastName"]].map(
    columnsOf,
  );
  const cellsOf = ({ cells }: CsvRow, columns: number[] = []): string[] =>
    columns.flatMap((column) => cells[column] || []);
  const pointsPossible = rows.find(isPointsRow)?.cells[gradeColumn] ?? "";
  // Canvas writes two decimals, so an earlier mark in the number separates thousands.
  const maxScore = parseNumber(pointsPossible.replace(/[.,](?=\d{3}[.,])/g, ""));
  if (maxScore === undefined && pointsPossible !== "") {
    throw new InputError(
      `${request.file}: the points possible of "${heading}" are "${pointsPossible}", which is no plain number. Export the gradebook again.`,
    );
  }
  const kept = [...columnsOf(IDENTITY_HEADINGS), gradeColumn];
  return {
    gradeColumn,
    droppedColumns: [...header.cells.keys()].filter((column) => !kept.includes(column)),
    sampleNumber: pointsPossible,
    rows: studentRows(table)
      .map((row) => ({
        row,
        lmsId: cellsOf(row, ids).join(""),
        otherIds: cellsOf(row, otherIds),
        name: cellsOf(row, names).join(" "),
        maxScore,
        closed: CLOSED.get(row.cells[gradeColumn]?.toUpperCase() ?? ""),
      }))
      .filter(({ lmsId, otherIds, name }) => lmsId || otherIds.length > 0 || name),
  };
}

export const canvas: Lms = {
  id: "canvas",
  title: "Canvas",
  download: {
    description: "A Canvas download",
    ownFiles: [PULL_FILE],
    ownIds: "exported",
    groups: { under: "member", entryName: (group) => group.replace(/[^\p{L}\p{M}\p{N}_]/gu, "") },
    whyUnlisted: (id) => (id.startsWith("anon_") ? ANONYMOUS : undefined),
    parse: async (names, readText) => (await readPull(names, readText))?.uploads ?? parse(names),
    list: async (names, readText) => (await readPull(names, readText))?.listed,
  },
  gradebook: {
    shape: { isHeader, needs: '"Student" and "ID", as in the file from Canvas\'s Grades > Export' },
    readSheet,
    dropsUngradedRows: true,
    keepsClosedRows: true,
    capsGrades: false,
    takesLatePenalty: true,
  },
  withoutFeedbackZip: 'Its own zip renames every file, so attach the pages with "shipshape canvas push".',
  tables: {
    isHeader: (cells) => isHeader(cells) || findColumn(cells, ["canvas_user_id"]) !== undefined,
    toPlain,
  },
};
