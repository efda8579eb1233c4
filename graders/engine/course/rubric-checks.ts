import { isMarkedByHand } from "../criteria/kinds.js";
import { withoutBonus } from "../model/bonus.js";
import type { Assignment, Criterion, Rubric } from "../model/rubric.js";
import { sumPoints } from "../model/scoring.js";
import { didYouMean } from "../model/wording.js";

export function repeatedIds(entries: readonly { id: string }[], where: string): string[] {
  return entries.flatMap(({ id }, index) =>
    entries.findIndex((other) => other.id === id) < index
      ? [`${where}[${index}].id: "${id}" is already taken. Give each its own id.`]
      : [],
  );
}

function needsItself(start: Criterion, criteria: readonly Criterion[]): boolean {
  const reached = new Set<Criterion>([start]);
  for (const criterion of reached) {
    const needed = criteria.filter(({ id }) => criterion.needs.includes(id));
    if (needed.includes(start)) return true;
    for (const next of needed) reached.add(next);
  }
  return false;
}

function needsProblems({ criteria }: Assignment, where: string): string[] {
  const known = [...criteria.map(({ id }) => id), ...criteria.map(({ kind }) => kind)];
  return criteria.flatMap((criterion, index) => {
    const key = `${where}[${index}].needs`;
    const isManual = (need: string): boolean =>
      criteria.some((each) => isMarkedByHand(each) && (each.id === need || each.kind === need));
    const isBonus = (need: string): boolean =>
      known.includes(need) && !withoutBonus(criteria).some(({ id, kind }) => id === need || kind === need);
    return [
      ...criterion.needs
        .filter((need) => !criterion.bonus && isBonus(need))
        .map((need) => `${key}: "${need}" is a bonus, so only another bonus can need it. Remove it.`),
      ...criterion.needs
        .filter((need) => !known.includes(need))
        .map((need) => `${key}: no criterion has the id or kind "${need}".${didYouMean(need, known)}`),
      ...criterion.needs
        .filter(isManual)
        .map(
          (need) => `${key}: "${need}" is marked by hand, after grading, so nothing can need it. Remove it.`,
        ),
      ...(needsItself(criterion, criteria)
        ? [`${key}: "${criterion.id}" ends up needing itself. Remove one need.`]
        : []),
    ];
  });
}

/** Finds the mistakes that involve several keys, which the schema cannot see. */
export function rubricProblems({ assignments }: Rubric): string[] {
  return [
    ...repeatedIds(assignments, "assignments"),
    ...assignments.flatMap((assignment, index) => {
      const where = `assignments[${index}].criteria`;
      return [...repeatedIds(assignment.criteria, where), ...needsProblems(assignment, where)];
    }),
  ];
}

/** This check is separate from the others, because `verify` reports it as a failure and goes on. */
export function pointsProblem({ id, points, criteria }: Assignment): string | undefined {
  const sum = sumPoints(withoutBonus(criteria).map((criterion) => criterion.points));
  if (sum === points) return undefined;
  const apart = criteria.some(({ bonus }) => bonus) ? " without the bonus" : "";
  return `The criteria of "${id}" add up to ${sum} points${apart}, but the assignment has ${points}. Change one or the other in rubric.json.`;
}
