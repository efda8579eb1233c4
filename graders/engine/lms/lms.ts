// What Shipshape must know of an LMS. Each has one module in this folder, and one line in table.ts.
import type { HandIn, ListedStudent, Origin } from "../model/class-intake.js";
import type { CsvRow, CsvShape, CsvTable } from "../system/read-csv.js";

export interface Lms {
  /** The value of `export --to`. Out folders store it, so it never changes. */
  id: string;
  title: string;
  download?: DownloadFormat;
  gradebook?: GradebookFormat;
  feedbackZip?: FeedbackZipFormat;
  /** How feedback gets back where there is no such zip. */
  withoutFeedbackZip?: string;
  /** The tables that it exports, where staff can pass them as `--roster` or `--times`. */
  tables?: {
    isHeader(cells: string[]): boolean;
    /** Gives the table as staff would have typed it. Undefined if its rows show that it is not this LMS's. */
    toPlain(table: CsvTable): PlainTable | undefined;
  };
}

export interface PlainTable extends CsvTable {
  /** What staff should know about how it was read. */
  notes?: string[];
  statusIn?: (row: CsvRow) => StatusCells;
}

/** What a row says of a student's work. Times are as the LMS wrote them. */
export interface StatusCells {
  submitted?: string;
  /** The student's own deadline. */
  due?: string;
  /** The row has dates, of which one may be the student's own deadline. */
  hasUnreadDue?: boolean;
  lateSeconds?: number;
  isDraft?: boolean;
  /** The LMS's words for the work's state, where they are not known to mean a draft or submitted work. */
  unclearState?: string;
}

export interface DownloadFormat {
  /** What `--dry-run` calls it. */
  description: string;
  /** The files that the LMS adds for itself. */
  ownFiles?: string[];
  /**
   * Set where its ids are numbers of its own, which a roster may use for other people. "exported" ones are in its
   * gradebook too, and "internal" ones are in no file that staff can get.
   */
  ownIds?: "exported" | "internal";
  /** Whether each assignment gives the students other ids. */
  renumbers?: boolean;
  /** Set where a group hands in once, under the group's name. */
  groups?: {
    /** The id is that of one member, or a number of the group's own, which may also be some student's id. */
    under: "member" | "own-number";
    /** The group's name as the download spells it. */
    entryName?: (group: string) => string;
  };
  /** Whether a student may hand in one file at a time, so that a later upload adds to the earlier ones. */
  uploadsAddUp?: boolean;
  /** Why an id is in no roster or gradebook, and what to do about it. Undefined for an ordinary id. */
  whyUnlisted?(id: string): string | undefined;
  /** What staff must check, because the download does not tell it. `hasStatus` is whether one of its tables was given. */
  caveat?(run: { hasStatus: boolean; isAnyoneLate: boolean }): string | undefined;
  /** Picks, from the names at the top of a download, those that this LMS would give. */
  parse(names: string[], readText: (name: string) => Promise<string>): Upload[] | Promise<Upload[]>;
  /** The whole class, if this download lists it. */
  list?(names: string[], readText: (name: string) => Promise<string>): Promise<ListedStudent[] | undefined>;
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
  /** Tells attempts apart where `submitted` could not be read. */
  unreadTime?: string;
  /** What is needed to give feedback back. */
  origin?: Omit<Origin, "lms" | "id" | "name">;
  /** Why it is no student's work, although it is named like it. */
  leftOut?: string;
}

/** False if one id comes with two names, which shows that the number is no student's id. */
export function idsAreOfPeople(uploads: readonly Upload[]): boolean {
  const names = new Map(uploads.map(({ id, name }) => [id, name]));
  return uploads.every(({ id, name }) => names.get(id) === name);
}

/** How a row of an LMS's table names its student. */
export interface RowIdentity {
  /** The id that the same LMS puts in its download. */
  lmsId: string;
  /** Logins, e-mail addresses and the registry's ids. */
  otherIds: string[];
  name: string;
  group?: string;
}

/** One student's row in the gradebook that an LMS exported. */
export interface SheetRow extends RowIdentity {
  row: CsvRow;
  maxScore: number | undefined;
  /** Why its grade must stay as it is. */
  closed?: string;
  status?: StatusCells;
}

export interface Sheet {
  gradeColumn: number;
  /** The columns to leave out of the upload, since the LMS would import them over what it holds by then. */
  droppedColumns: number[];
  rows: SheetRow[];
  /** A number as this file writes them, which shows its decimal mark. */
  sampleNumber: string;
  /** The column that students read as a comment, in HTML. `format` is the column that must say so. */
  comments?: {
    column: number;
    format?: { column: number; value: string };
    /** The download has stripped the comments' formatting, so uploading even an untouched one changes it. */
    isStripped?: boolean;
  };
  /** What the uploader should know about this file. */
  warnings?: string[];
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
  /** Whether a closed row stays all the same, because the LMS reads its cell back as it wrote it. */
  keepsClosedRows?: boolean;
  /** Whether the LMS skips a grade above the maximum. */
  capsGrades: boolean;
  /** What to say when a 0 was written. */
  zeroWarning?: string;
  /** Whether the LMS can take a late penalty of its own from an imported grade. */
  takesLatePenalty: boolean;
  /** Matches what the LMS writes in the cell of work that has no grade yet, apart from a blank or a dash. */
  ungraded?: RegExp;
  /** What to say when a grade above the maximum was written. */
  aboveMaximumWarning?: string;
  /** What to do when a student's row cannot be found. */
  matchingAdvice?: string;
  /** The ending that the LMS expects of a file with each delimiter. Without it, any delimiter goes in a .csv file. */
  endings?: Readonly<Record<string, string>>;
}

/** The zip from which an LMS gives each file to a student. Its folders come from the download, in `Origin`. */
export interface FeedbackZipFormat {
  /** Where to upload it, and whether before or after the grades. */
  advice: string;
  /** What staff must check when a folder is a group's. */
  groupWarning: string;
}
