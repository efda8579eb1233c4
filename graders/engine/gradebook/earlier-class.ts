import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import type { Result } from "../model/result.js";
import { adjustmentKey, type Adjustment } from "./adjustment.js";
import type { ClassRecord, Tracking } from "./class-record.js";
import { gradesHeader, gradesRow } from "./grades-csv.js";
import type { WrittenGrades } from "./grades-edits.js";
import { PATHS, type OutFolder } from "./out-folder.js";

/** The class as the command before left it, to tell by what has changed since. */
export interface EarlierClass extends Tracking, Pick<ClassRecord, "assignment" | "entries"> {
  writtenGrades: WrittenGrades;
}

async function readResults(out: OutFolder): Promise<Result[]> {
  const results: Result[] = [];
  for (const student of await out.studentsWithResults()) {
    const result = await out.readResult(student);
    // The items are most of a result, and a large class must fit in memory.
    if (result)
      results.push({ ...result, criteria: result.criteria.map((each) => ({ ...each, items: [] })) });
  }
  return results;
}

function trackingFrom(results: readonly Result[], known: Tracking | undefined): Tracking {
  const adjustedSubmissions = { ...known?.adjustedSubmissions };
  const markMaxima: Record<string, number> = {};
  const seen = results.flatMap(({ student, criteria, adjustments = [] }) =>
    adjustments.map(({ stale, ...decision }): Adjustment => {
      const adjustment = { student, ...decision };
      const key = adjustmentKey(adjustment);
      const marked = criteria.find(({ id }) => id === decision.criterion);
      if (marked) markMaxima[key] = marked.maxScore;
      if (stale) adjustedSubmissions[key] ??= "other files";
      return adjustment;
    }),
  );
  return { adjustedSubmissions, markMaxima, seen };
}

/**
 * `stored` is the folder's record. What it lacks, because it is lost or is of the first release, is taken from
 * the stored results.
 */
export async function readEarlierClass(
  out: OutFolder,
  stored: ClassRecord | undefined,
  present: ClassRecord,
): Promise<EarlierClass> {
  const { assignment, entries } = stored ?? present;
  const copy = out.pathOf(PATHS.writtenGrades);
  const hasCopy = existsSync(copy);
  const results = stored?.seen && hasCopy ? [] : await readResults(out);
  const text = hasCopy
    ? await readFile(copy, "utf8")
    : gradesHeader(assignment) + results.map((result) => gradesRow(result, [], assignment)).join("");
  const tracking = stored?.seen ? stored : trackingFrom(results, stored);
  return { ...tracking, assignment, entries, writtenGrades: { text, isRebuilt: !hasCopy } };
}
