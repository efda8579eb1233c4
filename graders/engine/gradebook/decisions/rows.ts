// Marks, points, deadlines and dismissals are also rows of adjustments.csv, where staff may edit them.
// They are logged first and copied there afterwards, so whoever reads the file must add those not copied yet.
import type { Decision, StudentDecision } from "../../model/decision.js";
import { adjustmentKey, inEffect, slotOf, type Adjustment, type AdjustmentRow } from "../adjustment.js";
import type { Entry, Tracking } from "../class-record.js";
import { dismissalValue } from "../dismissal.js";
import type { Log } from "./log.js";

/** The marker of a row that nobody logged. */
export const TYPED_BY = "adjustments.csv";
/** The id of the hold for a row that has gone. */
export const REMOVAL = "removed";

export type FindStudents = (word: string) => Entry[];

/** Each has `student` as its student, which is by default the word that the decision has. */
export function rowsOf(decision: Decision, student?: string): Adjustment[] {
  if (!("student" in decision)) return [];
  const { kind, reason, submission } = decision;
  const row = { student: student ?? decision.student };
  if (kind === "mark")
    return [{ ...row, kind, criterion: decision.criterion, value: decision.value, reason }];
  if (kind === "points" || kind === "due") return [{ ...row, kind, value: decision.value, reason }];
  if (kind !== "dismiss") return [];
  return decision.reviews.map((id) => ({ ...row, kind, value: dismissalValue({ id }, submission), reason }));
}

export function typedId(adjustment: Adjustment): string {
  return `row-${adjustmentKey(adjustment).slice(0, 8)}`;
}

function isTypedId(id: string): boolean {
  return id.startsWith("row-");
}

/** Names what a row says, whichever member of a group it is read for. */
export function contentId(adjustment: Adjustment): string {
  return typedId({ ...adjustment, student: "" });
}

/** A row that was typed into the file, in the form of a decision. */
export function typedDecision(adjustment: Adjustment, tracking: Tracking): StudentDecision {
  const { student, kind, criterion = "", value, reason } = adjustment;
  const [id, key] = [typedId(adjustment), adjustmentKey(adjustment)];
  const submission = tracking.adjustedSubmissions[key] ?? "";
  const common = { id, action: id, by: TYPED_BY, at: "", student, submission, reason };
  if (kind === "due") return { ...common, kind, value: String(value) };
  if (kind === "points") return { ...common, kind, value: Number(value) };
  if (kind === "mark")
    return { ...common, kind, criterion, value: Number(value), outOf: tracking.markMaxima?.[key] ?? 0 };
  return { ...common, kind, reviews: [String(value).replace(/@\w+$/, "")], confirms: [] };
}

/** The file's rows as they will be once the log has been copied there. */
export class PendingRows {
  rows: AdjustmentRow[];
  /** The actions that the file has yet to be given. */
  readonly actions: Set<string> = new Set();
  /** The keys of the adjustments that an undo took out. */
  readonly undone: Set<string> = new Set();
  /** By its key, the decision that gave each adjustment last. */
  readonly given: Map<string, StudentDecision> = new Map();
  /** The students whose missing rows staff have let go. */
  readonly released: Set<string> = new Set();
  readonly #byStudent: Map<string, Adjustment[]> = new Map();

  constructor(
    inFile: readonly AdjustmentRow[],
    { decisions, copied }: Log,
    private readonly find: FindStudents,
  ) {
    this.rows = [];
    for (const row of inFile) this.#push(row);
    const standing = new Map<string, Decision>();
    for (const decision of decisions) {
      const isPending = !copied.has(decision.action);
      if (decision.kind === "undo") {
        const targets = decision.decisions.map((id) => standing.get(id) ?? id);
        for (const id of decision.decisions) standing.delete(id);
        if (isPending) for (const target of targets) this.#undo(decision, target, standing);
      } else {
        standing.set(decision.id, decision);
        if (isPending) this.#give(decision);
      }
    }
  }

