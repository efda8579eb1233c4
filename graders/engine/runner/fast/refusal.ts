import type { Violation } from "./protocol.js";

/** Students read `what`, so it must be fixed words or source text, and never a value from a run. */
export function refusalOf(what: string): Violation {
  return { kind: "refused", message: `Refused: ${what} is not allowed in this assignment.` };
}
