import { describeWithStudent } from "../../gradebook/adjustment.js";
import { appendAdjustments } from "../../gradebook/adjustments-file.js";
import { changeBetween, type Change } from "../../gradebook/changes.js";
import type { ClassRecord } from "../../gradebook/class-record.js";
import { unevenGroupWarnings } from "../../gradebook/deadline.js";
import { summaryOf } from "../../gradebook/decisions/describe.js";
import { OutFolder, PATHS } from "../../gradebook/out-folder.js";
import { restorable } from "../../gradebook/removed-adjustments.js";
import { latest } from "../../gradebook/times.js";
import type { DecisionRequest } from "../../model/decision.js";
import { InputError } from "../../model/errors.js";
import type { Result } from "../../model/result.js";
import { count } from "../../model/wording.js";
import { defaultMarker, MarkingSession, type Recorded, type ReplaceRequest } from "../marking/session.js";
import { findTarget, type Target } from "../marking/target.js";
import { Publisher } from "./publisher.js";

export interface AdjustRequest {
  /** A student or a group. With none, and nothing to decide, the edits of the adjustments file are applied. */
  student?: string;
  decisions: DecisionRequest[];
  replace?: ReplaceRequest;
  marker?: string;
  /** Puts back the rows that last went from the file. */
  restore?: boolean;
}

export interface AdjustOutcome {
  /** Of everyone whose result moved, also by an edit of the adjustments file. */
  changes: Change[];
  remarks: string[];
  warnings: string[];
  /** What was logged, and how to take it back. */
  receipt?: string;
}

const ROW_KINDS: readonly string[] = ["mark", "points", "due"];
const OUTWEIGHED_BY_SCORE: readonly string[] = [...ROW_KINDS, "item", "deduct", "undeduct", "no-deductions"];

function remarksOn(
  { entries, group }: Target,
  kinds: readonly string[],
  results: readonly Result[],
): string[] {
  const [only] = entries.length === 1 && group === undefined ? entries : [];
  return [
    ...(only?.group && kinds.some((kind) => kind !== "dismiss" && kind !== "undo")
      ? [`Only ${only.id} is adjusted. To adjust the whole group, name it: "${only.group}".`]
      : []),
    ...results.flatMap(({ student, status, score, lateness, adjustments, scoreOverride }) => {
      if (scoreOverride && kinds.some((kind) => OUTWEIGHED_BY_SCORE.includes(kind)))
        return `The score of ${student} was set outright, so nothing else moves it until ${scoreOverride.decision} is undone.`;
      if (!kinds.some((kind) => ROW_KINDS.includes(kind))) return [];
      if (score === null)
        return `${student} has no score (${status}). The adjustment applies once there is one.`;
      const due = adjustments?.find(({ kind }) => kind === "due")?.value.toString();
      if (due && latest([lateness?.due, due]) !== due)
        return `${student} has the later deadline ${lateness?.due}, which counts instead.`;
      return due && lateness?.status === "unknown"
        ? `${student} has no hand-in time, so no deadline matters.`
        : [];
    }),
  ];
}

/** Whoever asks for their edits to be applied means their deletions too. */
function confirmRemovals(out: OutFolder, publisher: Publisher): string[] {
  const open = publisher.removed.filter(({ confirmed }) => !confirmed);
  if (open.length === 0) return [];
  publisher.confirmRemovals(open);
  return [
    `Gone from ${PATHS.adjustments}, and no longer applied:`,
    ...open.map((each) => `  ${describeWithStudent(each)}`),
    `If you did not delete that, get it back with "shipshape adjust ${out.root} --restore".`,
  ];
}

async function restore(out: OutFolder, record: ClassRecord, target: Target | undefined): Promise<string[]> {
  const { removed } = await Publisher.open(out, record);
  const isAsked = (student: string): boolean => target?.entries.some(({ id }) => id === student) ?? true;
  const rows = restorable(removed.filter(({ student }) => isAsked(student)));
  await appendAdjustments(out, rows);
  if (rows.length === 0) return [`No row has gone from ${PATHS.adjustments}.`];
  return rows.map((each) => `Restored ${describeWithStudent(each)}.`);
}

function receiptOf({ action, decisions }: Recorded): string | undefined {
  const [first] = decisions;
  if (!first) return undefined;
  const summaries = [...new Set(decisions.map(summaryOf))];
  const what = summaries.length > 3 ? count(decisions.length, "decision") : summaries.join("; ");
  return `Recorded for ${first.by}: ${what}.${first.kind === "undo" ? "" : ` Take it back with --undo ${action}.`}`;
}

/** Records the decisions, if any are asked for, and brings the grades and pages up to date with all that there are. */
export async function adjustClass(
  root: string,
  request: AdjustRequest,
  tell: (news: string) => void,
): Promise<AdjustOutcome> {
  const { student, decisions, replace, marker = defaultMarker() } = request;
  const out = new OutFolder(root);
  const open = (): Promise<MarkingSession> => MarkingSession.open(root, { tell, publishes: false });
  // The session is opened under the lock, so that a batch that is under way is waited for.
  let recorded = replace && (await (await out.revised(open, tell)).replace(replace, marker));

  return out.revised(async (record) => {
    const target = student === undefined ? undefined : findTarget(root, record, student);
    if (decisions.length > 0) recorded = await (await open()).record(decisions, marker);
    const remarks = request.restore ? await restore(out, record, target) : (recorded?.remarks ?? []);
    const publisher = await Publisher.open(out, record);
    if (!target && !recorded && !request.restore) remarks.push(...confirmRemovals(out, publisher));

    const changes: Change[] = [];
    const results: Result[] = [];
    const finishing = publisher.finish({
      redraw: false,
      visit: ({ entry, result, replaced }) => {
        const change = replaced && changeBetween(replaced, result);
        if (change) changes.push(change);
        if (target?.entries.includes(entry)) results.push(result);
      },
    });
    const { news, tally } = await finishing.catch((error: unknown) => {
      if (!recorded || !(error instanceof InputError)) throw error;
      throw new InputError(
        `${error.message} The decision is saved: "shipshape adjust ${root}" then applies it.`,
      );
    });
    const kinds = decisions.map(({ kind }) => kind);
    if (target) remarks.push(...remarksOn(target, kinds, results));
    // The class's own warnings were given by `batch`, and stand in the overview.
    const groups = new Set(target?.entries.map(({ group }) => group));
    const mates = kinds.includes("due") ? tally.students.filter(({ group }) => groups.has(group)) : [];
    return {
      changes,
      remarks,
      warnings: [...news, ...unevenGroupWarnings(mates)],
      receipt: recorded && receiptOf(recorded),
    };
  }, tell);
}
