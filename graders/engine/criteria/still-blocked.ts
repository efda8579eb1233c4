import type { Item } from "../model/item.js";
import type { CriterionResult, Result } from "../model/result.js";
import type { Criterion } from "../model/rubric.js";
import { itemsNeeded } from "./needs.js";

/**
 * The criteria that were graded as waiting for something to pass, which staff have since passed.
 * They are not scored again, because a blocked item keeps neither its partial credit nor its doubt.
 * `passing` has the ids of items that are about to be passed.
 */
export function stillBlocked(
  rubric: readonly Criterion[],
  { criteria, causes, scoreOverride }: Result,
  passing: readonly string[] = [],
): CriterionResult[] {
  if (scoreOverride) return [];
  const itemsOf = ({ id }: Criterion): Item[] => criteria.find((each) => each.id === id)?.items ?? [];
  const gradedAs = ({ status, overruled }: Item): Item["status"] => overruled?.was ?? status;
  const passes = ({ id = "", status }: Item): boolean => status === "passed" || passing.includes(id);
  const waits = (item: Item): boolean =>
    !item.overruled && !passes(item) && causes.some(({ id, kind }) => id === item.cause && kind === "needs");

  function isStillBlocked(criterion: Criterion): boolean {
    const items = itemsOf(criterion);
    const needs = criterion.needs
      .map((need) => itemsNeeded(need, criterion, rubric, itemsOf))
      .filter((needed) => needed.length > 0);
    if (!items.some(waits) || !needs.every((needed) => needed.some(passes))) return false;
    const isNewlyMet = needs.some((needed) => needed.every((item) => gradedAs(item) !== "passed"));
    // Tests that pass on the stubs wait for another test of their own criterion.
    const hasNewPass = items.some((item) => passes(item) && gradedAs(item) !== "blocked");
    // An item that waits and has failed may have earned a part. Staff have seen to that once they overrule any.
    const isOpen =
      items.some((item) => waits(item) && item.status === "blocked") || !items.some((item) => item.overruled);
    return (isNewlyMet || hasNewPass) && isOpen;
  }

  const ids = rubric.filter(isStillBlocked).map(({ id }) => id);
  return criteria.filter(({ id }) => ids.includes(id));
}

export function stillBlockedAdvice({ title }: CriterionResult): string {
  return `"${title}" was blocked until something passed, and overruling does not grade it again. Overrule its blocked items too, or set the score.`;
}
