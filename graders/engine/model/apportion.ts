/**
 * Splits a whole number in proportion to the weights, by the largest remainders, so that the parts add up to it.
 * Each part gets `least` or more. Weights that are all 0 get nothing more.
 */
export function apportion(total: number, weights: readonly number[], least: number = 0): number[] {
  const sum = weights.reduce((all, weight) => all + weight, 0);
  const parts = weights.map(() => least);
  if (sum === 0) return parts;
  const lack = (index: number): number => (total * (weights[index] ?? 0)) / sum - (parts[index] ?? 0);
  for (let left = total - least * weights.length; left > 0;) {
    const shortest = parts.reduce((best, _part, index) => (lack(index) > lack(best) ? index : best), 0);
    const step = Math.min(left, Math.max(1, Math.floor(lack(shortest))));
    parts[shortest] = (parts[shortest] ?? 0) + step;
    left -= step;
  }
  return parts;
}
