import { InputError } from "../model/errors.js";
import { parseNumber } from "../model/parse-number.js";
import { listOf } from "../model/wording.js";
import { findColumn, headingKey, type CsvRow, type CsvTable } from "../system/read-csv.js";
import {
  idsAreOfPeople,
  type Lms,
  type PlainTable,
  type Sheet,
  type SheetRequest,
  type Upload,
} from "./lms.js";

const FILE = String.raw`_(?:\d+_(?<file>.+)|(?<page>(?:text|link)\.html))$`;
const LATE = "(?:(?<late>LATE|late)_)?";
const PATTERNS = [
  // Entries look like lastfirst_LATE_1002_50007_queue.ts. A group's name may end in a small number, as in team_7_1002_…
  String.raw`^(?<name>(?:(?!_\d).)+_\d\d?)_${LATE}(?<id>\d{3,})(?=_\d{3,}_|_text|_link)`,
  String.raw`^${LATE}(?<id>anon_(?:\d{5}|\d*[A-Za-z][A-Za-z\d]*))`,
  String.raw`^(?<name>.*?)_${LATE}(?<id>\d+)`,
].map((start) => new RegExp(start + FILE, "su"));

/** "Student, Test" is the account behind Student View. */
const TEST_STUDENT = /^(student,? ?test|test ?student)$/i;
const TEST_STUDENT_NOTE = "Canvas's test student, the account behind Student View, is left out.";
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
  const { id, name, late, file, page } =
    PATTERNS.map((pattern) => pattern.exec(entry)).find(Boolean)?.groups ?? {};
  if (id === undefined) return [];
  return [{ id, name: name || undefined, markedLate: late !== undefined, entry, file: file ?? page }];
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

/** Ignores case, accents and punctuation, but keeps "Lab 1.1" apart from "Lab 11", and "C++" from "C". */
function titleKey(title: string): string {
  const plain = title.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return plain.match(/\p{L}+|\p{N}+|[+#]/gu)?.join(" ") ?? plain;
}

/** The column with the whole title or the id that was asked for. Any other belongs to another assignment. */
function chooseColumn(header: readonly string[], { file, column, assignment }: SheetRequest): number {
  const headings = header.filter(
    (heading) =>
      heading !== "" &&
      findColumn([heading], [...IDENTITY_HEADINGS, "Notes"]) === undefined &&
      (ASSIGNMENT_ID.test(heading) || !TOTALS.test(heading)),
  );
  const titleOf = (heading: string): string => heading.replace(ASSIGNMENT_ID, "");
  const wanted = (column === undefined ? [assignment.title, assignment.id] : [column]).map(titleKey);
  const tests: ((heading: string) => boolean)[] = [
    (heading) => heading === column && ASSIGNMENT_ID.test(heading),
    (heading) =>
      wanted.includes(titleKey(titleOf(heading))) || ASSIGNMENT_ID.exec(heading)?.[1] === (column ?? ""),
    (heading) =>
      titleKey(titleOf(heading)) === titleKey(titleOf(column ?? "")) && wanted.includes(titleKey(heading)),
  ];
  const [chosen, ...rivals] = tests.map((test) => headings.filter(test)).find((fit) => fit.length > 0) ?? [];
  if (chosen !== undefined && rivals.length === 0) return header.indexOf(chosen);
  if (headings.length === 0) {
    throw new InputError(
      `${file} has no assignment's column. Publish the assignment in Canvas, and export again.`,
    );
  }
  const choices = (chosen === undefined ? headings : [chosen, ...rivals]).map((heading) => `"${heading}"`);
  const problem = chosen === undefined ? "no column" : "several columns that could be";
  throw new InputError(
    `${file} has ${problem} "${column ?? assignment.title}". Name one after --column: ${listOf(choices, "or")}.`,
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
    ownIds: "exported",
    groups: { under: "member", entryName: (group) => group.replace(/[^\p{L}\p{M}\p{N}_]/gu, "") },
    whyUnlisted: (id) => (id.startsWith("anon_") ? ANONYMOUS : undefined),
    parse,
  },
  gradebook: {
    shape: { isHeader, needs: '"Student" and "ID", as in the file from Canvas\'s Grades > Export' },
    readSheet,
    dropsUngradedRows: true,
    capsGrades: false,
    takesLatePenalty: true,
  },
  tables: {
    isHeader: (cells) => isHeader(cells) || findColumn(cells, ["canvas_user_id"]) !== undefined,
    toPlain,
  },
};
