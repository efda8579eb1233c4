// Which deadline counts for a student, and when a person should check it.
import { groupBy } from "../model/group-by.js";
import type { StudentSummary } from "../model/overview.js";
import { groupKey } from "../model/people.js";
import type { Result } from "../model/result.js";
import type { ReviewReason } from "../model/review.js";
import { count, listOf } from "../model/wording.js";
import type { Entry } from "./class-record.js";
import { withLateness } from "./final-result.js";
import { isBeforeDeadline } from "./lateness.js";
import type { LmsStatus } from "./lms-status.js";
import { inPolicyZone, type Policy } from "./policy.js";
import { hasOffset, latest } from "./times.js";

const DRAFT: ReviewReason = {
  id: "hand-in/draft",
  text: "The LMS has this work as a draft that was not submitted.",
};
const UNREAD_DUE: ReviewReason = {
  id: "lateness/unread-deadline",
  text: "The LMS seems to give another deadline for this work, which cannot be read. The late penalty may be wrong.",
};
const MARKED_LATE: ReviewReason = {
  id: "lateness/later-in-lms",
  text: "The LMS marks the work late, but its hand-in time is before the deadline. No penalty is taken.",
};
const UNSURE_FREE_DAYS: ReviewReason = {
  id: "lateness/unsure-free-days",
  text: "This student cannot be told from another in an earlier assignment, and may have fewer free late days than were counted.",
};

/**
 * Applies the latest of the class's deadline, an extension, the LMS's and `adjusted`, which is from `adjust --due`.
 * Where the LMS counts the work as less late than that, it may know of an extension, so the student gets its view.
 */
export function withDeadline(
  result: Result,
  entry: Entry,
  policy: Policy | undefined,
  adjusted: string | undefined,
): { scored: Result; reasons: ReviewReason[] } {
  const { submitted, extension } = entry;
  const freeDays = entry.freeLateDays?.left;
  const lms: LmsStatus = policy?.ignoreLmsDeadlines
    ? {}
    : { ...entry.lms, markedLate: entry.lms?.markedLate ?? entry.markedLate };
  const ownDue = lms.due !== undefined && hasOffset(lms.due) ? lms.due : undefined;
  const due = latest([policy?.deadline, extension, inPolicyZone(lms.due, policy) ?? ownDue, adjusted]);
  const byPolicy = withLateness(result, policy, { submitted, due, freeDays });
  const scored = withLateness(result, policy, {
    submitted,
    due: latest([due, inPolicyZone(lms.impliedDue, policy)]),
    freeDays,
    isOnTime: lms.markedLate === false,
  });
  const [asked = 0, taken = 0] = [byPolicy, scored].map(({ lateness }) => lateness?.penalty);
  const freeDaysUsed = scored.lateness?.freeDays?.used ?? 0;
  const lessLate: ReviewReason = {
    id: "lateness/earlier-in-lms",
    text: `The LMS counts the work as ${taken > 0 ? `${count(scored.lateness?.days ?? 0, "day")} late` : "on time"}, and the score follows it. By the course's deadline it is ${count(byPolicy.lateness?.days ?? 0, "day")} late, which would cost ${count(asked, "point")}.`,
  };
  const reasons = [
    entry.lms?.isDraft && DRAFT,
    taken < asked && lessLate,
    lms.hasUnreadDue && taken + freeDaysUsed > 0 && UNREAD_DUE,
    entry.freeLateDays?.isUnsure && freeDaysUsed > 0 && UNSURE_FREE_DAYS,
    lms.markedLate && policy?.penalty && isBeforeDeadline(submitted, policy) && MARKED_LATE,
  ];
  return {
    scored,
    reasons: result.subtotal === null ? [] : reasons.filter((each) => typeof each === "object"),
  };
}

/** Only `adjust --due` can give one member of a group a deadline that the others lack. */
export function unevenGroupWarnings(students: readonly StudentSummary[]): string[] {
  const timed = students.filter(({ group, lateness }) => group && lateness?.submitted);
  const groups = groupBy(timed, ({ group = "", lateness }) => `${groupKey(group)} ${lateness?.submitted}`);
  return [...groups.values()].flatMap((members) => {
    const fewestDays = Math.min(...members.map(({ lateness }) => lateness?.days ?? 0));
    const later = members
      .filter(({ lateness }) => lateness?.days !== fewestDays)
      .map(({ student }) => student);
    const [{ group }] = members;
    return later.length === 0
      ? []
      : `The members of ${group} have different deadlines, so the same work is later for ${listOf(later)}. To extend the whole group, name it: adjust <out> "${group}" --due <time>.`;
  });
}
