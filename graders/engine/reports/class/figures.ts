import type { StudentSummary } from "../../model/overview.js";
import type { ResultStatus } from "../../model/result.js";
import { count } from "../../model/wording.js";
import { shownPoints } from "../feedback/points.js";
import { STATUS_WORDS } from "../feedback/summary.js";

export interface ClassFigures {
  students: number;
  statuses: { status: ResultStatus; students: number }[];
  /** Taken over the students who have a score. It is absent if nobody has one. */
  averages?: { median: number; mean: number };
}

export interface Bin {
  from: number;
  /** The upper edge, which only the last bin includes. */
  to: number;
  students: number;
}

function scoresOf(students: readonly StudentSummary[]): number[] {
  return students.flatMap(({ score }) => score ?? []).sort((a, b) => a - b);
}

export function classFigures(students: readonly StudentSummary[]): ClassFigures {
  const scores = scoresOf(students);
  const middle = scores.slice(Math.floor((scores.length - 1) / 2), Math.floor(scores.length / 2) + 1);
  const meanOf = (values: number[]): number =>
    shownPoints(values.reduce((sum, value) => sum + value, 0) / values.length, students[0]?.maxScore);
  return {
    students: students.length,
    statuses: (Object.keys(STATUS_WORDS) as ResultStatus[])
      .map((status) => ({ status, students: students.filter((each) => each.status === status).length }))
      .filter((each) => each.students > 0),
    averages: scores.length > 0 ? { median: meanOf(middle), mean: meanOf(scores) } : undefined,
  };
}

/** What follows a number of students with this status. */
export function statusWords(status: ResultStatus, students: number): string {
  return status === "needs-review" && students > 1 ? "need review" : STATUS_WORDS[status];
}

/** "12 students: 10 graded, 2 missing. Median 85, mean 79.5." */
export function figuresText({ students, statuses, averages }: ClassFigures): string {
  const parts = statuses
    .map(({ status, students }) => `${students} ${statusWords(status, students)}`)
    .join(", ");
  const spread = averages ? ` Median ${averages.median}, mean ${averages.mean}.` : "";
  return `${count(students, "student")}${parts && `: ${parts}`}.${spread}`;
}

/** About ten bins with round edges. A score beyond either end counts in the bin at that end. */
export function histogram(students: readonly StudentSummary[], maxScore: number): Bin[] {
  const magnitude = 10 ** Math.floor(Math.log10(Math.max(maxScore, 1) / 10));
  const step = ([1, 2, 3, 5].find((each) => maxScore / (each * magnitude) <= 12) ?? 10) * magnitude;
  const length = Math.max(1, Math.ceil(maxScore / step - 1e-9));
  const indices = scoresOf(students).map((score) =>
    Math.min(length - 1, Math.max(0, Math.floor(score / step + 1e-9))),
  );
  return Array.from({ length }, (_, index) => ({
    from: shownPoints(index * step),
    to: shownPoints(Math.min(maxScore, (index + 1) * step)),
    students: indices.filter((each) => each === index).length,
  }));
}
