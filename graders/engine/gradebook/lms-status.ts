// What an LMS's table says of a student's work, apart from when it came.
import type { StatusCells } from "../lms/lms.js";
import { hasOffset, isoOf, latest, momentOf, readableTime } from "./times.js";

export interface LmsStatus {
  /** The student's own deadline. It has no offset where the LMS gives only the time on its own clock. */
  due?: string;
  /** The student seems to have a deadline of their own, whose date cannot be read. */
  hasUnreadDue?: boolean;
  isDraft?: boolean;
  markedLate?: boolean;
  /** The deadline that follows from how late the LMS says the work is. */
  impliedDue?: string;
}

export function readStatus({ due, hasUnreadDue, isDraft, lateSeconds, submitted }: StatusCells): LmsStatus {
  const time = readableTime(submitted);
  return {
    due: readableTime(due),
    hasUnreadDue: hasUnreadDue || (due !== undefined && readableTime(due) === undefined),
    isDraft,
    markedLate: lateSeconds === undefined ? undefined : lateSeconds > 0,
    // The lateness is rounded to seconds, and deadlines are set in whole minutes.
    impliedDue:
      lateSeconds && time && hasOffset(time)
        ? isoOf(
            momentOf(time, "UTC")
              .minus({ seconds: lateSeconds - 1 })
              .startOf("minute"),
          )
        : undefined,
  };
}

/** A group's work has one status, with the latest deadline of any member. */
export function sharedStatus(statuses: readonly LmsStatus[]): LmsStatus | undefined {
  if (statuses.length === 0) return undefined;
  const marks = statuses.flatMap(({ markedLate }) => markedLate ?? []);
  return {
    due: latest(statuses.map(({ due }) => due)),
    hasUnreadDue: statuses.some(({ hasUnreadDue }) => hasUnreadDue) || undefined,
    isDraft: statuses.some(({ isDraft }) => isDraft) || undefined,
    markedLate: marks.length > 0 ? marks.every(Boolean) : undefined,
    impliedDue: latest(statuses.map(({ impliedDue }) => impliedDue)),
  };
}
