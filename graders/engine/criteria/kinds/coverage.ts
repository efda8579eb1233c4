import { z } from "zod";
import type { Item } from "../../model/item.js";
import type { Facts, Kind } from "../kind.js";

const options = z.object({
  target: z.number().gt(0).max(100).default(80).describe("The percentage of lines that earns every point."),
});

/** In a check, a share below the target is work still to do, not a failure. */
function coverageItem(target: number, { coverage: files, mode }: Facts): Item {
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

/** The student's own tests must run a share of the student's lines. */
export const coverage: Kind<z.infer<typeof options>> = {
  name: "coverage",
  options,
  judges: "own-tests",
  requires: () => ({ coverage: true }),
  items: ({ target }, facts) => [{ ...coverageItem(target, facts), identity: "lines" }],
  forKit: ({ target }) => ({ target }),
};
