import type { Item } from "../model/item.js";
import type { Criterion } from "../model/rubric.js";
import type { Causes } from "./causes.js";
import { kindNamed, kindOf } from "./kinds.js";

/** The items of which one must pass. A need is the id or the kind of other criteria. */
export function itemsNeeded(
  need: string,
  asker: Criterion,
  criteria: readonly Criterion[],
  itemsOf: (criterion: Criterion) => Item[],
): Item[] {
  return criteria
    .filter((each) => each !== asker && (each.id === need || each.kind === need))
    .flatMap(itemsOf);
}

/**
 * Blocks the items of each criterion until something has passed in all that it needs.
 * A need of which no item is at hand, as in a check without the hidden tests, blocks nothing.
 */
export function applyNeeds(
  criteria: readonly Criterion[],
  found: ReadonlyMap<string, Item[]>,
  causes: Causes,
): Map<string, Item[]> {
  const settled = new Map<string, Item[]>();

  function isUnmet(need: string, asker: Criterion): boolean {
    const items = itemsNeeded(need, asker, criteria, itemsOf);
    return items.length > 0 && !items.some(({ status }) => status === "passed");
  }

  function block(item: Item, criterion: Criterion, need: string): Item {
    const isToldAnyway = kindOf(criterion).explainsWhileBlocked === true && item.status !== "passed";
    if (item.status === "pending" || item.cause !== undefined || isToldAnyway) return item;
    const title = `These earn points once ${kindNamed(need)?.words?.need ?? `something passes in "${need}"`}`;
    const cause = causes.add(title, { kind: "needs", title, advice: "Work on that first." });
    return {
      ...item,
      status: item.status === "passed" ? "blocked" : item.status,
      credit: undefined,
      unsure: undefined,
      cause,
    };
  }

  function itemsOf(criterion: Criterion): Item[] {
    const items = found.get(criterion.id) ?? [];
    if (!settled.has(criterion.id)) {
      // It is entered before its needs are looked at, so that criteria which need each other cannot recurse forever.
      settled.set(criterion.id, items);
      const unmet = criterion.needs.find((need) => isUnmet(need, criterion));
      if (unmet !== undefined)
        settled.set(
          criterion.id,
          items.map((item) => block(item, criterion, unmet)),
        );
    }
    return settled.get(criterion.id) ?? items;
  }

  return new Map(criteria.map((criterion) => [criterion.id, itemsOf(criterion)]));
}
