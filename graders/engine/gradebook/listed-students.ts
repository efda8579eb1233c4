import type { ListedStudent } from "../model/class-intake.js";
import { teamsOf, type Entry } from "./class-record.js";
import { sharedStatus } from "./lms-status.js";

const EXCUSED_NOTE = "Excused from this assignment, so no grade is given back.";

/** Adds the deadlines and excusals that a download lists. `isRoster` says that the entries were made from that list. */
export function withListed(
  entries: readonly Entry[],
  listed: readonly ListedStudent[],
  isRoster: boolean,
): Entry[] {
  const byId = new Map(listed.map((student) => [student.id, student]));
  const find = ({ id, origins }: Entry): ListedStudent | undefined =>
    byId.get(origins?.[0]?.id ?? (isRoster ? id : ""));
  const teamOf = teamsOf(entries);
  return entries.map((entry) => {
    const team = teamOf(entry).flatMap((member) => find(member) ?? []);
    if (team.length === 0) return entry;
    const lms = sharedStatus(team.map(({ due, markedLate }) => ({ due, markedLate })));
    const { excused } = find(entry) ?? {};
    const notes = entry.notes.filter((note) => note !== EXCUSED_NOTE);
    return { ...entry, lms, excused, notes: excused ? [...notes, EXCUSED_NOTE] : notes };
  });
}
