import type { Concern } from "../model/overview.js";
import type { AppliedAdjustment, CriterionResult, Lateness, Result } from "../model/result.js";
import { roundPoints, sumPoints, totalled, unscoredResult } from "../model/scoring.js";
import { adjustmentKey, type Adjustment } from "./adjustment.js";
import type { ClassRecord, Entry, StoredWork } from "./class-record.js";
import { latenessOf } from "./lateness.js";
import type { Policy } from "./policy.js";

/** One student's final result, and what else staff should know of it. */
export interface Standing {
  entry: Entry;
  result: Result;
  /** Why the latest attempt at grading failed. */
  failure?: string;
  /** Reasons to look that the result does not give. For staff only. */
  concerns: Concern[];
}

/** Changes when the student hands in other files. */
export function submissionMark(work: StoredWork | undefined): string {
  return work?.submission ?? "none";
}

export function extraPoints(adjustments: readonly AppliedAdjustment[] = []): number {
  return sumPoints(adjustments.map(({ kind, value }) => (kind === "points" ? Number(value) : 0)));
}

function marked(criterion: CriterionResult, adjustments: readonly AppliedAdjustment[]): CriterionResult {
  const mark = adjustments.find((each) => each.criterion === criterion.id);
  if (!mark) return criterion;
  const score = Number(mark.value);
  const name = criterion.items[0]?.name ?? criterion.title;
  const isFull = score >= criterion.maxScore;
  const item = isFull ? { status: "passed" as const } : { status: "failed" as const, reason: mark.reason };
  return { ...criterion, score, items: [{ name, ...item }] };
}

function marksApplied(result: Result, adjustments: readonly AppliedAdjustment[]): Result {
  if (result.subtotal === null) return result;
  return totalled({ ...result, criteria: result.criteria.map((each) => marked(each, adjustments)) });
}

/** A penalty takes no more than was earned, and work with no score gets none from an adjustment. */
function settled(result: Result, lateness: Lateness | undefined): Result {
  const { subtotal, adjustments } = result;
  const penalty = Math.min(lateness?.penalty ?? 0, subtotal ?? 0);
  const score =
    subtotal === null ? null : Math.max(0, roundPoints(subtotal - penalty + extraPoints(adjustments)));
  return { ...result, score, lateness: lateness && { ...lateness, penalty } };
}

/** The result with its lateness and its final score. `due` takes the place of the policy's deadline. */
export function withLateness(
  result: Result,
  policy: Policy | undefined,
  { submitted, due = policy?.deadline }: { submitted?: string; due?: string },
): Result {
  const isTimed = due !== undefined && result.status !== "missing";
  return settled(
    result,
    isTimed ? latenessOf({ due, submitted, maxScore: result.maxScore }, policy) : undefined,
  );
}

function concernsFor(entry: Entry, result: Result, failure: string | undefined): Concern[] {
  const concerns: Concern[] = [];
  if (failure !== undefined && result.status !== "grader-error") {
    concerns.push({ heading: "The grader failed, so the result is that of an earlier run", detail: failure });
  }
  if (entry.markedLate && result.lateness?.status === "unknown") {
    concerns.push({
      heading: "The LMS marks the work late but gives no time: pass --times to apply a penalty",
    });
  }
  return concerns;
}

/** From what grading found to what the student gets: their name, marks, lateness and adjustments. */
export function standingOf(
  entry: Entry,
  work: StoredWork | undefined,
  adjustments: readonly Adjustment[],
  record: ClassRecord,
): Standing {
  const submission = submissionMark(work);
  const found = work?.result ?? unscoredResult(record.assignment, entry.id, "missing");
  const applied = adjustments.map((adjustment): AppliedAdjustment => {
    const { kind, criterion, value, reason } = adjustment;
    const madeFor = record.adjustedSubmissions[adjustmentKey(adjustment)] ?? submission;
    return { kind, criterion, value, reason, stale: madeFor !== submission || undefined };
  });
  const credited: Result = {
    ...found,
    student: entry.id,
    name: entry.name,
    group: entry.group,
    notes: [...entry.notes, ...found.notes],
    review: [...entry.review, ...found.review],
    adjustments: applied.length > 0 ? applied : undefined,
  };
  const result = withLateness(marksApplied(credited, applied), record.policy, {
    submitted: entry.submitted,
    due: applied.find(({ kind }) => kind === "due")?.value.toString() ?? entry.extension,
  });
  return { entry, result, failure: work?.failure, concerns: concernsFor(entry, result, work?.failure) };
}
