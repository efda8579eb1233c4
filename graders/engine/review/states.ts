// Shapes what a marking session knows into what the app draws.
import path from "node:path";
import { isMarkedByHand } from "../criteria/kinds.js";
import { CONFLICT } from "../gradebook/decisions/judgements.js";
import type { MarkingSession } from "../grading/marking/session.js";
import { groupBy } from "../model/group-by.js";
import type { Result } from "../model/result.js";
import { isFailure } from "../model/scoring.js";
import { shortHash } from "../model/short-hash.js";
import { entryOf, type Entry } from "../reports/feedback/entries.js";
import { findingsOf } from "../reports/feedback/findings.js";
import { totalsOf } from "../reports/feedback/summary.js";
import { isFromMarks, lineNotesOf } from "../reports/source/line-notes.js";
import { shownFilesOf } from "../reports/source/shown-file.js";
import type { ClassState, MachineFinding, Step, StudentState } from "./protocol.js";

export async function classState(
  session: MarkingSession,
  folder: string,
  marker: string,
): Promise<ClassState> {
  const { title, criteria } = session.assignment;
  return {
    // It is read first, so that a change during the other reads is noticed at the next poll.
    version: await session.version(),
    title,
    folder,
    key: shortHash(`${path.resolve(folder)}\n${marker}`),
    marker,
    criteria: criteria
      .filter(isMarkedByHand)
      .map(({ id, title, points, hint }) => ({ id, title, points, hint })),
    rows: await session.list(),
    deductions: await session.deductions(),
    conflicts: await session.conflicts(),
    markers: await session.markers(),
    comments: await session.earlierComments(),
  };
}

/** Newest first. */
export async function stepsOf(session: MarkingSession): Promise<Step[]> {
  const steps = groupBy(await session.history(), ({ decision }) => decision.action);
  return [...steps.values()].reverse().flatMap((listed) => {
    const first = listed.find(({ state }) => state === "stands" || state === "in-conflict") ?? listed[0];
    const students = listed.flatMap(({ decision }) => ("student" in decision ? decision.student : []));
    return first ? { first, students: [...new Set(students)] } : [];
  });
}

function failuresOf(...results: Result[]): Record<string, Entry> {
  const criteria = results.flatMap((result) => result.criteria);
  return Object.fromEntries(
    criteria.flatMap((criterion) =>
      criterion.items.filter(isFailure).map((item) => [item.id ?? "", entryOf({ criterion, item })] as const),
    ),
  );
}

function machineFindingsOf(result: Result): MachineFinding[] {
  const worded = findingsOf(result);
  return result.findings
    .map((finding, index) => ({ ...finding, index, blocks: worded[index]?.blocks ?? [] }))
    .filter((finding) => !isFromMarks(finding, result));
}

export async function studentState(session: MarkingSession, student: string): Promise<StudentState> {
  const { files, machine, ...detail } = await session.student(student);
  const { result, decisions } = detail;
  const actions = new Set(decisions.map(({ decision }) => decision.action));
  const steps = (await stepsOf(session)).filter(({ first }) => actions.has(first.decision.action));
  return {
    ...detail,
    // A conflict is shown with both its sides, and cannot be dismissed.
    reviews: detail.reviews.filter(({ id }) => !id.startsWith(CONFLICT)),
    machine: { status: machine.status, score: machine.score },
    files: shownFilesOf(result, files, await session.template()),
    notes: lineNotesOf(result),
    failures: failuresOf(machine, result),
    findings: machineFindingsOf(result),
    totals: totalsOf(result),
    reach: Object.fromEntries(steps.map(({ first, students }) => [first.decision.action, students.length])),
  };
}
