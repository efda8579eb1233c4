import type { Decision, DecisionOf } from "../../model/decision.js";
import { placeOf } from "../../model/place.js";
import { visibleText } from "../../model/safe-text.js";
import { count, listOf, shorten } from "../../model/wording.js";
import { signedPoints } from "../../reports/feedback/points.js";
import type { ClassState } from "../protocol.js";

const LONGEST_QUOTE = 60;
const LONGEST_REASON = 160;

type Names = Pick<ClassState, "criteria" | "deductions">;

/** In the time zone that it was written in. */
export function readableTime(time: string): string {
  return time.slice(0, "2026-10-05T23:59".length).replace("T", " ");
}

function deductionWords({ points, text }: { points: number; text: string }): string {
  return `${signedPoints(-points)} ${shorten(text, LONGEST_QUOTE)}`;
}

function deductionsWords({ applied, none }: DecisionOf<"deductions">, { deductions }: Names): string {
  const words = applied.map(({ deduction }) => {
    const known = deductions.find(({ id }) => id === deduction);
    return known ? deductionWords(known) : "a deduction that was removed";
  });
  return words.join("; ") || (none ? "no deductions" : "unmarked");
}

function wordsOf(decision: Decision, names: Names): string {
  const titleOf = (id: string): string => names.criteria.find((each) => each.id === id)?.title ?? id;
  switch (decision.kind) {
    case "mark":
      return `${titleOf(decision.criterion)}: ${decision.value} / ${decision.outOf}`;
    case "deductions":
      return `${titleOf(decision.criterion)}: ${deductionsWords(decision, names)}`;
    case "points":
      return `Points ${signedPoints(decision.value)}`;
    case "score":
      return `Score set to ${decision.value}`;
    case "due":
      return `Deadline moved to ${readableTime(decision.value)}`;
    case "dismiss":
      return decision.reviews.length > 0
        ? `Dismissed ${count(decision.reviews.length, "reason")} for review`
        : "Let the decisions stand";
    case "item":
      return `${decision.verdict === "pass" ? "Passed" : "Failed"} "${shorten(decision.name, LONGEST_QUOTE)}"`;
    case "comment":
      return `Comment at ${placeOf(decision.place)}`;
    case "replace":
      return "Graded a replacement";
    case "define":
      return `${decision.removed ? "Removed from" : "Deduction for"} ${titleOf(decision.criterion)}: ${deductionWords(decision)}`;
    case "share":
      return `Shared out among ${listOf(decision.markers) || "nobody"}`;
    case "undo":
      return `Undid ${count(decision.decisions.length, "decision")}`;
  }
}

/** A decision as a marker reads it: with titles and words, where the command line has ids. */
export function describe(decision: Decision, names: Names): string {
  const reason = decision.reason && ` (${shorten(decision.reason, LONGEST_REASON)})`;
  return visibleText(wordsOf(decision, names) + reason);
}
