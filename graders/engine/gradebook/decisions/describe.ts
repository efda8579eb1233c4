import type { Decision } from "../../model/decision.js";
import { placeOf } from "../../model/place.js";
import { count, listOf, shorten } from "../../model/wording.js";

/** Such as `mark style=2`. */
export function summaryOf(decision: Decision): string {
  switch (decision.kind) {
    case "mark":
      return `mark ${decision.criterion}=${decision.value}`;
    case "points":
      return `points ${decision.value > 0 ? "+" : ""}${decision.value}`;
    case "score":
    case "due":
      return `${decision.kind} ${decision.value}`;
    case "dismiss":
      return decision.reviews.length > 0
        ? `dismiss ${count(decision.reviews.length, "reason")} for review`
        : "confirm what was flagged";
    case "item":
      return `${decision.verdict} "${shorten(decision.name, 60)}"`;
    case "comment":
      return `comment on ${placeOf(decision.place)}`;
    case "deductions": {
      const ids = decision.applied.map(({ deduction }) => deduction);
      if (ids.length > 0) return `deduct ${listOf(ids)} from ${decision.criterion}`;
      return decision.none
        ? `no deductions from ${decision.criterion}`
        : `leave ${decision.criterion} unmarked`;
    }
    case "replace":
      return `grade the replacement ${decision.replacement.slice(0, 8)}`;
    case "define":
      return decision.removed
        ? `remove the deduction ${decision.deduction}`
        : `define ${decision.deduction} as ${decision.points} off ${decision.criterion} ("${shorten(decision.text, 60)}")`;
    case "share":
      return `share the marking among ${listOf(decision.markers) || "nobody"}`;
    case "undo":
      return `undo ${listOf(decision.decisions.slice(0, 3))}${decision.decisions.length > 3 ? " and more" : ""}`;
  }
}

/** Such as `marker1's mark style=2 (4f0c9a1e)`. */
export function attributed(decision: Decision): string {
  return `${decision.by}'s ${summaryOf(decision)} (${decision.id})`;
}
