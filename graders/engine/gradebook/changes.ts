import { kindNamed } from "../criteria/kinds.js";
import type { CriterionResult, Result } from "../model/result.js";
import { roundPoints } from "../model/scoring.js";
import { entriesOf, type Entry } from "./class-record.js";
import { csvText } from "./csv-text.js";
import { extraPoints } from "./final-result.js";
import type { OutFolder } from "./out-folder.js";

/** How one student's result moved in a regrade. */
export interface Change {
  student: string;
  name?: string;
  before: number | null;
  after: number | null;
  /** A missing score counts as 0 here, so that losing one is listed among the decreases. */
  difference: number;
  reasons: string[];
}

function moved(what: string, before: unknown, after: unknown, detail: string = ""): string[] {
  const show = (value: unknown): string =>
    typeof value === "number" || typeof value === "string" ? String(value) : "none";
  return show(before) === show(after) ? [] : [`${what} ${show(before)} → ${show(after)}${detail}`];
}

/** The first item that now fails or else now passes, with a count of the others. */
function turnedItems(before: CriterionResult | undefined, after: CriterionResult | undefined): string {
  if (!before || !after) return "";
  // A mark that was still to be given did not fail.
  if (kindNamed(after.kind)?.judges === "by-hand" && before.maxScore === after.maxScore) return "";
  const failing = ({ items }: CriterionResult): string[] =>
    items.filter(({ status }) => status !== "passed").map(({ name }) => name);
  const [failed, fails] = [failing(before), failing(after)];
  const worse = fails.filter((name) => !failed.includes(name));
  const [first, ...others] = worse.length > 0 ? worse : failed.filter((name) => !fails.includes(name));
  if (first === undefined) return before.maxScore === after.maxScore ? "" : ` (now out of ${after.maxScore})`;
  const more = others.length > 0 ? ` and ${others.length} more` : "";
  return ` (${worse.length > 0 ? "now fails" : "no longer fails"} "${first}"${more})`;
}

function movedCriteria(before: Result, after: Result): string[] {
  const ids = new Set([...after.criteria, ...before.criteria].map(({ id }) => id));
  return [...ids].flatMap((id) => {
    const [was, is] = [before, after].map(({ criteria }) => criteria.find((each) => each.id === id));
    return moved(id, was?.score, is?.score, turnedItems(was, is));
  });
}

function reasonsFor(before: Result | undefined, after: Result | undefined): string[] {
  if (!before || !after) return [after ? "new in the class" : "no longer in the download or the roster"];
  const status = moved("status", before.status, after.status);
  const outright = ({ scoreOverride, score }: Result): number | null | undefined => scoreOverride && score;
  const decided = [
    ...(!before.replacement === !after.replacement
      ? []
      : [after.replacement ? "staff replaced the files" : "the download's files count again"]),
    ...moved("score set outright", outright(before), outright(after)),
  ];
  if (before.score === null || after.score === null) return [...status, ...decided];
  return [
    ...status,
    ...decided,
    ...movedCriteria(before, after),
    ...moved("late penalty", before.lateness?.penalty ?? 0, after.lateness?.penalty ?? 0),
    ...moved("adjustments", extraPoints(before.adjustments), extraPoints(after.adjustments)),
  ];
}

/** Undefined if no points and no status moved. */
export function changeBetween(before: Result | undefined, after: Result | undefined): Change | undefined {
  const either = after ?? before;
  const reasons = reasonsFor(before, after);
  if (!either || reasons.length === 0) return undefined;
  return {
    student: either.student,
    name: either.name,
    before: before?.score ?? null,
    after: after?.score ?? null,
    difference: roundPoints((after?.score ?? 0) - (before?.score ?? 0)),
    reasons,
  };
}

async function entriesIn(folder: OutFolder): Promise<Map<string, Entry | undefined>> {
  const record = await folder.readRecord();
  // Without the record, the results can still be compared.
  if (!record) return new Map((await folder.studentsWithResults()).map((id) => [id, undefined]));
  return new Map(entriesOf(record).map((entry) => [entry.id, entry]));
}

async function submissionIn(folder: OutFolder, entry: Entry | undefined): Promise<string | undefined> {
  return entry?.work === undefined ? undefined : (await folder.readWork(entry.work))?.submission;
}

/** Decreases first. `differs` also covers results whose points all stayed. */
export async function listChanges(
  earlier: OutFolder,
  present: OutFolder,
): Promise<{ changes: Change[]; differs: boolean }> {
  const [were, are] = [await entriesIn(earlier), await entriesIn(present)];
  const changes: Change[] = [];
  let differs = false;
  for (const id of new Set([...are.keys(), ...were.keys()])) {
    const [before, after] = await Promise.all([earlier.readResult(id), present.readResult(id)]);
    // The earlier result is damaged, so there is nothing to compare with.
    if (were.has(id) && !before) continue;
    differs ||= JSON.stringify(before) !== JSON.stringify(after);
    const change = changeBetween(before, after);
    if (!change) continue;
    const [was, is] = [await submissionIn(earlier, were.get(id)), await submissionIn(present, are.get(id))];
    if (was && is && was !== is) change.reasons.unshift("the submission changed");
    changes.push(change);
  }
  return { changes: changes.sort((a, b) => a.difference - b.difference), differs };
}

export function changesCsv(changes: readonly Change[]): string {
  return csvText([
    ["student", "name", "before", "after", "why"],
    ...changes.map(({ student, name, before, after, reasons }) => [
      student,
      name,
      before,
      after,
      reasons.join("; "),
    ]),
  ]);
}
