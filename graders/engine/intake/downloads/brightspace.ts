import type { TreeNode } from "../files/tree.js";
import { idsAreOfPeople, withoutPrefix, type Format, type Upload } from "./format.js";

// 1001-2002 - Student One - Oct 5, 2026 914 PM/ or … 914 PM - queue.ts. Names may hold " - ", so the date anchors.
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

function uploadsBy(entries: readonly TreeNode[], idOf: (parts: Parts) => string): Upload[] {
  return entries.flatMap((entry) => {
    const parts = PATTERN.exec(entry.name)?.groups;
    if (!parts) return [];
    return [
      {
        id: idOf(parts),
        name: parts.name,
        submitted: timeOf(parts),
        entry,
        contents: withoutPrefix(entry, parts.file),
      },
    ];
  });
}

export const brightspace: Format = {
  id: "brightspace",
  title: "Brightspace",
  ownFiles: ["index.html"],
  claim(entries) {
    // The first number is taken for the user's id, which Brightspace does not document.
    const uploads = uploadsBy(entries, ({ first = "" }) => first);
    return idsAreOfPeople(uploads)
      ? uploads
      : uploadsBy(entries, ({ first, second }) => `${first}-${second}`);
  },
};
