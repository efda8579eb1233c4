import type { CsvRow, CsvShape, CsvTable } from "../../system/read-csv.js";

export type LmsName = "canvas" | "moodle";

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

/** What differs between one LMS's gradebook file and another's. */
export interface Lms {
  title: string;
  shape: CsvShape;
  readSheet(table: CsvTable, request: SheetRequest): Sheet;
  /** Whether a row that gets no grade must go, since the LMS would take its blank for a grade. */
  dropsUngradedRows: boolean;
  /** Whether the LMS skips a grade above the maximum. */
  capsGrades: boolean;
  /** What to say when a 0 was written. */
  zeroWarning?: string;
  /** What to say when a late penalty was taken. */
  penaltyWarning?: string;
}
