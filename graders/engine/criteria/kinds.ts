import { GraderError } from "../model/errors.js";
import type { Assignment } from "../model/rubric.js";
import type { Kind, Requirements } from "./kind.js";
import { coverage } from "./kinds/coverage.js";
import { efficiency } from "./kinds/efficiency.js";
import { lint } from "./kinds/lint.js";
import { manual } from "./kinds/manual.js";
import { mutants } from "./kinds/mutants.js";
import { structure } from "./kinds/structure.js";
import { tests } from "./kinds/tests.js";
import { types } from "./kinds/types.js";

export const KINDS: readonly Kind[] = [tests, efficiency, structure, types, lint, mutants, coverage, manual];

export function kindNamed(name: string): Kind | undefined {
  return KINDS.find((kind) => kind.name === name);
}

/** Takes a criterion or its result. */
export function kindOf({ kind: name }: { kind: string }): Kind {
  const kind = kindNamed(name);
  if (kind) return kind;
  throw new GraderError(`This version of Shipshape has no criterion of the kind "${name}".`);
}

export function isMarkedByHand(criterion: { kind: string }): boolean {
  return kindOf(criterion).judges === "by-hand";
}

export function judgesBehaviour(criterion: { kind: string }): boolean {
  return kindOf(criterion).judges === "behaviour";
}

export function judgesOwnTests(criterion: { kind: string }): boolean {
  return kindOf(criterion).judges === "own-tests";
}

export function gradesOwnTests({ criteria }: Pick<Assignment, "criteria">): boolean {
  return criteria.some(judgesOwnTests);
}

/** One requirement of each criterion that has it, by the criterion's id. */
export function required<Name extends keyof Requirements>(
  { criteria }: Pick<Assignment, "criteria">,
  name: Name,
): Map<string, NonNullable<Requirements[Name]>> {
  return new Map(
    criteria.flatMap((criterion) => {
      const requirement = kindOf(criterion).requires(criterion)[name];
      return requirement ? [[criterion.id, requirement] as const] : [];
    }),
  );
}
