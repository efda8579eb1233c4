import type { Finding } from "./finding.js";
import type { Evidence, Item } from "./item.js";
import type { CriterionResult, OwnTest, Override, Result } from "./result.js";

/** A result with nothing secret in it. Only `studentView` makes one. */
export interface StudentView extends Omit<Result, "view" | "error"> {
  view: "student";
}

/** What a report that serves both readers accepts. */
export type View = Result | StudentView;

function pick<Data extends object, Key extends keyof Data>(
  data: Data,
  keys: readonly Key[],
): Pick<Data, Key> {
  return Object.fromEntries(keys.flatMap((key) => (key in data ? [[key, data[key]]] : []))) as Pick<
    Data,
    Key
  >;
}

function visibleEvidence(evidence: Evidence | undefined): Evidence | undefined {
  const values = ["message", "call", "expected", "actual", "thrownAt"] as const;
  return evidence && pick(evidence, [...values, "logs", "droppedCharacters", "pictures"]);
}

function visibleItem(item: Item, { show }: CriterionResult): Item {
  const verdict = ["id", "name", "status", "hidden", "unsure", "forgiven", "credit"] as const;
  const visible: Item = pick(item, [...verdict, "reason", "hint", "location", "cause"]);
  if (item.overruled) visible.overruled = pick(item.overruled, ["was", "reason", "stale"]);
  return item.hidden && show !== "all"
    ? visible
    : { ...visible, others: item.others, evidence: visibleEvidence(item.evidence) };
}

function visibleCriterion(criterion: CriterionResult): CriterionResult {
  const visible = pick(criterion, ["id", "title", "kind", "score", "maxScore", "bonus", "hint"]);
  return {
    ...visible,
    ...pick(criterion, ["machineScore", "show"]),
    items: criterion.items.map((item) => visibleItem(item, criterion)),
    deductions: criterion.deductions?.map((each) =>
      pick(each, ["id", "points", "text", "location", "stale"]),
    ),
  };
}

function visibleOverride(override: Override | undefined): Override | undefined {
  return override && { ...pick(override, ["reason", "stale"]), was: pick(override.was, ["status", "score"]) };
}

function visibleFinding({ example, places, ...finding }: Finding): Finding {
  return {
    ...pick(finding, ["id", "key", "kind", "title", "cost", "items", "criteria", "causes"]),
    places: places.map((place) => pick(place, ["file", "line", "column", "member", "excerpt"])),
    example: example && !example.hidden ? pick(example, ["calls", "expected", "actual"]) : undefined,
  };
}

/** In a grade, the evidence comes from a run on the reference. In a check, it is from the student's own code. */
function visibleOwnTest(test: OwnTest, { mode }: Result): OwnTest {
  const visible = pick(test, ["name", "location", "status", "reason"]);
  return mode === "check" ? { ...visible, evidence: visibleEvidence(test.evidence) } : visible;
}

/** Copies by name at every level, so that a new field stays secret until it is listed here. */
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
    reviewIds: result.reviewIds,
    causes: result.causes.map((cause) => pick(cause, ["id", "kind", "title", "advice", "location"])),
    // A program may pass a result that was stored before findings existed.
    findings: ((result as Partial<Result>).findings ?? []).map(visibleFinding),
    criteria: result.criteria.map(visibleCriterion),
    files: result.files,
    ownTests: result.ownTests?.map((test) => visibleOwnTest(test, result)),
    coverage: result.coverage?.map((file) => pick(file, ["file", "lines", "uncoveredLines"])),
    gradedLater: result.gradedLater,
    sandbox: result.sandbox,
    lateness:
      result.lateness && pick(result.lateness, ["status", "due", "submitted", "days", "freeDays", "penalty"]),
    adjustments: result.adjustments?.map((each) =>
      pick(each, ["kind", "criterion", "value", "reason", "stale"]),
    ),
    comments: result.comments?.map((each) => pick(each, ["id", "location", "text", "stale"])),
    scoreOverride: visibleOverride(result.scoreOverride),
    replacement: visibleOverride(result.replacement),
  };
}
