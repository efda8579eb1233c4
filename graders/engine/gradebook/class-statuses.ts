// Takes drafts, deadlines and lateness from an LMS's tables, and says what they leave open.
import type { ClassTable } from "../lms/class-table.js";
import { findLms } from "../lms/table.js";
import { count, listOf, shorten } from "../model/wording.js";
import { teamsOf, type Entry } from "./class-record.js";
import { statusesIn } from "./hand-in-times.js";
import { isBeforeDeadline, latenessOf } from "./lateness.js";
import { readStatus, sharedStatus } from "./lms-status.js";
import type { Policy } from "./policy.js";
import { hasOffset, latest } from "./times.js";

/** Where several of the `tables` have a student, the last counts. `format` is that of the download. */
export function withStatuses(
  entries: readonly Entry[],
  policy: Policy | undefined,
  tables: readonly (ClassTable | undefined)[],
  format: string,
): { entries: Entry[]; warnings: string[] } {
  const statuses = new Map(tables.flatMap((each) => (each ? [...statusesIn(each, entries, format)] : [])));
  const teamOf = teamsOf(entries);
  const updated = entries.map((entry) => {
    const rows = teamOf(entry).flatMap(({ id }) => statuses.get(id) ?? []);
    return { ...entry, lms: sharedStatus(rows.map(readStatus)) ?? entry.lms };
  });
  const unclear = entries.flatMap(({ id, work }) =>
    work ? (statuses.get(id)?.find((row) => row.unclearState !== undefined)?.unclearState ?? []) : [],
  );
  const states = [...new Set(unclear)]
    .sort()
    .slice(0, 3)
    .map((state) => (state ? `"${shorten(state, 40)}"` : "none"));
  const isLate = ({ submitted, extension }: Entry): boolean => {
    const due = latest([policy?.deadline, extension]);
    return due !== undefined && latenessOf({ due, submitted, maxScore: 0 }, policy).days > 0;
  };
  // Work that came within the grace or an extension is expected to be marked late.
  const isDisputed = (entry: Entry): boolean => {
    const markedLate = entry.lms?.markedLate ?? entry.markedLate;
    return markedLate ? isBeforeDeadline(entry.submitted, policy) : markedLate === false && isLate(entry);
  };
  const isOwn = (due: string): boolean =>
    !hasOffset(due) || Date.parse(due) !== Date.parse(policy?.deadline ?? "");
  const extended = updated.filter(({ lms }) => lms?.due !== undefined && isOwn(lms.due)).length;
  const doubts = [
    unclear.length > 0 &&
      `Drafts cannot be told from submitted work for ${count(unclear.length, "student")}, whose status is ${listOf(states, "or")}. Check them in the LMS, or give a fresh worksheet in English.`,
    extended > 0 &&
      policy &&
      !policy.ignoreLmsDeadlines &&
      `The LMS gives ${count(extended, "student")} a deadline of their own, which counts where it is later than the policy's.`,
    policy?.penalty &&
      !policy.ignoreLmsDeadlines &&
      updated.some(isDisputed) &&
      'The LMS and the policy disagree on who is late. If the LMS has no due date, or the wrong one, put "ignoreLmsDeadlines": true in the policy.',
    findLms(format)?.download?.caveat?.({ hasStatus: statuses.size > 0, isAnyoneLate: entries.some(isLate) }),
  ];
  return { entries: updated, warnings: doubts.filter((each) => typeof each === "string") };
}
