import {
  adjustmentKey,
  parseAdjustment,
  type Adjustment,
  type AdjustmentText,
} from "../../gradebook/adjustment.js";
import { appendAdjustments, readAdjustments } from "../../gradebook/adjustments-file.js";
import { changeBetween, type Change } from "../../gradebook/changes.js";
import {
  describeShard,
  entriesOf,
  submissionMark,
  type ClassRecord,
  type Entry,
} from "../../gradebook/class-record.js";
import { Directory } from "../../gradebook/directory.js";
import { dismissalValue } from "../../gradebook/dismissal.js";
import { OutFolder } from "../../gradebook/out-folder.js";
import { InputError } from "../../model/errors.js";
import type { Result } from "../../model/result.js";
import { reviewReasonsOf } from "../../model/review.js";
import { applyDecisions } from "../stages/8-decisions.js";
import { Publisher } from "./publisher.js";

export interface AdjustRequest {
  /** A student or a group. */
  student: string;
  adjustments: AdjustmentText[];
  /** Also clears the reasons for review that are left after those adjustments. */
  dismiss?: { reason: string };
}

export interface AdjustOutcome {
  /** Of everyone whose result moved, also by an edit of the adjustments file. */
  changes: Change[];
  remarks: string[];
  warnings: string[];
}

function findEntries(out: OutFolder, record: ClassRecord, student: string): Entry[] {
  const directory = new Directory(record.entries);
  const found = directory.find(student, out.root);
  if (found.length === 0)
    throw new InputError(`In ${out.root}, ${directory.unknown(student)} The ids are in grades.csv.`);
  const ours = new Set(entriesOf(record));
  if (found.every((entry) => ours.has(entry))) return found;
  throw new InputError(
    `${out.root} holds ${describeShard(record.shard)}, and ${student} is in another. Merge the shards, then adjust.`,
  );
}

function remarksOn(entries: readonly Entry[], results: readonly Result[], repeated: boolean): string[] {
  const [only] = entries.length === 1 ? entries : [];
  return [
    ...(repeated ? ["That was already recorded with the same reason, and counts once."] : []),
    ...(only?.group
      ? [`Only ${only.id} is adjusted. To adjust the whole group, name it: "${only.group}".`]
      : []),
    ...results.flatMap(({ student, status, score, lateness, adjustments }) => {
      if (score === null)
        return `${student} has no score (${status}). The adjustment applies once there is one.`;
      const hasDue = adjustments?.some(({ kind }) => kind === "due");
      return hasDue && lateness?.status === "unknown"
        ? `${student} has no hand-in time, so no deadline matters.`
        : [];
    }),
  ];
}

/** Adds a row for each open reason of these students, and gives the lines that say so. */
async function dismissReasons(
  out: OutFolder,
  record: ClassRecord,
  entries: readonly Entry[],
  reason: string,
): Promise<string[]> {
  const { byStudent } = await readAdjustments(out, record);
  const rows: Adjustment[] = [];
  const remarks: string[] = [];
  for (const entry of entries) {
    const work = entry.work === undefined ? undefined : await out.requireWork(entry.work);
    const { result, holds } = applyDecisions({
      entry,
      work,
      record,
      adjustments: byStudent.get(entry.id) ?? [],
    });
    if (result.score === null) continue;
    const open = [...holds, ...reviewReasonsOf(result)];
    for (const each of open) {
      const text = {
        kind: "dismiss",
        criterion: "",
        value: dismissalValue(each, submissionMark(work)),
        reason,
      };
      rows.push({ student: entry.id, ...parseAdjustment(text, record, "--dismiss") });
      remarks.push(`Dismissed for ${entry.id}: ${each.text}`);
    }
    if (open.length === 0) remarks.push(`${entry.id} has no reason for review to dismiss.`);
  }
  await appendAdjustments(out, rows);
  return remarks;
}

async function adjustIn(
  out: OutFolder,
  record: ClassRecord,
  request: AdjustRequest | undefined,
): Promise<AdjustOutcome> {
  const entries = request ? findEntries(out, record, request.student) : [];
  const asked = (request?.adjustments ?? []).flatMap((text): Adjustment[] => {
    const adjustment = parseAdjustment(text, record, `--${text.kind}`);
    return entries.map(({ id }) => ({ student: id, ...adjustment }));
  });
  const recorded = new Set(
    [...(await readAdjustments(out, record)).byStudent.values()].flat().map(adjustmentKey),
  );
  const fresh = asked.filter((adjustment) => !recorded.has(adjustmentKey(adjustment)));
  await appendAdjustments(out, fresh);

  // Giving an adjustment again confirms it for the submission as it is now.
  const adjustedSubmissions = { ...record.adjustedSubmissions };
  for (const key of asked.map(adjustmentKey)) delete adjustedSubmissions[key];
  const confirmed = { ...record, adjustedSubmissions };
  const dismissed = request?.dismiss
    ? await dismissReasons(out, confirmed, entries, request.dismiss.reason)
    : [];
  const publisher = await Publisher.open(out, confirmed);
  const changes: Change[] = [];
  const results: Result[] = [];
  const { warnings } = await publisher.finish({
    redraw: false,
    visit: ({ entry, result, replaced }) => {
      const change = replaced && changeBetween(replaced, result);
      if (change) changes.push(change);
      if (entries.includes(entry)) results.push(result);
    },
  });
  return {
    changes,
    remarks: [...dismissed, ...remarksOn(entries, results, fresh.length < asked.length)],
    warnings,
  };
}

/** Records adjustments, if any are asked for, and applies the whole adjustments file. */
export function adjustClass(
  root: string,
  request: AdjustRequest | undefined,
  tell: (news: string) => void,
): Promise<AdjustOutcome> {
  const out = new OutFolder(root);
  return out.revised((record) => adjustIn(out, record, request), tell);
}
