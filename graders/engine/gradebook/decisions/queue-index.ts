// A short row for each student, so that a large class is listed without reading all its work.
// Each row is stored under a hash of what it was made from, so one that a decision has outdated is never used.
import { hash } from "node:crypto";
import { isMarkedByHand } from "../../criteria/kinds.js";
import type { StudentRow } from "../../model/marking.js";
import { concernsOf } from "../../model/overview.js";
import { fingerprint } from "../../system/fingerprint.js";
import { readSealed, sealedText } from "../../system/sealed.js";
import { adjustmentKey, type Adjustment } from "../adjustment.js";
import type { Entry } from "../class-record.js";
import type { Standing } from "../final-result.js";
import { PATHS, type OutFolder } from "../out-folder.js";
import type { InForce } from "./class-decisions.js";
import type { DecidedClass } from "./decided-class.js";

export interface IndexedRow {
  key: string;
  row: StudentRow;
}

const hashes = new WeakMap<object, string>();

function hashOf(data: unknown): string {
  return hash("sha1", JSON.stringify(data), "base64");
}

/** Entries and decisions never change, and a session meets the same ones after every decision. */
function keptHash(source: object, data: () => unknown): string {
  const known = hashes.get(source) ?? hashOf(data());
  hashes.set(source, known);
  return known;
}

/** The stored work is not in it, since whatever changes that also writes the index. */
export function rowKeys({ record, decisions }: DecidedClass): (entry: Entry) => string {
  const {
    fingerprints,
    assignment,
    policy,
    adjustedSubmissions,
    markMaxima,
    removed = [],
    missed = [],
  } = record;
  const ofClass = fingerprint([fingerprints, assignment, policy]);
  return (entry) => {
    const { adjustments, decisions: standing, deductions, conflicts } = decisions.of(entry.id).inForce;
    const isOwn = ({ student }: Adjustment): boolean => student === entry.id;
    // Ids and times are left out, so that equal decisions give equal files.
    const logged = standing.filter(({ at }) => at !== "");
    return hashOf([
      ...[ofClass, keptHash(entry, () => entry), deductions, conflicts.map(({ subject }) => subject)],
      logged.map((each) => keptHash(each, () => ({ ...each, id: "", action: "", at: "", replaces: [] }))),
      adjustments.map(adjustmentKey).map((key) => [key, adjustedSubmissions[key], markMaxima?.[key]]),
      ...[removed.filter(isOwn), missed.filter(isOwn)].map((rows) => rows.length > 0 && fingerprint(rows)),
    ]);
  };
}

export function studentRow(
  { result, holds, concerns }: Standing,
  { decisions, conflicts }: InForce,
): StudentRow {
  const { student, name, group, status, score, maxScore, criteria, comments = [], adjustments = [] } = result;
  const deductions = criteria.flatMap((each) => each.deductions ?? []);
  const overrulings = criteria.flatMap(({ items }) => items.map((item) => item.overruled));
  const decided = [
    ...adjustments,
    ...comments,
    ...deductions,
    ...overrulings,
    result.scoreOverride,
    result.replacement,
  ];
  return {
    ...{ student, name, group, status, score, maxScore },
    marks: criteria.filter(isMarkedByHand).map(({ id, score: mark }) => ({
      criterion: id,
      score: mark,
      by:
        mark === null
          ? undefined
          : decisions.find((each) => "criterion" in each && each.criterion === id)?.by,
    })),
    isUnmarked: !result.scoreOverride && criteria.some((each) => isMarkedByHand(each) && each.score === null),
    deductions: deductions.map(({ id }) => id),
    findings: result.findings.map(({ key }) => key),
    comments: comments.length,
    concerns: [...concerns, ...concernsOf(result)].map(({ heading }) => heading),
    reviews: holds.length + result.review.length,
    hasConflict: conflicts.length > 0,
    isStale: decided.some((each) => each?.stale),
  };
}

/** By student. Empty if it is absent or damaged, and the rows are then made from the stored work. */
export async function readQueueIndex(out: OutFolder): Promise<Map<string, IndexedRow>> {
  const rows = ((await readSealed(out.pathOf(PATHS.queue))) ?? []) as IndexedRow[];
  return new Map(rows.map((each) => [each.row.student, each]));
}

export function writeQueueIndex(out: OutFolder, rows: readonly IndexedRow[]): Promise<void> {
  return out.write(PATHS.queue, sealedText(rows));
}
