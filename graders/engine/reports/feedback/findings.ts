import { judgesBehaviour } from "../../criteria/kinds.js";
import { groupBy } from "../../model/group-by.js";
import type { Cause, Item } from "../../model/item.js";
import type { CriterionResult } from "../../model/result.js";
import { isFailure, roundPoints } from "../../model/scoring.js";
import type { View } from "../../model/student-view.js";
import { count, listOf } from "../../model/wording.js";
import { hintBlocks, textBlocks, withPlace, type Block } from "./blocks.js";
import { causeBlocks, entryOf, hintOf, needsEvidence, type Entry, type Failure } from "./entries.js";

/** One thing to fix: a root cause, the work that is not started, or a criterion's own failures. */
export interface Finding {
  kind: "cause" | "criterion" | "not-started" | "waiting";
  title: string;
  /** What to do first, if the title does not say. */
  step?: string;
  /** Such as "costs 2.5 points". A check has no points to lose. */
  cost?: string;
  /** The ids of the criteria that lose points because of it. */
  criteria: string[];
  /** The explanation that applies to all of its entries. */
  blocks: Block[];
  entries: Entry[];
  /** The checks that fail only because of it, grouped by criterion. */
  folded: { title: string; names: string[] }[];
}

const MOST_STUBS_NAMED = 3;

function pointsLost({ score, maxScore, bonus }: CriterionResult): number {
  return score === null || bonus ? 0 : maxScore - score;
}

function missed(items: readonly Item[]): number {
  return items.reduce((sum, { credit = 0 }) => sum + 1 - credit, 0);
}

function inPoints(points: number): string | undefined {
  return points > 0 ? `costs ${count(Math.max(0.01, roundPoints(points)), "point")}` : undefined;
}

/** What the failures cost. Each one accounts for its share of the points that its criterion lost. */
function impactOf(failures: readonly Failure[]): Pick<Finding, "cost" | "criteria" | "folded"> {
  const groups = [...groupBy(failures, ({ criterion }) => criterion)].map(([criterion, members]) => ({
    criterion,
    items: members.map(({ item }) => item),
  }));
  const points = groups.reduce((sum, { criterion, items }) => {
    const share = missed(items) / (missed(criterion.items.filter(isFailure)) || 1);
    return sum + pointsLost(criterion) * share;
  }, 0);
  return {
    cost: inPoints(points),
    criteria: groups.map(({ criterion }) => criterion.id),
    folded: groups.map(({ criterion, items }) => ({
      title: criterion.title,
      names: items.map(({ name }) => name),
    })),
  };
}

function causeFinding(cause: Cause, failures: readonly Failure[]): Finding {
  const example = needsEvidence(cause) ? failures.find(({ item }) => item.evidence) : undefined;
  return {
    kind: cause.kind === "needs" ? "waiting" : "cause",
    title: cause.title,
    blocks: causeBlocks(cause),
    // The example's hint is left out, because it is about the requirement and would distract from the cause.
    entries: example ? [entryOf(example, hintOf(example))] : [],
    ...impactOf(failures),
  };
}

/** Makes one finding of all stubs. It begins with the stub that the rubric needs first. */
function notStartedFindings(stubs: readonly Cause[], failures: readonly Failure[]): Finding[] {
  const needed = failures.flatMap(({ item }) => stubs.filter(({ id }) => id === item.cause));
  const [first, ...rest] = new Set([...needed, ...stubs]);
  if (!first) return [];
  const files = new Set(rest.flatMap(({ location }) => location?.file ?? []));
  const more =
    rest.length > MOST_STUBS_NAMED && files.size > 0
      ? [`After that, there is more to write in ${listOf([...files])}.`]
      : rest.map(({ title, location }) => withPlace(title, location));
  const blocks = [...textBlocks(first.title), ...causeBlocks(first), ...textBlocks(...more)];
  return [
    {
      kind: "not-started",
      title: "Not started",
      step: first.title,
      blocks,
      entries: [],
      ...impactOf(failures),
    },
  ];
}

function failsPreTest({ kind, items }: CriterionResult): boolean {
  return judgesBehaviour({ kind }) && items.some((item) => isFailure(item) && !item.hidden);
}

function criterionFinding(criterion: CriterionResult, failures: Failure[]): Finding {
  const hints = new Set(failures.map(hintOf));
  const sharedHint = failures.length > 1 && hints.size === 1 ? [...hints][0] : undefined;
  const visibleFirst = failures.toSorted((a, b) => Number(a.item.hidden ?? 0) - Number(b.item.hidden ?? 0));
  const isUnexplained = failures.length === 0;
  return {
    kind: "criterion",
    title: criterion.title,
    cost: isUnexplained ? inPoints(pointsLost(criterion)) : impactOf(failures).cost,
    criteria: [criterion.id],
    blocks: hintBlocks(isUnexplained ? criterion.hint : sharedHint),
    entries: visibleFirst.map((failure) => entryOf(failure, sharedHint)),
    folded: [],
  };
}

/**
 * What to fix, in order: root causes, each criterion's own failures, what is not started, and what
 * only waits for the rest. Criteria with a failing pre-test lead, as students can run that again.
 * Otherwise they keep the rubric's order, since later ones build on earlier ones.
 */
export function findingsOf(view: View): Finding[] {
  const failures = view.criteria.flatMap((criterion) =>
    criterion.items.filter(isFailure).map((item): Failure => ({ criterion, item })),
  );
  const causedBy = (causes: readonly Cause[]): Failure[] =>
    failures.filter(({ item }) => causes.some(({ id }) => id === item.cause));
  const caused = new Set(causedBy(view.causes));

  const criteria = view.criteria.toSorted((a, b) => Number(failsPreTest(b)) - Number(failsPreTest(a)));
  const ofCriteria = criteria.flatMap((criterion) => {
    const own = failures.filter((failure) => failure.criterion === criterion && !caused.has(failure));
    const lostWithoutItems = pointsLost(criterion) > 0 && !criterion.items.some(isFailure);
    return own.length > 0 || lostWithoutItems ? [criterionFinding(criterion, own)] : [];
  });
  const ofCauses = view.causes
    .filter(({ kind }) => kind !== "not-started")
    .map((cause) => causeFinding(cause, causedBy([cause])));
  const stubs = view.causes.filter(({ kind }) => kind === "not-started");
  return [
    ...ofCauses.filter(({ kind }) => kind === "cause"),
    ...ofCriteria,
    ...notStartedFindings(stubs, causedBy(stubs)),
    ...ofCauses.filter(({ kind }) => kind === "waiting"),
  ];
}

export function foldedLead({ folded }: Finding): string {
  const total = folded.reduce((sum, { names }) => sum + names.length, 0);
  return `${count(total, "check waits", "checks wait")} for this`;
}
