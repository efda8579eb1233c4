// Applies what staff decided, and the late policy, to what the machine found. It is pure.
import { adjustmentKey, type Adjustment } from "../../gradebook/adjustment.js";
import {
  submissionMark,
  type ClassRecord,
  type Entry,
  type StoredWork,
} from "../../gradebook/class-record.js";
import { withLateness, type Standing } from "../../gradebook/final-result.js";
import type { Concern } from "../../model/overview.js";
import type { AppliedAdjustment, CriterionResult, Result } from "../../model/result.js";
import { reasonFromText, reviewReasonsOf, withReviewReasons } from "../../model/review.js";
import { totalled, unscoredResult } from "../../model/scoring.js";

export interface DecisionsInput {
  entry: Entry;
  /** Undefined if nothing was handed in. */
  work: StoredWork | undefined;
  adjustments: readonly Adjustment[];
  record: ClassRecord;
}

function marked(criterion: CriterionResult, adjustments: readonly AppliedAdjustment[]): CriterionResult {
  const mark = adjustments.find((each) => each.criterion === criterion.id);
  if (!mark) return criterion;
  const score = Number(mark.value);
  const { id, name = criterion.title } = criterion.items[0] ?? {};
  const isFull = score >= criterion.maxScore;
  const item = isFull ? { status: "passed" as const } : { status: "failed" as const, reason: mark.reason };
  return { ...criterion, score, items: [{ id, name, ...item }] };
}

function marksApplied(result: Result, adjustments: readonly AppliedAdjustment[]): Result {
  if (result.subtotal === null) return result;
  return totalled({ ...result, criteria: result.criteria.map((each) => marked(each, adjustments)) });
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
export function applyDecisions({ entry, work, adjustments, record }: DecisionsInput): Standing {
  const submission = submissionMark(work);
  const found = work?.result ?? unscoredResult(record.assignment, entry.id, "missing");
  const applied = adjustments.map((adjustment): AppliedAdjustment => {
    const { kind, criterion, value, reason } = adjustment;
    const madeFor = record.adjustedSubmissions[adjustmentKey(adjustment)] ?? submission;
    return { kind, criterion, value, reason, stale: madeFor !== submission || undefined };
  });
  const credited: Result = {
    ...withReviewReasons(found, [...entry.review.map(reasonFromText), ...reviewReasonsOf(found)]),
    student: entry.id,
    name: entry.name,
    group: entry.group,
    notes: [...entry.notes, ...found.notes],
    adjustments: applied.length > 0 ? applied : undefined,
  };
  const result = withLateness(marksApplied(credited, applied), record.policy, {
    submitted: entry.submitted,
    due: applied.find(({ kind }) => kind === "due")?.value.toString() ?? entry.extension,
  });
  return { entry, result, failure: work?.failure, concerns: concernsFor(entry, result, work?.failure) };
}
