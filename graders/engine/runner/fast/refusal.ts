import type { Violation } from "../../model/outcome.js";

const ADVICE: ReadonlyMap<string, string> = new Map([
  [
    "process",
    "Print with console.log, take input through parameters, and throw an Error in place of process.exit.",
  ],
  ["crypto", "Use Math.random, or a counter for ids."],
  ["setImmediate", "Use setTimeout with a delay of 0."],
]);

/** Students read `what`, so it must be fixed words or source text, and never a value from a run. */
export function refusalOf(what: string, advice: string | undefined = ADVICE.get(what)): Violation {
  const fix = ["require", "module", "exports"].includes(what)
    ? " It belongs to CommonJS. Use import and export instead."
    : "";
  return { kind: "refused", message: `Refused: ${what} is not allowed in this assignment.${fix}`, advice };
}
