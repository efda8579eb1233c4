import type { SheetRow } from "../../lms/lms.js";
import { only, People } from "../../model/people.js";
import type { Entry } from "../class-record.js";

export interface RowMatch {
  entry: Entry;
  /** No id matched, only the name. */
  byName: boolean;
}

/** Rows with the same LMS id are one student. */
function areOneStudent([first, ...others]: readonly SheetRow[]): boolean {
  return others.every(({ lmsId }) => lmsId !== "" && lmsId === first?.lmsId);
}

/**
 * Matches rows to students by the most reliable column first, and only where one row fits one student.
 * The LMS's own id comes first only if the download came from that LMS, since another system may use the same numbers.
 */
export function matchRows(
  rows: readonly SheetRow[],
  entries: readonly Entry[],
  isFromThisLms: boolean,
): Map<SheetRow, RowMatch> {
  const people = new People(entries, ({ name }) => name);
  const byLmsId = ({ lmsId }: SheetRow): Entry[] => people.withId(lmsId);
  const byOtherId = ({ otherIds }: SheetRow): Entry[] => people.withId(...otherIds);
  const byName = ({ name }: SheetRow): Entry[] => people.withName(name);

  // With no roster, a group's work is one entry that has the group's name, and its number may be a student's too.
  const matches = new Map<SheetRow, RowMatch>();
  for (const row of rows) {
    const entry = only(people.groupsNamed(row.group).flat());
    if (entry) matches.set(row, { entry, byName: false });
  }
  const taken = new Set([...matches.values()].map(({ entry }) => entry));
  for (const find of isFromThisLms ? [byLmsId, byOtherId, byName] : [byOtherId, byLmsId, byName]) {
    const claims = new Map<Entry, SheetRow[]>();
    for (const row of rows.filter((each) => !matches.has(each))) {
      const entry = only(find(row).filter((each) => !taken.has(each)));
      if (entry) claims.set(entry, [...(claims.get(entry) ?? []), row]);
    }
    for (const [entry, claimants] of claims) {
      if (!areOneStudent(claimants)) continue;
      for (const row of claimants) matches.set(row, { entry, byName: find === byName });
      taken.add(entry);
    }
  }
  return matches;
}
