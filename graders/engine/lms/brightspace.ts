import { monthIn } from "../model/months.js";
import { findColumn } from "../system/read-csv.js";
import { idsAreOfPeople, type Lms, type Upload } from "./lms.js";

// Entries look like 1001-2002 - Student One - Oct 5, 2026 914 PM/ or … 914 PM - queue.ts.
// A name may contain " - ", so the date shows where it ends.
const DATE = String.raw`(?<date>(?:(?! - ).){3,40}?),? (?<year>\d{4}),?`;
const TIME = String.raw`(?<hour>\d{1,2})(?:[:_.]| ?h ?)?(?<minute>\d\d)(?:\s?(?<half>[AP])\.?\s?M\.?)?`;
const PATTERN = new RegExp(
  String.raw`^(?<first>\d+)-(?<second>\d+) - (?<name>.+?) - (?<when>${DATE} ${TIME})(?: - (?<file>.+))?$`,
  "isu",
);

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
    const { name, when, file } = parts;
    return [{ id: idOf(parts), name, submitted: timeOf(parts), unreadTime: when, entry, file }];
  });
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
  tables: {
    isHeader: (cells) => findColumn(cells, ["OrgDefinedId", "End-of-Line Indicator"]) !== undefined,
    // Its exports put "#" before each id.
    toPlain: (table) => ({
      ...table,
      rows: table.rows.map((row) => ({
        ...row,
        cells: row.cells.map((cell) => cell.replace(/^#(?!N\/A$)/, "")),
      })),
    }),
  },
};
