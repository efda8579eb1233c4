// Finds what a marker names, or says what there is instead.
import { isMarkedByHand } from "../../criteria/kinds.js";
import type { ClassDecisions } from "../../gradebook/decisions/class-decisions.js";
import type { Deduction } from "../../model/decision.js";
import { InputError } from "../../model/errors.js";
import type { Assignment, Criterion } from "../../model/rubric.js";
import { didYouMean, fewOf, listOf, shorten } from "../../model/wording.js";

/** With no id, it is the only one. */
export function findManualCriterion(assignment: Assignment, id: string | undefined): Criterion {
  const manual = assignment.criteria.filter(isMarkedByHand);
  const [found, rival] = manual.filter(
    (each) => id === undefined || each.id.toLowerCase() === id.toLowerCase(),
  );
  if (found && !rival) return found;
  const ids = manual.map((each) => each.id);
  const those = ids.length > 0 ? `Name ${listOf(ids, "or")}` : `"${assignment.id}" has none`;
  const fault = id === undefined ? "A deduction needs" : `"${shorten(id, 40)}" is not`;
  throw new InputError(`${fault} a manual criterion. ${those}.`);
}

export function findDeduction({ deductions }: ClassDecisions, id: string): Deduction {
  const found = deductions.get(id);
  if (found) return found;
  const ids = [...deductions.keys()];
  const those = ids.length > 0 ? `There ${ids.length > 1 ? "are" : "is"} ${fewOf(ids)}` : "Define it first";
  throw new InputError(`There is no shared deduction "${shorten(id, 40)}".${didYouMean(id, ids)} ${those}.`);
}
