// Applies what staff decided, and the late policy, to what the machine found. It is pure.
import { adjustmentKey, type Adjustment } from "../../gradebook/adjustment.js";
import {
  submissionMark,
  type ClassRecord,
  type Entry,
  type StoredWork,
} from "../../gradebook/class-record.js";
import { Dismissals } from "../../gradebook/dismissal.js";
import { withLateness, type Standing } from "../../gradebook/final-result.js";
import type { Concern } from "../../model/overview.js";
import type { AppliedAdjustment, CriterionResult, Result } from "../../model/result.js";
import { reasonFromText, reviewReasonsOf, type ReviewReason } from "../../model/review.js";
import { totalled, unscoredResult } from "../../model/scoring.js";
import { shortHash } from "../../model/short-hash.js";

export interface DecisionsInput {
  entry: Entry;
  /** Undefined if nothing was handed in. */
  work: StoredWork | undefined;
  adjustments: readonly Adjustment[];
  record: ClassRecord;
}

interface Hold extends ReviewReason {
  concern: Concern;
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

function concernsFor(entry: Entry, result: Result): Concern[] {
  const concerns: Concern[] = [];
  if (entry.markedLate && result.lateness?.status === "unknown") {
    concerns.push({
      heading: "The LMS marks the work late but gives no time: pass --times to apply a penalty",
    });
  }
  return concerns;
}

/** The earlier result stays as it was, so this reason is kept beside it. */
function earlierResultHold(work: StoredWork | undefined): Hold[] {
  if (work?.failure === undefined || work.result.status === "grader-error") return [];
  const { submission, failedSubmission = submission, failure } = work;
  const ofWhat = failedSubmission === submission ? "an earlier run" : "an earlier run, on other files";
  const heading = `The grader failed, so the result is that of ${ofWhat}`;
  const id = `earlier-result/${shortHash(failedSubmission)}`;
  return [{ id, text: `${heading}.`, concern: { heading, detail: failure } }];
}

/** From what grading found to what the student gets: their name, marks, lateness and adjustments. */
export function applyDecisions({ entry, work, adjustments, record }: DecisionsInput): Standing {
  const submission = submissionMark(work);
  const found = work?.result ?? unscoredResult(record.assignment, entry.id, "missing");
  const applied = adjustments.flatMap((adjustment): AppliedAdjustment[] => {
    const { kind, criterion, value, reason } = adjustment;
    if (kind === "dismiss") return [];
    const madeFor = record.adjustedSubmissions[adjustmentKey(adjustment)] ?? submission;
    return [{ kind, criterion, value, reason, stale: madeFor !== submission || undefined }];
  });
  const credited: Result = {
    ...found,
    student: entry.id,
    name: entry.name,
    group: entry.group,
    notes: [...entry.notes, ...found.notes],
    adjustments: applied.length > 0 ? applied : undefined,
  };
  const scored = withLateness(marksApplied(credited, applied), record.policy, {
    submitted: entry.submitted,
    due: applied.find(({ kind }) => kind === "due")?.value.toString() ?? entry.extension,
  });

  // Each reason in this list gives `needs-review` and keeps the score out of an export, until staff dismiss its id.
  const reasons: ReviewReason[] = [
    // From intake and the roster.
    ...entry.review.map(reasonFromText),
    // From grading.
    ...reviewReasonsOf(scored),
  ];
  const dismissals = new Dismissals(adjustments, submission);
  const result = dismissals.settle(scored, reasons);
  const holds = dismissals.open(earlierResultHold(work));
  const concerns = [...holds.map(({ concern }) => concern), ...concernsFor(entry, result)];
  return { entry, result, holds, concerns };
}
