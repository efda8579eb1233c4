import type { Cause, Item } from "../../model/item.js";
import type { CriterionResult } from "../../model/result.js";
import { isFailure, roundPoints } from "../../model/scoring.js";
import type { View } from "../../model/student-view.js";
import { count } from "../../model/wording.js";
import { explanation, hintBlocks, sourceBlocks, textBlocks, type Block } from "./blocks.js";

/** One thing that did not pass, with its explanation. */
export interface Entry {
  name: string;
  /** Such as "hidden test" or "timed out". */
  tags: string[];
  blocks: Block[];
}

/** One thing to fix: a root cause, all that is not started, or a criterion's own failures. */
export interface Finding {
  kind: "cause" | "criterion" | "not-started" | "waiting";
  title: string;
  /** Such as "costs 2.5 points", or in a check "3 checks". */
  cost?: string;
  /** The ids of the criteria that lose by it. */
  criteria: string[];
  /** About the finding as a whole. */
  blocks: Block[];
  entries: Entry[];
  /** What fails only because of it, by criterion. */
  folded: { title: string; names: string[] }[];
}

interface Failure {
  criterion: CriterionResult;
  item: Item;
}

const MOST_STUBS_NAMED = 4;

function entryOf({ criterion, item }: Failure, sharedHint?: string): Entry {
  const hint = item.hint ?? criterion.hint;
  return {
    name: item.name,
    tags: [
      ...(item.hidden && criterion.kind === "tests" ? ["hidden test"] : []),
      ...(item.status === "timed-out" ? ["timed out"] : []),
    ],
    blocks: [
      ...explanation(item),
      ...(item.others ?? []).flatMap(({ message, location }) => explanation({ reason: message, location })),
      ...hintBlocks(hint === sharedHint ? undefined : hint),
    ],
  };
}

function causeBlocks({ advice, location }: Cause): Block[] {
  return [...sourceBlocks(location), ...textBlocks(advice)];
}

/** Where code ran and went wrong, a test's evidence shows how. Elsewhere it would only be noise. */
function needsEvidence({ kind }: Cause): boolean {
  return kind === "runaway" || kind === "set-up" || kind === "load-error";
}

function pointsLost({ score, maxScore }: CriterionResult): number {
  return score === null ? 0 : maxScore - score;
}

function missed(items: readonly Item[]): number {
  return items.reduce((sum, { credit = 0 }) => sum + 1 - credit, 0);
}

function inPoints(points: number): string | undefined {
  return points > 0 ? `costs ${count(Math.max(0.01, roundPoints(points)), "point")}` : undefined;
}

/** What the failures take from their criteria: each has its share of what its criterion lost. */
function impactOf(failures: readonly Failure[], view: View): Pick<Finding, "cost" | "criteria" | "folded"> {
  const groups = [...new Set(failures.map(({ criterion }) => criterion))].map((criterion) => ({
    criterion,
    items: failures.filter((failure) => failure.criterion === criterion).map(({ item }) => item),
  }));
  const points = groups.reduce((sum, { criterion, items }) => {
    const share = missed(items) / (missed(criterion.items.filter(isFailure)) || 1);
    return sum + pointsLost(criterion) * share;
  }, 0);
  const checks = failures.length > 0 ? count(failures.length, "check") : undefined;
  return {
    cost: view.mode === "check" ? checks : inPoints(points),
    criteria: groups.map(({ criterion }) => criterion.id),
    folded: groups.map(({ criterion, items }) => ({
      title: criterion.title,
      names: items.map(({ name }) => name),
    })),
  };
}

function causeFinding(cause: Cause, failures: readonly Failure[], view: View): Finding {
  const example = needsEvidence(cause) ? failures.find(({ item }) => item.evidence) : undefined;
  return {
    kind: cause.kind === "needs" ? "waiting" : "cause",
    title: cause.title,
    blocks: causeBlocks(cause),
    entries: example ? [entryOf(example)] : [],
    ...impactOf(failures, view),
  };
}

