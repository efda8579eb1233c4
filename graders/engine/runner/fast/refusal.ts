import type { Violation } from "../../model/outcome.js";

/** Students read `what`, so it must be fixed words or source text, and never a value from a run. */
export function refusalOf(what: string): Violation {
  const fix = ["require", "module", "exports"].includes(what)
    ? " It belongs to CommonJS. Use import and export instead."
    : "";
  return { kind: "refused", message: `Refused: ${what} is not allowed in this assignment.${fix}` };
}
