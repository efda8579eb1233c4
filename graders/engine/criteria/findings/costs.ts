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

/** Splits a whole number in proportion to the weights, by the largest remainders, so that the parts add up to it. */
function apportion(total: number, weights: readonly number[]): number[] {
  const sum = weights.reduce((all, weight) => all + weight, 0);
  if (sum === 0) return weights.map(() => 0);
  const exact = weights.map((weight) => (total * weight) / sum);
  const parts = exact.map((share) => Math.floor(share + 1e-9));
  const left = total - parts.reduce((all, part) => all + part, 0);
  const remainder = (index: number): number => (exact[index] ?? 0) - (parts[index] ?? 0);
  const roundedUp = new Set([...exact.keys()].sort((a, b) => remainder(b) - remainder(a)).slice(0, left));
  return parts.map((part, index) => part + Number(roundedUp.has(index)));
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
