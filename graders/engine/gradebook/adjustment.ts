import { isMarkedByHand } from "../criteria/kinds.js";
import { InputError } from "../model/errors.js";
import { parseNumber } from "../model/parse-number.js";
import type { AppliedAdjustment } from "../model/result.js";
import type { Assignment } from "../model/rubric.js";
import { roundPoints } from "../model/scoring.js";
import { didYouMean, listOf, shorten } from "../model/wording.js";
import { fingerprint } from "../system/fingerprint.js";
import type { Policy } from "./policy.js";
import { readDeadline } from "./times.js";

const KINDS = ["mark", "points", "due", "dismiss"];

/** A decision of the staff about one student. */
export interface Adjustment extends Omit<AppliedAdjustment, "kind" | "stale"> {
  student: string;
  kind: AppliedAdjustment["kind"] | "dismiss";
}

/** One row of adjustments.csv. A row for a group gives an adjustment to each of its present members. */
export interface AdjustmentRow {
  /** The student or the group, as the row has it. */
  who: string;
  adjustments: Adjustment[];
  /** What it says, where it names nobody in the class. */
  unapplied?: Adjustment;
  /** Where it starts in the file. A row that is not there yet has `toAdd` instead. */
  line?: number;
  toAdd?: Adjustment;
}

/** As it was typed, on the command line or in the spreadsheet. */
export type AdjustmentText = Record<"kind" | "criterion" | "value" | "reason", string>;

/** A marking session asks for every row's key after each decision, and hashing would be most of its work. */
const keys = new Map<string, string>();

export function adjustmentKey({ student, kind, criterion, value, reason }: Adjustment): string {
  const text = `${student}\0${kind}\0${criterion}\0${value}\0${reason}`;
  const key = keys.get(text) ?? fingerprint([student, kind, criterion, value, reason]);
  keys.set(text, key);
  return key;
}

/** Such as `mark style=2 ("Clear names")`. */
export function describeAdjustment({ kind, criterion, value, reason }: Adjustment): string {
  return `${kind} ${criterion === undefined ? "" : `${criterion}=`}${value} ("${shorten(reason, 60)}")`;
}

export function describeWithStudent(adjustment: Adjustment): string {
  return `${adjustment.student}'s ${describeAdjustment(adjustment)}`;
}

export function readPoints(text: string, where: string): number {
  const points = parseNumber(text);
  if (points !== undefined && roundPoints(points) === points) return roundPoints(points);
  throw new InputError(
    `${where}: "${shorten(text, 40)}" is not a number of points. Write it like 2, -1 or 0.25, with at most two decimals.`,
  );
}

function readMark(
  text: AdjustmentText,
  assignment: Assignment,
  where: string,
): { criterion: string; value: number } {
  const manual = assignment.criteria.filter(isMarkedByHand);
  const ids = manual.map(({ id }) => id);
  const criterion = manual.find(({ id }) => id.toLowerCase() === text.criterion.toLowerCase());
  if (!criterion) {
    const those = ids.length > 0 ? `Mark ${listOf(ids, "or")}` : `"${assignment.id}" has none`;
    throw new InputError(
      `${where}: "${text.criterion}" is not a manual criterion.${didYouMean(text.criterion, ids)} ${those}. To change an automatic score, adjust the points.`,
    );
  }
  const value = readPoints(text.value, where);
  if (value >= 0 && value <= criterion.points) return { criterion: criterion.id, value };
  throw new InputError(
    `${where}: "${criterion.id}" is worth ${criterion.points}, so ${value} cannot be its mark. Give one from 0 to ${criterion.points}.`,
  );
}

function readDismissal(text: string, where: string): string {
  if (/^.+@\w+$/s.test(text)) return text;
  throw new InputError(
    `${where}: "${shorten(text, 40)}" names no reason for review. Delete the row, and have it written by "shipshape adjust <out> <student> --dismiss".`,
  );
}

/** Checks what was typed against the class's assignment and policy. */
export function parseAdjustment(
  text: AdjustmentText,
  { assignment, policy }: { assignment: Assignment; policy?: Policy },
  where: string,
): Omit<Adjustment, "student"> {
  const kind = text.kind.toLowerCase();
  const reason = text.reason.normalize("NFC").replace(/\r\n?/g, "\n").trim();
  if (reason === "") throw new InputError(`${where}: the reason is blank. Give one; the student sees it.`);
  if (kind === "mark") return { kind, ...readMark(text, assignment, where), reason };
  if (kind !== "points" && kind !== "due" && kind !== "dismiss") {
    throw new InputError(
      `${where}: the kind must be ${listOf(KINDS, "or")}, and is "${shorten(text.kind, 40)}".${didYouMean(kind, KINDS)}`,
    );
  }
  if (text.criterion !== "") {
    throw new InputError(`${where}: only a mark has a criterion. Clear that cell, or make the kind "mark".`);
  }
  if (kind === "dismiss") return { kind, value: readDismissal(text.value, where), reason };
  const value =
    kind === "due" ? readDeadline(text.value, policy?.timeZone, where) : readPoints(text.value, where);
  return { kind, value, reason };
}

/** A student has one deadline, one mark for each criterion, one dismissal of each reason, and equal points for the same reason once. */
export function slotOf(adjustment: Adjustment): string {
  const { kind, criterion, value } = adjustment;
  return kind === "points" ? adjustmentKey(adjustment) : `${kind} ${kind === "dismiss" ? value : criterion}`;
}

/** Of one student's adjustments, the last in each slot. */
export function inEffect(adjustments: readonly Adjustment[]): Adjustment[] {
  return [...new Map(adjustments.map((each) => [slotOf(each), each])).values()];
}
