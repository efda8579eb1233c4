import { InputError } from "../model/errors.js";
import { monthIn } from "../model/months.js";
import { parseNumber } from "../model/parse-number.js";
import { findColumn, type CsvTable } from "../system/read-csv.js";
import { chooseHeading } from "./choose-column.js";
import { idsAreOfPeople, type Lms, type Sheet, type SheetRequest, type Upload } from "./lms.js";

// Entries look like 1001-2002 - Student One - Oct 5, 2026 914 PM/ or … 914 PM - queue.ts.
// A name may contain " - ", so the date shows where it ends.
const DATE = String.raw`(?<date>(?:(?! - ).){3,40}?),? (?<year>\d{4}),?`;
const TIME = String.raw`(?<hour>\d{1,2})(?:[:_.]| ?h ?)?(?<minute>\d\d)(?:\s?(?<half>[AP])\.?\s?M\.?)?`;
const PATTERN = new RegExp(
  String.raw`^(?<first>\d+)-(?<second>\d+) - (?<name>.+?) - (?<when>${DATE} ${TIME})(?: - (?<file>.+))?$`,
  "isu",
);

// Queue lab Points Grade <Numeric MaxPoints:10 Weight:5>, of which the part in angle brackets is optional.
const POINTS_HEADING = /^(?<title>.+) Points Grade(?:\s*<(?<details>[^<>]*)>)?$/is;
const KEY_HEADINGS = ["OrgDefinedId", "Username"];
const END_HEADING = "End-of-Line Indicator";

type Parts = Partial<Record<string, string>>;

/** Undefined where the month or the day cannot be told. */
function timeOf({ date = "", year, hour, minute, half }: Parts): string | undefined {
  const [month, [day, ...moreNumbers]] = [monthIn(date), date.match(/\d+/g) ?? []];
  if (month === undefined || day === undefined || moreNumbers.length > 0) return undefined;
  const hours = half ? (Number(hour) % 12) + (half.toUpperCase() === "P" ? 12 : 0) : Number(hour);
  const [mm, dd, hh] = [month, day, hours].map((part) => String(part).padStart(2, "0"));
  const time = `${year}-${mm}-${dd}T${hh}:${minute}:00`;
  return Number.isNaN(Date.parse(time)) ? undefined : time;
}

function uploadsBy(names: readonly string[], idOf: (parts: Parts) => string): Upload[] {
  return names.flatMap((entry) => {
    const parts = PATTERN.exec(entry)?.groups;
    if (!parts) return [];
    const { first, second, name, when, file } = parts;
    const origin = { folder: `${first}-${second} - ${name} - ${when}` };
    return [{ id: idOf(parts), name, submitted: timeOf(parts), unreadTime: when, entry, file, origin }];
  });
}

/** Its exports put "#" before each id. */
function withoutMark(cell: string): string {
  return cell.replace(/^#(?!N\/A$)/, "");
}

function readSheet({ header, rows }: CsvTable, request: SheetRequest): Sheet {
  const headings = header.cells.filter((heading) => POINTS_HEADING.test(heading));
  if (headings.length === 0) {
    throw new InputError(
      `${request.file} has no column "… Points Grade". Export the grades again in English, with "Points grade" and this assignment's grade item ticked.`,
    );
  }
  const partsOf = (heading: string): Parts => POINTS_HEADING.exec(heading)?.groups ?? {};
  // Staff may name the column with or without the part in angle brackets.
  const isHeading = request.column === undefined || headings.includes(request.column);
  const column = (!isHeading && partsOf(request.column ?? "").title) || request.column;
  const heading = chooseHeading(headings, (each) => ({ title: partsOf(each).title ?? each }), {
    ...request,
    column,
  });
  const maximum = /MaxPoints:(\S*)/i.exec(partsOf(heading).details ?? "")?.[1] ?? "";
  const maxScore = parseNumber(maximum);
  if (maxScore === undefined && maximum !== "") {
    throw new InputError(
      `${request.file}: the maximum of "${heading}" is no plain number. Export the grades again.`,
    );
  }
  const columnsOf = (wanted: string[]): number[] =>
    wanted.flatMap((each) => findColumn(header.cells, [each]) ?? []);
  const gradeColumn = header.cells.indexOf(heading);
  const kept = [...columnsOf([...KEY_HEADINGS, END_HEADING]), gradeColumn];
  const [ids, names] = [columnsOf([...KEY_HEADINGS, "Email"]), columnsOf(["First Name", "Last Name"])];
  return {
    gradeColumn,
    droppedColumns: [...header.cells.keys()].filter((each) => !kept.includes(each)),
    sampleNumber:
      [maximum, ...rows.map(({ cells }) => cells[gradeColumn] ?? "")].find((each) => /\d[.,]\d/.test(each)) ??
      "",
    rows: rows.map((row) => ({
      row,
      // The download's number is in no export.
      lmsId: "",
      otherIds: ids.flatMap((each) => withoutMark(row.cells[each] ?? "") || []),
      name: names.flatMap((each) => row.cells[each] || []).join(" "),
      maxScore,
      closed: /^exempt/i.test(row.cells[gradeColumn] ?? "") ? "Exempt in Brightspace" : undefined,
    })),
  };
}

export const brightspace: Lms = {
  id: "brightspace",
  title: "Brightspace",
  download: {
    description: "A Brightspace download",
    ownFiles: ["index.html"],
    ownIds: "internal",
    uploadsAddUp: true,
    parse(names) {
      // The first number is assumed to be the user's id. Brightspace does not document it.
      const uploads = uploadsBy(names, ({ first = "" }) => first);
      return idsAreOfPeople(uploads)
        ? uploads
        : uploadsBy(names, ({ first, second }) => `${first}-${second}`);
    },
  },
  gradebook: {
    shape: {
      isHeader: (cells) =>
        [KEY_HEADINGS, [END_HEADING]].every((each) => findColumn(cells, each) !== undefined),
      needs: `"OrgDefinedId" or "Username", and "${END_HEADING}", as in the file from Brightspace's Grades > Export`,
    },
    readSheet,
    dropsUngradedRows: true,
    capsGrades: false,
    takesLatePenalty: false,
    aboveMaximumWarning: 'Brightspace lowers a grade to the maximum, unless the grade item has "Can Exceed"',
    matchingAdvice:
      "Brightspace's download has only names to match by, so export the grades with first and last names, and enter namesakes' grades by hand",
    endings: { ",": "csv", "\t": "tsv" },
  },
  feedbackZip: {
    advice:
      'In Brightspace, upload this zip first, with "Add Feedback Files" on the submissions page. Its files are drafts until you import the grades or publish them.',
    groupWarning:
      "It is not known how Brightspace gives out a group's feedback. Check the drafts before you publish them",
  },
  tables: {
    isHeader: (cells) => findColumn(cells, ["OrgDefinedId", END_HEADING]) !== undefined,
    toPlain: (table) => ({
      ...table,
      rows: table.rows.map((row) => ({
        ...row,
        cells: row.cells.map(withoutMark),
      })),
    }),
  },
};
