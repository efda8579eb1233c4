// Applies what staff decided, and the late policy, to what the machine found. It is pure.
import { withFindings } from "../../criteria/findings/findings.js";
import { stillBlocked, stillBlockedAdvice } from "../../criteria/still-blocked.js";
import { adjustmentKey, describeAdjustment, type Adjustment } from "../../gradebook/adjustment.js";
import {
  submissionMark,
  type ClassRecord,
  type Entry,
  type StoredWork,
} from "../../gradebook/class-record.js";
import type { StudentCase } from "../../gradebook/decisions/decided-class.js";
import { Judgements } from "../../gradebook/decisions/judgements.js";
import { contentId, REMOVAL } from "../../gradebook/decisions/rows.js";
import { withDeadline } from "../../gradebook/deadline.js";
import { Dismissals } from "../../gradebook/dismissal.js";
import type { Standing } from "../../gradebook/final-result.js";
import type { Concern } from "../../model/overview.js";
import type { AppliedAdjustment, CriterionResult, Result } from "../../model/result.js";
import { reasonFromText, reviewReasonsOf, type ReviewReason } from "../../model/review.js";
import { totalled, unscoredResult } from "../../model/scoring.js";
import { shortHash } from "../../model/short-hash.js";

/** What is left out is taken as empty. */
export type DecisionsInput = Pick<StudentCase, "entry" | "work" | "adjustments" | "record"> &
  Partial<StudentCase>;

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

function concernsFor(entry: Entry, result: Result, { assignment }: ClassRecord): Concern[] {
  const concerns: Concern[] = stillBlocked(assignment.criteria, result).map((criterion) => ({
    heading: "A criterion is still blocked after an overruling",
    detail: stillBlockedAdvice(criterion),
  }));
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

/** These are lifted in the class record, and not by a row, since the same row may be lost again. */
function removalHolds({ id }: Entry, { removed = [] }: ClassRecord): Hold[] {
  const heading = "An adjustment has gone from adjustments.csv";
  return removed
    .filter(({ student, confirmed }) => student === id && !confirmed)
    .map(describeAdjustment)
    .map((detail) => ({ id: REMOVAL, text: `${heading}: ${detail}.`, concern: { heading, detail } }));
}

function marksAgainstOtherMaxima(adjustments: readonly Adjustment[], record: ClassRecord): ReviewReason[] {
  return record.assignment.criteria.flatMap(({ id, title, points }) => {
    const mark = adjustments.find(({ criterion }) => criterion === id);
    const maximum = mark && record.markMaxima?.[adjustmentKey(mark)];
    if (maximum === undefined || maximum === points) return [];
    return {
      id: `maximum/${id}/${maximum}-${points}`,
      text: `"${title}" was marked out of ${maximum}, and is now worth ${points}. Staff need to confirm the mark or give it again.`,
    };
  });
}

function missedGroupAdjustments({ id }: Entry, { missed = [] }: ClassRecord): ReviewReason[] {
  const keys = missed.filter(({ student }) => student === id).map(adjustmentKey);
  const text =
    "The other members of the group were adjusted before this student joined it. Staff need to give the same adjustment, or let the difference stand.";
  return keys.length > 0 ? [{ id: `joined/${shortHash(keys.join())}`, text }] : [];
}

/** From what grading found to what the student gets: their name, marks, lateness and adjustments. */
export function applyDecisions(input: DecisionsInput): Standing {
  const { entry, work, adjustments, record, decisions = [], deductions = [], conflicts = [] } = input;
  const judgements = new Judgements({ ...input, decisions, deductions, conflicts });
  const submission = submissionMark(work);
  const found = work?.result ?? unscoredResult(record.assignment, entry.id, "missing");
  const applied = adjustments.flatMap((adjustment): AppliedAdjustment[] => {
    const { kind, criterion, value, reason } = adjustment;
    if (kind === "dismiss") return [];
    const madeFor = record.adjustedSubmissions[adjustmentKey(adjustment)] ?? submission;
    const isStale = madeFor !== submission && !judgements.isConfirmed(contentId(adjustment));
    return [{ kind, criterion, value, reason, stale: isStale || undefined }];
  });
  const credited: Result = {
    ...found,
    student: entry.id,
    name: entry.name,
    group: entry.group,
    notes: [...entry.notes, ...found.notes],
    adjustments: applied.length > 0 ? applied : undefined,
  };
  const due = applied.find(({ kind }) => kind === "due")?.value.toString();
  const { scored, reasons: timing } = withDeadline(
    marksApplied(judgements.applied(credited), applied),
    entry,
    record.policy,
    due,
  );

  // Each reason in this list gives `needs-review` and keeps the score out of an export, until staff dismiss its id.
  const reasons: ReviewReason[] = [
    // From intake and the roster.
    ...entry.review.map(reasonFromText),
    // From grading.
    ...reviewReasonsOf(scored),
    // From what the LMS says of the hand-in.
    ...timing,
    // From what has changed since staff decided.
    ...marksAgainstOtherMaxima(adjustments, record),
    ...missedGroupAdjustments(entry, record),
    ...judgements.outdated(scored),
  ];
  const dismissals = new Dismissals(adjustments, submission);
  const result = withFindings(judgements.concluded(dismissals.settle(scored, reasons)));
  const failures = result.scoreOverride ? [] : dismissals.open(earlierResultHold(work));
  const holds = [...removalHolds(entry, record), ...failures];
  const concerns = [
    ...conflicts.map(({ text }) => ({ heading: "Markers' decisions are in conflict", detail: text })),
    ...holds.map(({ concern }) => concern),
    ...concernsFor(entry, result, record),
  ];
  return { entry, result, holds, concerns };
}
