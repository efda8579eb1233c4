import { messageOf } from "./errors.js";
import type { Item } from "./item.js";
import type { CriterionResult, Result, ResultStatus } from "./result.js";
import { withReviewReasons } from "./review.js";
import type { Assignment, Criterion } from "./rubric.js";
import type { HeldSubmission } from "./submission.js";

const SMALLEST_STEP = 0.01;

export function roundPoints(points: number): number {
  // Adding 0 turns -0 into 0.
  return Math.round(points * 100 + 1e-9) / 100 + 0;
}

export function sumPoints(points: readonly (number | null)[]): number {
  return roundPoints(points.reduce((sum: number, each) => sum + (each ?? 0), 0));
}

function pointsFor({ points, allOrNothing }: Criterion, items: readonly Item[]): number {
  if (items.length === 0) return 0;
  if (items.every(({ status }) => status === "passed")) return points;
  if (allOrNothing) return 0;
  const credit = items.reduce((sum, item) => sum + (item.status === "passed" ? 1 : (item.credit ?? 0)), 0);
  // However small the miss, rounding must not hide it.
  return roundPoints(Math.max(0, Math.min((points * credit) / items.length, points - SMALLEST_STEP)));
}

/** The one place where items become points. There is no score while an item waits for a person's mark. */
export function scoreCriterion(criterion: Criterion, items: Item[]): CriterionResult {
  const { id, title, kind, points, bonus, hint } = criterion;
  const score = items.some(({ status }) => status === "pending") ? null : pointsFor(criterion, items);
  return { id, title, kind, score, maxScore: points, bonus: bonus || undefined, hint, items };
}

/** Totals the criteria of work that was graded. It knows nothing of penalties or adjustments. */
export function totalled(result: Result): Result {
  const subtotal = sumPoints(result.criteria.map(({ score }) => score));
  const isOpen = result.review.length > 0 || result.criteria.some(({ score }) => score === null);
  return { ...result, status: isOpen ? "needs-review" : "graded", score: subtotal, subtotal };
}

/** The criteria that wait for a mark. None does once the score has been set outright. */
export function unmarkedIn({
  criteria,
  scoreOverride,
}: Pick<Result, "criteria" | "scoreOverride">): CriterionResult[] {
  return scoreOverride ? [] : criteria.filter(({ score }) => score === null);
}

/** A result with no score: for work that is missing, is held, or broke the grader. */
export function unscoredResult(
  assignment: Assignment,
  student: string,
  status: ResultStatus,
  details: Partial<Pick<Result, "mode" | "notes" | "error" | "files">> = {},
): Result {
  return {
    schemaVersion: 1,
    view: "staff",
    mode: "grade",
    assignment: assignment.id,
    title: assignment.title,
    student,
    status,
    score: null,
    subtotal: null,
    maxScore: assignment.points,
    notes: [],
    review: [],
    causes: [],
    findings: [],
    criteria: [],
    files: [],
    sandbox: [],
    ...details,
  };
}

export function heldResult(
  assignment: Assignment,
  student: string,
  { reason, notes }: HeldSubmission,
): Result {
  const result = unscoredResult(assignment, student, "needs-review", { notes });
  return withReviewReasons(result, [{ id: "held", text: reason }]);
}

/** The result when the grader itself has failed. */
export function failedResult(
  assignment: Assignment,
  student: string,
  error: unknown,
  notes: string[] = [],
): Result {
  return unscoredResult(assignment, student, "grader-error", { notes, error: messageOf(error) });
}

export function isFailure({ status }: Item): boolean {
  return status !== "passed" && status !== "pending";
}
