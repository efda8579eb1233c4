// Counts the free late days that each student has used in the term's earlier assignments.
import path from "node:path";
import { findLms } from "../lms/table.js";
import { InputError } from "../model/errors.js";
import { groupBy } from "../model/group-by.js";
import { compareNames, People } from "../model/people.js";
import type { Result } from "../model/result.js";
import { fewOf } from "../model/wording.js";
import { describeShard, type ClassRecord, type EarlierAssignment, type Entry } from "./class-record.js";
import { label } from "./export/warnings.js";
import { OutFolder } from "./out-folder.js";

type EarlierStudent = EarlierAssignment["students"][number];
type ResultsIn = (
  out: OutFolder,
  record: ClassRecord,
) => Promise<(entry: Entry) => Promise<Result | undefined>>;

/** The ids that mean the same student in another assignment. Some LMSs number the students anew for each. */
function lastingIds({ id, otherIds }: Entry, format: string): string[] {
  const isRenumbered = findLms(format)?.download?.renumbers === true && /^\d+$/.test(id);
  return isRenumbered ? otherIds : [id, ...otherIds];
}

async function readAssignment(root: string, resultsIn: ResultsIn): Promise<EarlierAssignment> {
  const out = new OutFolder(root);
  const record = await out.readFinishedRecord();
  const { assignment, entries, format, policy, shard } = record;
  if (shard)
    throw new InputError(
      `${root} holds only ${describeShard(shard)}. Merge the shards, and give --earlier the merged folder.`,
    );
  const resultOf = await resultsIn(out, record);
  const students: EarlierStudent[] = [];
  for (const entry of entries) {
    const result = await resultOf(entry);
    if (!result)
      throw new InputError(
        `${root} has lost the result of ${entry.id}. Run "shipshape batch" for that assignment again.`,
      );
    const used = entry.excused ? 0 : (result.lateness?.freeDays?.used ?? 0);
    students.push({ id: entry.id, otherIds: lastingIds(entry, format), name: entry.name, used });
  }
  return { id: assignment.id, format, hadFreeDays: policy?.freeLateDays !== undefined, students };
}

/** Reads the folders after `--earlier`. `out` is that of the present assignment. */
export async function readEarlierAssignments(
  roots: readonly string[],
  out: string | undefined,
  resultsIn: ResultsIn,
): Promise<EarlierAssignment[]> {
  const assignments: EarlierAssignment[] = [];
  for (const [place, [root]] of groupBy(roots, (each) => path.resolve(each))) {
    if (out !== undefined && path.relative(place, out) === "")
      throw new InputError(
        `${root} is this assignment's own folder. Name only earlier ones after --earlier.`,
      );
    assignments.push(await readAssignment(root, resultsIn));
  }
  return assignments;
}

/** Gives those of an earlier assignment who could be each present student: by id, or by name where ids cannot tell. */
function finder(
  { students, format }: EarlierAssignment,
  record: ClassRecord,
): (entry: Entry) => EarlierStudent[] {
  const people = new People(
    students.map((student) => ({ id: "", otherIds: student.otherIds, name: student.name, student })),
  );
  const withId = (entry: Entry): EarlierStudent[] => {
    const ids = lastingIds(entry, record.format);
    // The first id is the surest, since a roster's other columns may give its number to someone else.
    const own = students.filter(
      ({ otherIds }) => ids.length > 0 && otherIds[0] === ids[0] && format === record.format,
    );
    if (own.length > 0) return own;
    const found = people.withId(...ids).map(({ student }) => student);
    const isKnownByWord = (student: EarlierStudent): boolean =>
      student.otherIds.some((id) => /\D/.test(id) && ids.includes(id));
    return found.filter(
      (student) =>
        isKnownByWord(student) || ["same", "unknown"].includes(compareNames(student.name, entry.name)),
    );
  };
  const byId = new Map(record.entries.map((entry) => [entry, withId(entry)]));
  const taken = new Set([...byId.values()].flat());
  return (entry) => {
    const found = byId.get(entry) ?? [];
    if (found.length > 0) return found;
    const hasIds = format === record.format && lastingIds(entry, format).length > 0;
    const namesakes = people.withName(entry.name).map(({ student }) => student);
    return namesakes.filter((student) => !taken.has(student) && !(hasIds && student.otherIds.length > 0));
  };
}

function warningsAbout({ id, hadFreeDays }: EarlierAssignment, index: number, record: ClassRecord): string[] {
  const others = [record.assignment, ...(record.earlier ?? []).slice(0, index)];
  return [
    !hadFreeDays &&
      `"${id}" was graded with no "freeLateDays" in its policy, so no free late day counts as used there.`,
    others.some((other) => other.id === id) &&
      `Two of the term's folders hold an assignment "${id}". If it is the same one, its days are counted twice.`,
  ].filter((warning) => warning !== false);
}

/** Notes how many free late days each student has left before this assignment. In doubt, the student keeps them. */
export function withFreeLateDays(record: ClassRecord): ClassRecord {
  const { policy, earlier = [] } = record;
  const allowance = policy?.freeLateDays;
  const used = new Map<Entry, number>();
  const unsure = new Set<Entry>();
  const warnings = earlier.flatMap((assignment, index) => warningsAbout(assignment, index, record));
  for (const assignment of earlier) {
    const find = finder(assignment, record);
    const claims = record.entries.flatMap((entry) => find(entry).map((student) => ({ entry, student })));
    const byStudent = groupBy(claims, ({ student }) => student);
    for (const [entry, own] of groupBy(claims, (claim) => claim.entry)) {
      const days = own.map(({ student }) => student.used);
      const isContested = own.some(({ student }) => byStudent.get(student)?.length !== 1);
      const sure = isContested ? 0 : Math.min(...days);
      used.set(entry, (used.get(entry) ?? 0) + sure);
      if (Math.max(...days) > sure) unsure.add(entry);
    }
    const lost = assignment.students.filter((student) => student.used > 0 && !byStudent.has(student));
    if (lost.length === 0) continue;
    warnings.push(
      `Free late days were used in "${assignment.id}" by students who are not found in this class: ${fewOf(lost.map(({ id, name }) => label(id, name)))}. If they are here under other ids, grade both with a --roster that has their e-mail addresses.`,
    );
  }
  const entries = record.entries.map((entry) => ({
    ...entry,
    freeLateDays:
      allowance === undefined
        ? undefined
        : { left: Math.max(0, allowance - (used.get(entry) ?? 0)), isUnsure: unsure.has(entry) || undefined },
  }));
  return { ...record, entries, warnings: [...record.warnings, ...new Set(warnings)] };
}