  #push(row: AdjustmentRow): void {
    this.rows.push(row);
    for (const each of row.adjustments)
      this.#byStudent.set(each.student, [...(this.#byStudent.get(each.student) ?? []), each]);
  }

  #expanded(row: Adjustment): AdjustmentRow {
    const adjustments = this.find(row.student).map(({ id }) => ({ ...row, student: id }));
    return { who: row.student, adjustments, toAdd: row, unapplied: adjustments.length > 0 ? undefined : row };
  }

  #counts(adjustment: Adjustment): boolean {
    const counting = inEffect(this.#byStudent.get(adjustment.student) ?? []);
    return counting.map(adjustmentKey).includes(adjustmentKey(adjustment));
  }

  #give(decision: Decision): void {
    if (!("student" in decision) || (decision.kind !== "dismiss" && rowsOf(decision).length === 0)) return;
    this.actions.add(decision.action);
    for (const row of rowsOf(decision).map((each) => this.#expanded(each))) {
      if (row.unapplied || !row.adjustments.every((each) => this.#counts(each))) this.#push(row);
      for (const each of row.adjustments) this.given.set(adjustmentKey(each), decision);
    }
    if (decision.kind === "dismiss" && decision.confirms.includes(REMOVAL))
      for (const { id } of this.find(decision.student)) this.released.add(id);
  }

  /** `target` is an id where it names a typed row. */
  #undo(undo: Decision, target: Decision | string, standing: ReadonlyMap<string, Decision>): void {
    const isTyped = typeof target === "string";
    const own = isTyped ? [] : rowsOf(target).flatMap((row) => this.#expanded(row).adjustments);
    if (isTyped ? !isTypedId(target) : rowsOf(target).length === 0) return;
    this.actions.add(undo.action);
    const replaced = isTyped ? [] : (target.replaces ?? []);
    // A decision that only repeated a typed row leaves that row as it was.
    if (own.some((each) => replaced.includes(contentId(each)))) return;

    const keys = new Set([...own, ...(isTyped ? [] : rowsOf(target))].map(adjustmentKey));
    const goes = ({ adjustments, unapplied }: AdjustmentRow): boolean =>
      isTyped
        ? adjustments.some((each) => typedId(each) === target)
        : (unapplied ? [unapplied] : adjustments).every((each) => keys.has(adjustmentKey(each)));
    const going = new Set(this.rows.filter(goes));
    const gone = new Set([...going].flatMap(({ adjustments }) => adjustments));
    this.rows = this.rows.filter((row) => !going.has(row));
    for (const each of [...own, ...gone]) {
      this.undone.add(adjustmentKey(each));
      const kept = this.#byStudent.get(each.student)?.filter((other) => !gone.has(other));
      this.#byStudent.set(each.student, kept ?? []);
    }
    if (isTyped) this.undone.add(target);
    if (isTyped) return;

    // What the decision replaced counts again, and a later one that gave an equal row keeps it.
    // A typed row that it replaced is still in the file.
    const revived = replaced.some(isTypedId) ? [] : replaced;
    for (const each of own) {
      const heir = [...standing.values()].findLast(
        (other) =>
          (revived.includes(other.id) ||
            (other.at >= target.at &&
              rowsOf(other, each.student).some((row) => keys.has(adjustmentKey(row))))) &&
          this.#fills(other, each),
      );
      for (const row of heir ? rowsOf(heir, each.student) : [])
        if (!this.#counts(row)) this.#push(this.#expanded(row));
    }
  }

  /** Whether the decision gives a row in this adjustment's slot. */
  #fills(decision: Decision, adjustment: Adjustment): boolean {
    const { student } = adjustment;
    if (!("student" in decision) || !this.find(decision.student).some(({ id }) => id === student))
      return false;
    return rowsOf(decision, student).some((row) => slotOf(row) === slotOf(adjustment));
  }
}
