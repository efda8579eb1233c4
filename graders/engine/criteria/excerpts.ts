import type { Files } from "../model/files.js";
import type { SourceLocation } from "../model/item.js";
import type { Result } from "../model/result.js";
import { shorten } from "../model/wording.js";

const LINES_AROUND = 2;
const LONGEST_LINE = 200;

/** The place with the lines around it, and on to `lastLine`. `all` has the lines of its file. */
export function excerptOf(
  location: SourceLocation,
  all: readonly string[],
  lastLine: number = 0,
): SourceLocation {
  const line = Math.min(location.line, all.length);
  const firstLine = Math.max(1, line - LINES_AROUND);
  const lines = all
    .slice(firstLine - 1, Math.max(line, lastLine) + LINES_AROUND)
    .map((text) => shorten(text, LONGEST_LINE));
  return { ...location, line, excerpt: { firstLine, lines } };
}

/** Gives every place in the result its lines from `files`, which must be the student's own. */
export function withExcerpts(result: Result, files: Files): Result {
  const linesOf = new Map(
    Object.entries(files).map(([file, text]) => [file, text.replace(/\n$/, "").split("\n")]),
  );
  const quoted = (location: SourceLocation | undefined): SourceLocation | undefined => {
    const all = location && linesOf.get(location.file);
    return all ? excerptOf(location, all) : location;
  };
  const placed = <Entry extends { location?: SourceLocation }>(entry: Entry): Entry => ({
    ...entry,
    location: quoted(entry.location),
  });
  return {
    ...result,
    causes: result.causes.map(placed),
    ownTests: result.ownTests?.map((test) => (test.status === "passed" ? test : placed(test))),
    criteria: result.criteria.map((criterion) => ({
      ...criterion,
      items: criterion.items.map((item) => ({
        ...placed(item),
        others: item.others?.map(placed),
        evidence: item.evidence && { ...item.evidence, thrownAt: quoted(item.evidence.thrownAt) },
      })),
    })),
  };
}
