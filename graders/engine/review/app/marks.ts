// The decisions that take one key, and comments.
import type { DeductionUse } from "../../model/marking.js";
import type { ListedDecision } from "../../model/decision.js";
import type { LineComment } from "../../model/result.js";
import { describe } from "./describe.js";
import { moveLine, pane } from "./moves.js";
import { draftOf, selectedLine, type Draft, type State } from "./state.js";
import type { Store } from "./store.js";

/** Whom a decision about the open work is for. A group's members share the work, and so the decision. */
export function forWork({ student }: State): { student: string; wholeGroup: boolean } {
  return { student: student?.row.student ?? "", wholeGroup: true };
}

export function deductionsOf(state: State, criterion: string | undefined = state.criterion): DeductionUse[] {
  return state.class.deductions.filter((each) => each.criterion === criterion);
}

export async function toggleDeduction(store: Store, { id, criterion }: DeductionUse): Promise<void> {
  const { state } = store;
  const request = { ...forWork(state), deduction: id };
  const isApplied = state.student?.row.deductions.includes(id);
  await store.decide([
    isApplied ? { kind: "undeduct", ...request } : { kind: "deduct", ...request, place: selectedLine(state) },
  ]);
  // A line that stayed selected would get the next deduction too.
  store.set({ criterion, line: undefined });
}

export async function toggleNthDeduction(store: Store, index: number): Promise<void> {
  const deduction = deductionsOf(store.state)[index];
  if (deduction) await toggleDeduction(store, deduction);
  else
    store.tell(
      store.state.criterion
        ? "No deduction has that key. Make one with d."
        : "This assignment has no manual criterion.",
    );
}

/** The criterion that "no deductions" is for. It passes over one that was just marked, rather than wipe its deductions. */
export function nextFaultless({ student, criterion }: State): string | undefined {
  const unmarked = student?.row.marks.flatMap((mark) => (mark.score === null ? mark.criterion : [])) ?? [];
  return unmarked.find((id) => id === criterion) ?? unmarked[0] ?? criterion;
}

export async function markAsFaultless(
  store: Store,
  criterion: string | undefined = nextFaultless(store.state),
): Promise<void> {
  if (criterion === undefined) return store.tell("This assignment has no manual criterion.");
  const { student } = await store.decide([{ kind: "no-deductions", ...forWork(store.state), criterion }]);
  store.set({ criterion: student?.row.marks.find(({ score }) => score === null)?.criterion ?? criterion });
}

export function moveCriterion(store: Store): void {
  const ids = store.state.class.criteria.map(({ id }) => id);
  store.set({ criterion: ids[(ids.indexOf(store.state.criterion ?? "") + 1) % ids.length] });
  document.querySelector(".criterion[aria-current]")?.scrollIntoView({ block: "nearest" });
}

export function setDraft(store: Store, draft: Draft | undefined): void {
  store.set({ drafts: { ...store.state.drafts, [forWork(store.state).student]: draft } });
  if (!draft) pane()?.focus();
}

/** Opens the editor at the selected line. Text that was begun at another line moves with it. */
export function beginComment(store: Store): void {
  if (store.state.line === undefined) moveLine(store, 0);
  const place = selectedLine(store.state);
  const draft = draftOf(store.state);
  if (!place) return store.tell("Open a file and choose a line to comment on.");
  setDraft(store, { ...place, text: draft && !draft.edits ? draft.text : "" });
  document.querySelector<HTMLElement>(".editor textarea")?.focus();
}

export function editComment(store: Store, { id, text, location: { file, line } }: LineComment): void {
  setDraft(store, { file, line, text, edits: id });
}

export function editSelectedComment(store: Store): void {
  const place = selectedLine(store.state);
  const comment = store.state.student?.result.comments?.findLast(
    ({ location }) => location.file === place?.file && location.line === place.line,
  );
  if (comment) editComment(store, comment);
  else store.tell("Select a line that has a comment first. f goes to the next one.");
}

export function removeComment(store: Store, comment: string): Promise<unknown> {
  return store.decide([{ kind: "remove-comment", ...forWork(store.state), comment }]);
}

export async function saveComment(store: Store, text: string): Promise<void> {
  const draft = draftOf(store.state);
  if (!draft) return;
  if (text.trim()) await store.decide([{ kind: "comment", ...forWork(store.state), ...draft, text }]);
  else if (draft.edits) await removeComment(store, draft.edits);
  store.set({ line: undefined });
  setDraft(store, undefined);
}

export function canBeUndone({ state, decision }: ListedDecision): boolean {
  return (state === "stands" || state === "in-conflict") && decision.kind !== "undo";
}

export async function undoLast(store: Store): Promise<void> {
  const {
    student,
    class: { marker },
  } = store.state;
  const last = student?.decisions.findLast((each) => canBeUndone(each) && each.decision.by === marker);
  if (!last) return store.tell("You have decided nothing for this student.");
  await store.decide([{ kind: "undo", decision: last.decision.action }]);
  store.set({
    status: {
      kind: "saved",
      text: `${store.state.status?.text} Undone: ${describe(last.decision, store.state.class)}`,
    },
  });
}
