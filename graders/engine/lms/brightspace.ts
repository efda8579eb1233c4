import { idsAreOfPeople, type Lms, type Upload } from "./lms.js";

// Entries look like 1001-2002 - Student One - Oct 5, 2026 914 PM/ or … 914 PM - queue.ts.
// A name may contain " - ", so the date shows where it ends.
const DATE = String.raw`(?<date>\p{L}+\.? \d{1,2}|\d{1,2} \p{L}+\.?),? (?<year>\d{4})`;
const TIME = String.raw`(?<hour>\d{1,2})[:_]?(?<minute>\d\d)(?:\s(?<half>[AP])M)?`;
const PATTERN = new RegExp(
  String.raw`^(?<first>\d+)-(?<second>\d+) - (?<name>.+?) - ${DATE} ${TIME}(?: - (?<file>.+))?$`,
  "isu",
);
const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

type Parts = Partial<Record<string, string>>;

/** Undefined for a month in another language. */
function timeOf({ date = "", year, hour, minute, half }: Parts): string | undefined {
  const month = MONTHS.findIndex((name) => date.toLowerCase().includes(name)) + 1;
  const hours = half ? (Number(hour) % 12) + (half.toUpperCase() === "P" ? 12 : 0) : Number(hour);
  const [mm, dd, hh] = [month, Number(date.replace(/\D/g, "")), hours].map((part) =>
    String(part).padStart(2, "0"),
  );
  return month === 0 ? undefined : `${year}-${mm}-${dd}T${hh}:${minute}:00`;
}

function uploadsBy(names: readonly string[], idOf: (parts: Parts) => string): Upload[] {
  return names.flatMap((entry) => {
    const parts = PATTERN.exec(entry)?.groups;
    if (!parts) return [];
    return [{ id: idOf(parts), name: parts.name, submitted: timeOf(parts), entry, file: parts.file }];
  });
}

export const brightspace: Lms = {
  id: "brightspace",
  title: "Brightspace",
  download: {
    description: "A Brightspace download",
    ownFiles: ["index.html"],
    parse(names) {
      // The first number is assumed to be the user's id. Brightspace does not document it.
      const uploads = uploadsBy(names, ({ first = "" }) => first);
      return idsAreOfPeople(uploads)
        ? uploads
        : uploadsBy(names, ({ first, second }) => `${first}-${second}`);
    },
  },
};
