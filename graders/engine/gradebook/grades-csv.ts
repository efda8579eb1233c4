import type { Concern } from "../model/overview.js";
import type { Result } from "../model/result.js";
import type { Assignment } from "../model/rubric.js";
import { csvText, type Cell } from "./csv-text.js";
import { extraPoints } from "./final-result.js";

const FIRST_COLUMNS = [
  ...["student", "name", "status", "score", "max_score"],
  ...["lateness", "days_late", "late_penalty", "adjustments"],
];
const LAST_COLUMNS = ["group", "review"];

export function gradesHeader({ criteria }: Assignment): string {
  const taken = [...FIRST_COLUMNS, ...LAST_COLUMNS];
  const ids = criteria.map(({ id }) => (taken.includes(id) ? `criterion:${id}` : id));
  return csvText([[...FIRST_COLUMNS, ...ids, ...LAST_COLUMNS]]);
}

/** What is not known is blank, never 0. */
export function gradesRow(result: Result, concerns: readonly Concern[], { criteria }: Assignment): string {
  const { student, name, status, score, maxScore, lateness } = result;
  const known = lateness?.status === "unknown" ? undefined : lateness;
  const scores = new Map(result.criteria.map((criterion) => [criterion.id, criterion.score]));
  const review = concerns.map(({ heading, detail }) => (detail ? `${heading}: ${detail}` : heading));
  const cells: Cell[] = [
    ...[student, name, status, score, maxScore],
    ...[
      lateness?.status,
      known?.days,
      known?.penalty,
      score === null || result.scoreOverride ? null : extraPoints(result.adjustments),
    ],
    ...criteria.map(({ id }) => scores.get(id)),
    ...[result.group, review.join(" | ").replace(/\s+/g, " ")],
  ];
  return csvText([cells]);
}
