import { InputError } from "../model/errors.js";
import { parseNumber } from "../model/parse-number.js";
import { findColumn, type CsvTable } from "../system/read-csv.js";
import { chooseHeading, type HeadingReader } from "./choose-column.js";
import type { Lms, Sheet, SheetRequest, Upload } from "./lms.js";

// Lab 1_student01_attempt_2026-10-05-21-14-07.txt is the receipt for …21-14-07_queue.ts
const PATTERN =
  /^(?<owner>.+?_.+?)_\p{L}+_(?<day>\d{4}-\d\d-\d\d)-(?<time>\d\d-\d\d-\d\d)(?:\.txt|_(?<file>.+))$/su;
const NAME_LINE = /^[^:\n]*: *(?<name>.*?) *\((?<user>[^()\n]+)\) *$/u;
const FILE_LINES = /^\t+Original filename: *(.+)\n\t+Filename: *(.+)$/gm;
// Queue lab [Total Pts: 10 Score] |3001. The title may have brackets too.
const GRADE_HEADING = /^(?<title>.+?)\s*(?:\[[^[\]:]+:\s*(?<total>[^[\]]*)\])?\s*(?:\|\s*(?<id>\d+))?$/s;
const TOTAL = /^(?<upTo>\D*)(?<maximum>\d(?:[\d.,]*\d)?)\s*(?<display>.*)$/s;
const OTHER_DISPLAYS = /^(Percentage|Letter|Text|Complete\/Incomplete)$/i;
const COMMENT_HEADINGS = ["Grading Notes", "Notes Format", "Feedback to Learner", "Feedback Format"];
const NO_COMMENT_COLUMNS =
  'The file has no column "Feedback to Learner", so students get a grade and no feedback. Download only this assignment\'s column, with its comments or feedback included.';

interface Entry {
  entry: string;
  /** The assignment's title and the user name, either of which may hold an underscore. */
  owner: string;
  submitted: string;
  file?: string;
}

interface Receipts {
  people: Map<string, { id: string; name?: string }>;
  /** By the name in the download, in which Blackboard escapes some characters. */
  originalNames: Map<string, string>;
}

function parseName(entry: string): Entry[] {
  const { owner, day, time, file } = PATTERN.exec(entry)?.groups ?? {};
  return owner && time ? [{ entry, owner, file, submitted: `${day}T${time.replaceAll("-", ":")}` }] : [];
}

async function readReceipts(
  entries: readonly Entry[],
  readText: (name: string) => Promise<string>,
): Promise<Receipts> {
  const receipts: Receipts = { people: new Map(), originalNames: new Map() };
  for (const { entry, owner } of entries.filter(({ file }) => file === undefined)) {
    const text = await readText(entry).catch(() => "");
    const { name, user } = NAME_LINE.exec(text.trimStart().split("\n", 1)[0] ?? "")?.groups ?? {};
    if (user && owner.endsWith(`_${user}`)) receipts.people.set(owner, { id: user, name: name || undefined });
    for (const [, original = "", stored = ""] of text.matchAll(FILE_LINES)) {
      // The receipt also holds the student's comment, which must not be able to rename another student's files.
      if (stored.startsWith(`${owner}_`))
        receipts.originalNames.set(stored.trim(), original.trim().replace(/.*[\\/]/, ""));
    }
  }
  return receipts;
}

/** The assignment's title and the underscore after it. With no receipt to show it, it is the prefix that all entries share. */
function titleOf(owners: readonly string[], { people }: Receipts): string {
  for (const [owner, { id }] of people) return owner.slice(0, -id.length);
  let title = owners[0] ?? "";
  do title = title.slice(0, title.lastIndexOf("_", title.length - 2) + 1);
  while (title.length > 1 && !owners.every((owner) => owner.startsWith(title)));
  return title;
}

function readHeading(heading: string): ReturnType<HeadingReader> & { total?: string } {
  const { title = heading, total, id } = GRADE_HEADING.exec(heading)?.groups ?? {};
  return { title, total, id };
}

