// Each decision is about one subject, and names those on that subject that its marker saw. Whatever no other
// decision has replaced stands. So the order of the log decides nothing, and two logs can simply be joined.
import type { Conflict, Decision } from "../../model/decision.js";
import { groupBy } from "../../model/group-by.js";
import { listOf } from "../../model/wording.js";
import { attributed } from "./describe.js";

export function subjectOf(decision: Decision): string {
  switch (decision.kind) {
    case "mark":
    case "deductions":
      return `criterion/${decision.criterion}`;
    case "item":
      return `item/${decision.item}`;
    case "comment":
      return `comment/${decision.edits ?? decision.id}`;
    case "define":
      return `deduction/${decision.deduction}`;
    case "points":
      return `points/${decision.value}/${decision.reason}`;
    case "dismiss":
    case "undo":
      return `${decision.kind}/${decision.id}`;
    default:
      return decision.kind;
  }
}

/** Equal for two decisions on a subject that agree. */
function outcomeOf(decision: Decision): unknown {
  switch (decision.kind) {
    case "deductions":
      return decision.none ? decision.outOf : decision.applied.map(({ deduction }) => deduction).sort();
    case "item":
      return decision.verdict;
    case "comment":
      return [decision.reason, decision.place.file, decision.place.line];
    case "replace":
      return decision.replacement;
    case "define":
      return decision.removed ?? [decision.criterion, decision.points, decision.text];
    case "share":
      return decision.markers;
    default:
      return "value" in decision ? decision.value : undefined;
  }
}

/** By subject, the decisions that count and that no other has replaced, oldest first. */
export function standingBySubject<Each extends Decision>(
  decisions: readonly Each[],
  counts: (decision: Each) => boolean,
): Map<string, Each[]> {
  const byId = new Map(decisions.map((each) => [each.id, each]));
  const live = decisions.filter(counts);
  // Taking out a decision from the middle of a chain does not bring back the one before it.
  const replaced = new Set(live.flatMap(({ replaces = [] }) => replaces));
  for (const id of replaced) for (const earlier of byId.get(id)?.replaces ?? []) replaced.add(earlier);
  const standing = live.filter(({ id }) => !replaced.has(id));
  return groupBy(
    standing.sort((a, b) => (a.at < b.at ? -1 : Number(a.at > b.at))),
    subjectOf,
  );
}

export function conflictsIn(standing: ReadonlyMap<string, Decision[]>, student?: string): Conflict[] {
  return [...standing].flatMap(([subject, decisions]) => {
    if (decisions.length < 2 || new Set(decisions.map((each) => JSON.stringify(outcomeOf(each)))).size < 2)
      return [];
    const text = `${listOf(decisions.map(attributed))} were decided without sight of each other.`;
    return { student, subject, decisions, text };
  });
}
