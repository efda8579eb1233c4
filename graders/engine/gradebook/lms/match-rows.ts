import type { Entry } from "../class-record.js";
import { Directory } from "../directory.js";
import type { SheetRow } from "./sheet.js";

export interface RowMatch {
  entry: Entry;
  /** Nothing but the name ties the row to the student. */
  byName: boolean;
}

/** A row that merely stands twice is no rival of itself. */
function areOneStudent([first, ...others]: readonly SheetRow[]): boolean {
  return others.every(({ lmsId }) => lmsId !== "" && lmsId === first?.lmsId);
}

/**
 * Ties rows to students by the surest sign first, and only where that sign fits one row and one student.
 * The LMS's own id is surest only if the download came from that LMS: another system may use the same numbers.
 */
export function matchRows(
  rows: readonly SheetRow[],
  entries: readonly Entry[],
  isFromThisLms: boolean,
): Map<SheetRow, RowMatch> {
  const directory = new Directory(entries);
  const byLmsId = ({ lmsId }: SheetRow): Entry[] => directory.withId(lmsId);
  const byOtherId = ({ otherIds }: SheetRow): Entry[] => otherIds.flatMap((id) => directory.withId(id));
  const byLogin = ({ otherIds }: SheetRow): Entry[] =>
    otherIds.flatMap((id) => (id.includes("@") ? directory.withId(id.replace(/@.*/, "")) : []));
  const byName = ({ name }: SheetRow): Entry[] => directory.withName(name);

  // Moodle's download names a group's work after the group, under a number that may be some student's too.
  const matches = new Map<SheetRow, RowMatch>();
  for (const row of rows) {
    const [entry] = directory.withName(row.group ?? "");
    if (entry) matches.set(row, { entry, byName: false });
  }
  const taken = new Set([...matches.values()].map(({ entry }) => entry));
  for (const sign of [...(isFromThisLms ? [byLmsId, byOtherId] : [byOtherId, byLmsId]), byLogin, byName]) {
    const claims = new Map<Entry, SheetRow[]>();
    for (const row of rows.filter((each) => !matches.has(each))) {
      const [entry, rival] = new Set(sign(row).filter((each) => !taken.has(each)));
      if (entry && !rival) claims.set(entry, [...(claims.get(entry) ?? []), row]);
    }
    for (const [entry, claimants] of claims) {
      if (!areOneStudent(claimants)) continue;
      for (const row of claimants) matches.set(row, { entry, byName: sign === byName });
      taken.add(entry);
    }
  }
  return matches;
}
