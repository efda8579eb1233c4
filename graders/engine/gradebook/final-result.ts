import type { Concern } from "../model/overview.js";
import type { AppliedAdjustment, Lateness, Result } from "../model/result.js";
import type { ReviewReason } from "../model/review.js";
import { roundPoints, sumPoints } from "../model/scoring.js";
import type { Entry } from "./class-record.js";
import { latenessOf, type Timing } from "./lateness.js";
import type { Policy } from "./policy.js";

/** One student's final result, and what else staff should know of it. */
export interface Standing {
  entry: Entry;
  result: Result;
  /** Reasons that keep the score out of an export, but are no part of the result. For staff only. */
  holds: ReviewReason[];
  /** Reasons to look that the result does not give. For staff only. */
  concerns: Concern[];
}

export function extraPoints(adjustments: readonly AppliedAdjustment[] = []): number {
  return sumPoints(adjustments.map(({ kind, value }) => (kind === "points" ? Number(value) : 0)));
}

/** A penalty takes no more than was earned, and work with no score gets none from an adjustment. */
function settled(result: Result, lateness: Lateness | undefined): Result {
  const { subtotal, adjustments } = result;
  const due = lateness?.penalty ?? 0;
  // A penalty of all the assignment's points leaves no bonus either.
  const penalty = due > 0 && due >= result.maxScore ? (subtotal ?? 0) : Math.min(due, subtotal ?? 0);
  const score =
    subtotal === null ? null : Math.max(0, roundPoints(subtotal - penalty + extraPoints(adjustments)));
  return { ...result, score, lateness: lateness && { ...lateness, penalty } };
}

export function withoutLatePenalty(result: Result): Result {
  if (result.scoreOverride) return result;
  return settled(result, result.lateness && { ...result.lateness, penalty: 0 });
}

/** The result with its lateness and its final score. `due` takes the place of the policy's deadline. */
export function withLateness(
  result: Result,
  policy: Policy | undefined,
  { submitted, due = policy?.deadline, isOnTime, freeDays }: Partial<Omit<Timing, "maxScore">>,
): Result {
  const isTimed = due !== undefined && result.status !== "missing";
  return settled(
    result,
    isTimed
      ? latenessOf({ due, submitted, maxScore: result.maxScore, isOnTime, freeDays }, policy)
      : undefined,
  );
}
