// What staff wrote and decided, for every format.
import type { Decided, ItemStatus } from "../../model/item.js";
import { placeOf } from "../../model/place.js";
import type { Override } from "../../model/result.js";
import type { View } from "../../model/student-view.js";
import { sourceBlocks, textBlocks } from "./blocks.js";
import type { Entry, Section } from "./entries.js";
import { formatPoints } from "./points.js";

const MACHINE_VERDICTS: Record<ItemStatus, string> = {
  passed: "passed it",
  failed: "failed it",
  "timed-out": "timed it out",
  blocked: "could not check it",
  pending: "left it open",
};

/** The reason, with its marker where the view has that. */
export function reasonOf({ reason, by, stale }: Decided & { reason: string }): string {
  return `${reason}${by ? ` (${by})` : ""}${stale ? " (the submission has changed since)" : ""}`;
}

export function machineVerdict({ was }: Override, maxScore: number): string {
  if (was.score !== null) return formatPoints(was.score, maxScore);
  return was.status === "missing" ? "missing" : "no score";
}

/** A deduction that costs points is told of under its criterion, so only the others are listed here. */
function commentEntries({ comments = [], criteria }: View): Entry[] {
  const free = criteria.flatMap(({ title, deductions = [] }) =>
    deductions.filter(({ points }) => points === 0).map((each) => ({ ...each, title })),
  );
  return [...comments.map((each) => ({ ...each, title: "" })), ...free].map(
    ({ title, location, text, stale }) => ({
      name: location ? placeOf(location) : title,
      tags: stale ? ["the code has changed since"] : [],
      blocks: [...textBlocks(text), ...sourceBlocks(location)],
    }),
  );
}

function overrulingLines({ criteria, replacement, maxScore }: View): string[] {
  const items = criteria.flatMap((criterion) => criterion.items);
  return [
    ...(replacement
      ? [
          `Staff had other files graded (before that: ${machineVerdict(replacement, maxScore)}): ${reasonOf(replacement)}`,
        ]
      : []),
    ...items.flatMap(({ name, status, overruled }) =>
      overruled
        ? `Staff ${status} "${name}", where the grader ${MACHINE_VERDICTS[overruled.was]}: ${reasonOf(overruled)}`
        : [],
    ),
  ];
}

export function staffSections(view: View): Section[] {
  return [
    { kind: "comments", title: "Comments from staff", entries: commentEntries(view), lines: [] },
    { title: "Decided by staff", entries: [], lines: overrulingLines(view) },
  ];
}
