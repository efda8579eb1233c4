import { roundPoints, unmarkedIn } from "../../model/scoring.js";
import type { Entry } from "../class-record.js";
import { withoutLatePenalty, type Standing } from "../final-result.js";

/** What an LMS needs of one student's result. */
export interface Grade {
  entry: Entry;
  score: number | null;
  maxScore: number;
  isPenalised: boolean;
  daysLate?: number;
  /** Why the score is not to be uploaded. Always set when the score is null. */
  withheld?: string;
  /** Warnings about a score that is uploaded. */
  cautions: string[];
  /** What the student may read of the result, as lines of plain text. */
  summary?: () => string[];
}

/** A score below the maximum is never rounded up to full marks. */
export function scaled(score: number, from: number, to: number): number {
  const points = roundPoints((score * to) / from);
  return score < from && points >= to ? roundPoints(to - 0.01) : points;
}

function whyUnscored({ result: { status, score } }: Standing): string | undefined {
  if (score !== null) return undefined;
  if (status === "missing") return "Missing: nothing was handed in";
  return status === "grader-error" ? "The grader failed" : "Held for review";
}

function whyPending({ result, holds }: Standing): string | undefined {
  const unmarked = unmarkedIn(result).map(({ id }) => id);
  const flags = [...holds.map(({ text }) => text), ...result.review].join(" ").replace(/\.$/, "");
  const reasons = [
    unmarked.length > 0 && `A mark is pending for ${unmarked.join(", ")}`,
    flags && `The score needs review, which "adjust --dismiss" signs off: ${flags}`,
  ];
  return reasons.filter(Boolean).join(". ") || undefined;
}

/** A score that may still change is withheld, unless `includePending` is set. */
export function gradeOf(standing: Standing, includePending: boolean, latePenalty: boolean = true): Grade {
  const { entry } = standing;
  const result = latePenalty ? standing.result : withoutLatePenalty(standing.result);
  const pending = whyPending(standing);
  const isExtended = entry.extension !== undefined || result.adjustments?.some(({ kind }) => kind === "due");
  const cautions = [
    pending && `The score so far is written. ${pending}`,
    result.adjustments?.some(({ stale }) => stale) && "The submission has changed since it was adjusted",
    result.score !== standing.result.score &&
      "The late penalty is left out, so the feedback page shows a lower score",
    !latePenalty && isExtended && "Grant the same extension in the LMS, or it takes a penalty",
    latePenalty &&
      result.lateness?.status === "unknown" &&
      `${entry.markedLate ? "Marked late by the LMS, but the" : "The"} hand-in time is unknown, so no penalty is taken`,
  ];
  const held = includePending
    ? undefined
    : pending && `${pending} (--include-pending writes the score so far)`;
  return {
    entry,
    score: result.score,
    maxScore: result.maxScore,
    isPenalised: (result.lateness?.penalty ?? 0) > 0,
    daysLate: result.lateness?.days,
    withheld: entry.excused ? "Excused in the LMS" : (whyUnscored(standing) ?? held),
    cautions: cautions.filter((caution) => typeof caution === "string"),
  };
}
