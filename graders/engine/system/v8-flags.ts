/**
 * Our processes run much code a few times each, where V8's optimiser costs more than it saves. This keeps it for
 * functions that have run `budget` bytes of code. After Node 20, V8 counts their calls instead.
 */
function optimiseAfter(budget: number): string {
  return process.versions.node.startsWith("20.")
    ? `--interrupt-budget=${budget}`
    : "--invocation-count-for-turbofan=100000";
}

/** A worker's is the lowest, since each test file loads the student's code anew, and V8 then starts its count again. */
export const OPTIMISE_LATE: Readonly<Record<"testSuite" | "child" | "worker", string>> = {
  testSuite: optimiseAfter(8_000_000),
  child: optimiseAfter(1_000_000),
  worker: optimiseAfter(500_000),
};

/** V8 starts with a small heap and collects all of it each time that it grows, which slows a process that lives briefly. */
export function startingHeap(limitMegabytes: number): string {
  return `--initial-old-space-size=${Math.floor(Math.min(limitMegabytes / 4, 96))}`;
}

/** V8 would begin with a small one and shrink it in every pause, and so copy short-lived syntax trees again and again. */
export const LARGE_YOUNG_GENERATION: string = "--min-semi-space-size=16";