function notStartedFinding(first: Cause, rest: Cause[], failures: Failure[], view: View): Finding {
  const named = rest.slice(0, MOST_STUBS_NAMED).map(({ title }) => title.replace(/\.$/, ""));
  if (rest.length > named.length) named.push(`and ${rest.length - named.length} more`);
  return {
    kind: "not-started",
    title: "Not started",
    blocks: [
      ...textBlocks(first.title),
      ...causeBlocks(first),
      ...textBlocks(rest.length > 0 ? `After that: ${named.join("; ")}.` : undefined),
    ],
    entries: [],
    ...impactOf(failures, view),
  };
}

function criterionFinding(criterion: CriterionResult, failures: Failure[], view: View): Finding {
  const hints = new Set(failures.map(({ item }) => item.hint ?? criterion.hint));
  const sharedHint = failures.length > 1 && hints.size === 1 ? [...hints][0] : undefined;
  const visibleFirst = failures.toSorted((a, b) => Number(a.item.hidden ?? 0) - Number(b.item.hidden ?? 0));
  const isUnexplained = failures.length === 0;
  return {
    kind: "criterion",
    title: criterion.title,
    cost: isUnexplained ? inPoints(pointsLost(criterion)) : impactOf(failures, view).cost,
    criteria: [criterion.id],
    blocks: hintBlocks(isUnexplained ? criterion.hint : sharedHint),
    entries: visibleFirst.map((failure) => entryOf(failure, sharedHint)),
    folded: [],
  };
}

/**
 * What to fix, in order: root causes, each criterion's own failures, what is not started, and what
 * only waits for the rest. Criteria keep the rubric's order, since later ones build on earlier ones.
 */
export function findingsOf(view: View): Finding[] {
  const failures = view.criteria.flatMap((criterion) =>
    criterion.items.filter(isFailure).map((item): Failure => ({ criterion, item })),
  );
  const causedBy = (causes: readonly Cause[]): Failure[] =>
    failures.filter(({ item }) => causes.some(({ id }) => id === item.cause));
  const caused = new Set(causedBy(view.causes));

  const ofCriteria = view.criteria.flatMap((criterion) => {
    const own = failures.filter((failure) => failure.criterion === criterion && !caused.has(failure));
    const lostWithoutItems = pointsLost(criterion) > 0 && !criterion.items.some(isFailure);
    return own.length > 0 || lostWithoutItems ? [criterionFinding(criterion, own, view)] : [];
  });
  const ofCauses = view.causes
    .filter(({ kind }) => kind !== "not-started")
    .map((cause) => causeFinding(cause, causedBy([cause]), view));
  const stubs = view.causes.filter(({ kind }) => kind === "not-started");
  const [firstStub, ...laterStubs] = stubs;
  return [
    ...ofCauses.filter(({ kind }) => kind === "cause"),
    ...ofCriteria,
    ...(firstStub ? [notStartedFinding(firstStub, laterStubs, causedBy(stubs), view)] : []),
    ...ofCauses.filter(({ kind }) => kind === "waiting"),
  ];
}

/** Why an item did not pass, for a format that shows each item by itself and so cannot fold. */
export function whyFailed(item: Item, criterion: CriterionResult, view: View): Block[] {
  const { blocks } = entryOf({ criterion, item });
  const cause = view.causes.find(({ id }) => id === item.cause);
  if (!cause) return blocks;
  return [...textBlocks(cause.title), ...causeBlocks(cause), ...(needsEvidence(cause) ? blocks : [])];
}

export function entryTitle({ name, tags }: Entry): string {
  return tags.length > 0 ? `${name} (${tags.join(", ")})` : name;
}

export function foldedLead({ folded }: Finding): string {
  const total = folded.reduce((sum, { names }) => sum + names.length, 0);
  return `${count(total, "check waits", "checks wait")} for this`;
}
