// What Shipshape must know of an LMS. Each has one file in this folder, and one line in table.ts.
import type { HandIn } from "../model/class-intake.js";
import type { CsvRow, CsvShape, CsvTable } from "../system/read-csv.js";

export interface Lms {
  /** The value of `export --to`. Out folders store it, so it never changes. */
  id: string;
  title: string;
  download?: DownloadFormat;
  gradebook?: GradebookFormat;
  /** Turns one of its own tables into a plain roster or times file. Undefined for any other table. */
  plainTable?(table: CsvTable): CsvTable | undefined;
}

export interface DownloadFormat {
  /** What `--dry-run` calls it. */
  description: string;
  /** The files that the LMS adds for itself. */
  ownFiles?: string[];
  /** Whether a group's work has a number of its own, which may also be the id of a student. */
  numbersGroups?: boolean;
  /** Picks, from the names at the top of a download, those that this LMS would give. */
  parse(names: string[], readText: (name: string) => Promise<string>): Upload[] | Promise<Upload[]>;
}

/** One file or folder at the top of a download. Those with one id and one time make up an attempt. */
export interface Upload
  extends
    Pick<HandIn, "id" | "name" | "submitted" | "markedLate">,
    Partial<Pick<HandIn, "otherIds" | "partners">> {
  /** Its name in the download. */
  entry: string;
  /** The name that the student gave it. Absent for a folder that the LMS made around the student's files. */
  file?: string;
  /** The LMS wrote it, so it is no part of the work. */
  isReceipt?: boolean;
}

/** False if one id comes with two names, which shows that the number is no student's id. */
export function idsAreOfPeople(uploads: readonly Upload[]): boolean {
  const names = new Map(uploads.map(({ id, name }) => [id, name]));
  return uploads.every(({ id, name }) => names.get(id) === name);
}

/** One student's row in the file that an LMS exported. */
export interface SheetRow {
  row: CsvRow;
  /** The id that the same LMS puts in its download. */
  lmsId: string;
  /** Logins, e-mail addresses and the registry's ids. */
  otherIds: string[];
  name: string;
  group?: string;
  maxScore: number | undefined;
  /** Why its grade must stay as it is. */
  closed?: string;
}

export interface Sheet {
  gradeColumn: number;
  rows: SheetRow[];
  /** A number as this file writes them, which shows its decimal mark. */
  sampleNumber: string;
}

export interface SheetRequest {
  file: string;
  /** The heading of the column to fill in, if the user named one. */
  column: string | undefined;
  assignment: { id: string; title: string };
}

/** The file that an LMS exports, and imports again with grades in it. */
export interface GradebookFormat {
  shape: CsvShape;
  readSheet(table: CsvTable, request: SheetRequest): Sheet;
  /** Whether a row with no grade is left out, because the LMS would import its blank cell as a change. */
  dropsUngradedRows: boolean;
  /** Whether the LMS skips a grade above the maximum. */
  capsGrades: boolean;
  /** What to say when a 0 was written. */
  zeroWarning?: string;
  /** What to say when a late penalty was taken. */
  penaltyWarning?: string;
}
