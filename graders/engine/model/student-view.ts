import type { Item } from "./item.js";
import type { OwnTest, Result } from "./result.js";

/** A result with nothing secret in it. Only `studentView` makes one. */
export interface StudentView extends Omit<Result, "view" | "error"> {
  view: "student";
}

/** What a report that serves both readers accepts. */
export type View = Result | StudentView;

function visibleItem(item: Item): Item {
  if (!item.hidden) return item;
  const { name, status, hidden, reason, hint, location, cause, credit } = item;
  return { name, status, hidden, reason, hint, location, cause, credit };
}

function visibleOwnTest({ name, location, status, reason }: OwnTest): OwnTest {
  return { name, location, status, reason };
}

/** Copies by name, so that a new field stays secret until it is listed here. */
export function studentView(result: Result): StudentView {
  return {
    schemaVersion: result.schemaVersion,
    view: "student",
    mode: result.mode,
    assignment: result.assignment,
    title: result.title,
    student: result.student,
    name: result.name,
    group: result.group,
    status: result.status,
    score: result.score,
    subtotal: result.subtotal,
    maxScore: result.maxScore,
    notes: result.notes,
    review: result.review,
    causes: result.causes,
    criteria: result.criteria.map((criterion) => ({ ...criterion, items: criterion.items.map(visibleItem) })),
    files: result.files,
    ownTests: result.mode === "check" ? result.ownTests : result.ownTests?.map(visibleOwnTest),
    coverage: result.coverage,
    gradedLater: result.gradedLater,
    sandbox: result.sandbox,
    lateness: result.lateness,
    adjustments: result.adjustments,
  };
}