/** The maximum as it is written, with no thousands separator. Refuses a column that cannot take points. */
function maximumIn(heading: string, file: string): string {
  const { id, total = "" } = readHeading(heading);
  const { upTo, maximum = "", display = "" } = TOTAL.exec(total)?.groups ?? {};
  const refuse = (why: string): never => {
    throw new InputError(`${file}: the column "${heading}" ${why}.`);
  };
  if (id === undefined)
    refuse('has lost its number after "|", so Blackboard would make a new column. Download the file again');
  if (upTo) refuse("is calculated, and takes no grades. Name the assignment's own column after --column");
  if (OTHER_DISPLAYS.test(display))
    refuse(
      'does not show points. Set its primary display to "Score" or "Points", and download the file again',
    );
  return maximum.replace(/[.,](?=\d{3}(?:[.,]|$))/g, "");
}

function readSheet({ header, rows }: CsvTable, request: SheetRequest): Sheet {
  const headings = header.cells.filter((heading) => readHeading(heading).title !== heading);
  const heading = chooseHeading(headings, readHeading, request);
  const maximum = maximumIn(heading, request.file);
  const columnOf = (wanted: string): number | undefined => findColumn(header.cells, [wanted]);
  const gradeColumn = header.cells.indexOf(heading);
  const [username, studentId, first, last] = ["Username", "Student ID", "First Name", "Last Name"].map(
    columnOf,
  );
  // The comments are those of the nearest grade column on their left.
  const isOurs = (column: number | undefined): boolean =>
    headings.length === 1 ||
    header.cells.slice(0, column).findLast((each) => headings.includes(each)) === heading;
  const commentColumns = COMMENT_HEADINGS.map(columnOf).map((each) => (isOurs(each) ? each : undefined));
  const [, , feedback, format] = commentColumns;
  const kept = [username, gradeColumn, ...commentColumns];
  return {
    gradeColumn,
    droppedColumns: [...header.cells.keys()].filter((column) => !kept.includes(column)),
    sampleNumber: maximum,
    comments:
      feedback === undefined
        ? undefined
        : {
            column: feedback,
            format: format === undefined ? undefined : { column: format, value: "SMART_TEXT" },
          },
    warnings: feedback === undefined ? [NO_COMMENT_COLUMNS] : [],
    rows: rows.map((row) => {
      const cell = (column: number = -1): string => row.cells[column] ?? "";
      return {
        row,
        lmsId: cell(username),
        otherIds: [cell(studentId)],
        name: `${cell(first)} ${cell(last)}`.trim(),
        maxScore: parseNumber(maximum),
        closed: /^exempt/i.test(cell(gradeColumn)) ? "Exempt in Blackboard" : undefined,
      };
    }),
  };
}

export const blackboard: Lms = {
  id: "blackboard",
  title: "Blackboard",
  download: {
    description: "A Blackboard download",
    async parse(names, readText) {
      const entries = names.flatMap(parseName);
      const receipts = await readReceipts(entries, readText);
      const owners = entries.map(({ owner }) => owner);
      const title = titleOf(owners, receipts);
      return entries.map(({ entry, owner, submitted, file }): Upload => ({
        ...(receipts.people.get(owner) ?? {
          id: owner.startsWith(title) ? owner.slice(title.length) : owner,
        }),
        submitted,
        entry,
        file: receipts.originalNames.get(entry) || file,
        isReceipt: file === undefined,
      }));
    },
  },
  gradebook: {
    shape: {
      isHeader: (cells) =>
        findColumn(cells, ["Username"]) !== undefined &&
        cells.some((cell) => readHeading(cell).title !== cell),
      needs:
        '"Username" and a column such as "Lab 1 [Total Pts: 10 Score] |3001", as in the file from Blackboard\'s "Download Gradebook" or "Work Offline" in English',
    },
    readSheet,
    dropsUngradedRows: true,
    capsGrades: false,
    takesLatePenalty: false,
    ungraded: /^(Needs (Grading|Marking)|In Progress|-+)$/i,
    endings: { ",": "csv", "\t": "xls" },
  },
  withoutFeedbackZip:
    'Leave out --feedback: the feedback goes in the column "Feedback to Learner" of --gradebook.',
};
