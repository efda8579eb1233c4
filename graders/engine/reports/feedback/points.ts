import { roundPoints } from "../../model/scoring.js";

/** At most two decimals, and never the maximum unless it was reached. */
export function shownPoints(points: number, maximum: number = Infinity): number {
  const rounded = roundPoints(points);
  return points < maximum && rounded >= maximum ? roundPoints(maximum - 0.01) : rounded;
}

/** "7.5 / 10". */
export function formatPoints(points: number, maximum: number): string {
  return `${shownPoints(points, maximum)} / ${roundPoints(maximum)}`;
}

/** "+2", "-2.5". */
export function signedPoints(points: number): string {
  return `${points > 0 ? "+" : ""}${roundPoints(points)}`;
}

/** A whole percentage that reads 100% only for all, and 0% only for none. */
export function formatShare(part: number, whole: number): string {
  if (part <= 0) return "0%";
  return part >= whole ? "100%" : `${Math.min(99, Math.max(1, Math.round((100 * part) / whole)))}%`;
}
