// Turns what a marker asks for at one time into one action of the log.
import { randomBytes } from "node:crypto";
import { DecidedClass } from "../../gradebook/decisions/decided-class.js";
import { extended, type Action } from "../../gradebook/decisions/log.js";
import type { Decision, DecisionBody, DecisionRequest } from "../../model/decision.js";
import { definition, findingOverrulings, removal, sharing, undoing } from "./class-drafts.js";
import type { ClassView } from "./class-view.js";
import type { Drafting } from "./drafting.js";
import { StudentDrafts } from "./student-drafts.js";
import { findTarget } from "./target.js";

export type Step = (drafting: Drafting) => Promise<DecisionBody[]>;

export async function draftRequest(
  request: DecisionRequest,
  drafting: Drafting,
  view: ClassView,
): Promise<DecisionBody[]> {
  switch (request.kind) {
    case "define":
      return [definition(request, drafting)];
    case "remove-deduction":
      return [removal(request, drafting)];
    case "share":
      return [sharing(request, drafting)];
    case "undo":
      return [undoing(request, drafting)];
    case "finding":
      return findingOverrulings(request, await view.rows(drafting.decided), drafting);
    default: {
      const target = findTarget(drafting.root, drafting.decided.record, request.student, request.wholeGroup);
      return (await StudentDrafts.open(drafting, target)).of(request);
    }
  }
}

/** Each step sees the class as the steps before it leave it. */
export async function draftAction(
  view: ClassView,
  before: DecidedClass,
  steps: readonly Step[],
  by: string,
  seen: number,
): Promise<{ action: Action; remarks: string[] }> {
  const at = new Date().toISOString();
  const action: Action = { action: randomBytes(5).toString("hex"), by, at, decisions: [] };
  const unseen = new Set(before.decisions.log.slice(seen).filter((each) => each.by !== by));
  const unseenIds = new Set([...unseen].map(({ id }) => id));
  const remarks: string[] = [];
  for (const step of steps) {
    const { sources } = before;
    const decided =
      action.decisions.length === 0
        ? before
        : new DecidedClass({ ...sources, log: extended(sources.log, action) });
    const hasSeen = ({ id }: Decision): boolean => !unseenIds.has(id);
    const caseOf: Drafting["caseOf"] = (entry) => view.caseOf(decided, entry);
    const bodies = await step({ root: view.out.root, decided, marker: by, hasSeen, caseOf, remarks });
    action.decisions = [...action.decisions, ...bodies];
  }
  return { action, remarks: [...new Set(remarks)] };
}
