import type { Item } from "../model/item.js";
import type { FileCoverage } from "../model/result.js";
import type { CriterionOf } from "../model/rubric.js";

/** In a check, a share below the target is work still to do, not a failure. */
export function coverageItem(
  { target }: CriterionOf<"coverage">,
  files: readonly FileCoverage[],
  mode: "grade" | "check",
): Item {
  const name = `Your tests run at least ${target}% of the lines of your code`;
  const lines = files.reduce((sum, file) => sum + file.lines, 0);
  const covered = lines - files.reduce((sum, file) => sum + file.uncoveredLines.length, 0);
  if (lines > 0 && covered * 100 >= target * lines) return { name, status: "passed" };
  const percent = lines === 0 ? 0 : (covered * 100) / lines;
  return {
    name,
    status: mode === "check" ? "pending" : "failed",
    reason:
      lines === 0
        ? "No test of yours that counts runs any of your code."
        : `They run ${covered} of ${lines} lines (${Math.floor(percent)}%).`,
    credit: percent / target,
  };
}
