import { apportion } from "../../model/apportion.js";
import type { Item } from "../../model/item.js";
import type { CriterionResult } from "../../model/result.js";
import { isFailure, roundPoints } from "../../model/scoring.js";

/** The items of one finding, and its criteria. */
interface Claim {
  items: readonly string[];
  criteria: readonly string[];
}

/** A bonus that was not earned is no loss. */
export function pointsLost({ score, maxScore, bonus }: CriterionResult): number {
  return score === null || bonus ? 0 : Math.max(0, roundPoints(maxScore - score));
}

/** An item with all its credit can still cost the smallest step, so its weight is never 0. */
function missed({ credit = 0 }: Item): number {
  return Math.max(1 - credit, 1e-6);
}

/** What each claim costs: its share of what each criterion lost. The costs add up to the points lost exactly. */
export function costsOf(claims: readonly Claim[], criteria: readonly CriterionResult[]): number[] {
  const hundredths = criteria.map((criterion) => {
    const failures = new Map(criterion.items.filter(isFailure).map((item) => [item.id, missed(item)]));
    const weights = claims.map(({ items, criteria: concerned }) =>
      failures.size === 0
        ? Number(concerned.includes(criterion.id))
        : items.reduce((sum, id) => sum + (failures.get(id) ?? 0), 0),
    );
    return apportion(Math.round(pointsLost(criterion) * 100), weights);
  });
  return claims.map((_, index) => hundredths.reduce((sum, parts) => sum + (parts[index] ?? 0), 0) / 100);
}
