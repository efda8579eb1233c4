import { isMarkedByHand, judgesOwnTests } from "../../criteria/kinds.js";
import { groupBy } from "../../model/group-by.js";
import type { ClassTally, ItemTally, StudentSummary } from "../../model/overview.js";

/** At this pass rate or below, the test or the handout may be at fault, provided there are enough results. */
const HARDLY_ANY = 0.2;
const FEWEST_TO_JUDGE = 4;

export interface ConcernGroup {
  heading: string;
  members: { student: StudentSummary; detail?: string }[];
}

export interface FailureGroup {
  failures: string[];
  students: StudentSummary[];
}

function urgency({ status, score }: StudentSummary): number {
  if (status === "grader-error") return 3;
  if (status === "missing") return 0;
  return score === null ? 2 : 1;
}

/** Groups students by why they need review. Those left without a score come first, then the rarer reasons. */
export function concernGroups(students: readonly StudentSummary[]): ConcernGroup[] {
  const all = students.flatMap((student) => student.concerns.map((concern) => ({ student, ...concern })));
  const rank = ({ members }: ConcernGroup): number =>
    members.reduce((most, { student }) => Math.max(most, urgency(student)), 0);
  return [...groupBy(all, ({ heading }) => heading)]
    .map(([heading, members]) => ({ heading, members }))
    .sort((a, b) => rank(b) - rank(a) || a.members.length - b.members.length);
}

export function nearlyEveryoneFails(passed: number, checked: number): boolean {
  return checked >= FEWEST_TO_JUDGE && passed <= checked * HARDLY_ANY;
}

export function hardItems({ criteria }: ClassTally): { criterion: string; item: ItemTally }[] {
  return [...criteria.values()]
    .filter((criterion) => !isMarkedByHand(criterion) && !criterion.bonus)
    .flatMap(({ title, items }) => [...items.values()].map((item) => ({ criterion: title, item })))
    .filter(({ item }) => nearlyEveryoneFails(item.passed, item.checked))
    .sort((a, b) => a.item.passed / a.item.checked - b.item.passed / b.item.checked);
}

/**
 * Students whose code fails exactly the same things, largest group first. What their own tests miss
 * is left out, since it differs between students who share a misunderstanding.
 */
export function failureGroups({ criteria, students }: ClassTally): FailureGroup[] {
  const names = new Map(
    [...criteria.values()]
      .filter((criterion) => !isMarkedByHand(criterion) && !judgesOwnTests(criterion) && !criterion.bonus)
      .flatMap(({ items }) => [...items.values()].map(({ key, name }) => [key, name] as const)),
  );
  const signatureOf = ({ failures }: StudentSummary): string =>
    failures
      .filter((key) => names.has(key))
      .sort((a, b) => a - b)
      .join();
  return [...groupBy(students, signatureOf)]
    .filter(([signature, members]) => signature && submissionsOf(members) > 1)
    .map(([signature, members]) => ({
      failures: signature.split(",").flatMap((key) => names.get(Number(key)) ?? []),
      students: members,
    }))
    .sort((a, b) => b.students.length - a.students.length || a.failures.length - b.failures.length);
}

/** Counts a group once, because its members share one submission and so always fail alike. */
export function submissionsOf(students: readonly StudentSummary[]): number {
  return new Set(students.map((each) => each.group ?? each)).size;
}
