/**
 * Our processes run much code a few times each, where V8's optimiser costs more than it saves.
 * This keeps it for very hot code. V8 renamed the setting after Node 20.
 */
export const OPTIMISE_LATE: string = process.versions.node.startsWith("20.")
  ? "--interrupt-budget=8000000"
  : "--invocation-count-for-turbofan=100000";

/** V8 starts with a small heap and collects all of it each time that it grows, which slows a process that lives briefly. */
export function startingHeap(limitMegabytes: number): string {
  return `--initial-old-space-size=${Math.floor(Math.min(limitMegabytes / 4, 96))}`;
}

/** V8 would begin with a small one and shrink it in every pause, and so copy short-lived syntax trees again and again. */
export const LARGE_YOUNG_GENERATION: string = "--min-semi-space-size=16";
