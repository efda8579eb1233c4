import type { Lateness } from "../model/result.js";
import { roundPoints } from "../model/scoring.js";
import type { Policy } from "./policy.js";
import { hasOffset, isoOf, momentOf } from "./times.js";

export interface Timing {
  due: string;
  /** From the download or the times file, never from a file's date or the clock. */
  submitted: string | undefined;
  maxScore: number;
  /** The LMS says so, whatever the time. */
  isOnTime?: boolean;
  /** The free late days that the student has left. */
  freeDays?: number;
}

function penaltyFor(days: number, maxScore: number, penalty: Policy["penalty"]): number {
  const { percentPerDay = 0, pointsPerDay = 0, maxPercent = 100, maxPoints = maxScore } = penalty ?? {};
  const forEachDay = pointsPerDay + (percentPerDay * maxScore) / 100;
  return roundPoints(Math.min(days * forEachDay, maxPoints, (maxPercent * maxScore) / 100));
}

function spending(days: number, available: number | undefined): Pick<Lateness, "freeDays"> {
  if (available === undefined) return {};
  const used = Math.min(days, available);
  return { freeDays: { used, left: available - used } };
}

/** Each day begun after the grace counts whole. Days follow the zone's clock, so one may have 25 hours. */
export function latenessOf(
  { due, submitted, maxScore, isOnTime, freeDays }: Timing,
  policy: Policy | undefined,
): Lateness {
  const deadline = momentOf(due, policy?.timeZone);
  if (submitted === undefined)
    return {
      status: isOnTime ? "on-time" : "unknown",
      due: isoOf(deadline),
      days: 0,
      ...spending(0, freeDays),
      penalty: 0,
    };
  const clock = hasOffset(submitted) ? deadline : momentOf(policy?.deadline ?? due, policy?.timeZone);
  const handedIn = momentOf(submitted, clock.zone);
  const lastMoment = deadline.plus({ minutes: policy?.graceMinutes ?? 0 });
  const days = !isOnTime && handedIn > lastMoment ? Math.ceil(handedIn.diff(lastMoment, "days").days) : 0;
  return {
    status: days > 0 ? "late" : "on-time",
    due: isoOf(deadline),
    submitted: isoOf(handedIn),
    days,
    ...spending(days, freeDays),
    penalty: penaltyFor(Math.max(0, days - (freeDays ?? 0)), maxScore, policy?.penalty),
  };
}

/** Whether work needs neither the grace nor an extension to be on time. */
export function isBeforeDeadline(submitted: string | undefined, policy: Policy | undefined): boolean {
  if (policy?.deadline === undefined) return false;
  const timing = { due: policy.deadline, submitted, maxScore: 0 };
  return latenessOf(timing, { ...policy, graceMinutes: 0 }).status === "on-time";
}
