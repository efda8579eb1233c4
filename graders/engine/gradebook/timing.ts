import type { ClassTable } from "../lms/class-table.js";
import { InputError } from "../model/errors.js";
import { count, listOf } from "../model/wording.js";
import { entriesByWork, teamsOf, type Entry } from "./class-record.js";
import { withStatuses } from "./class-statuses.js";
import { Directory } from "./directory.js";
import { readHandInTimes } from "./hand-in-times.js";
import { readPolicy, type Policy } from "./policy.js";
import { hasOffset, latest, momentOf } from "./times.js";

export interface ClassTiming {
  /** With their hand-in times and extensions. */
  entries: Entry[];
  policy?: Policy;
  warnings: string[];
  /** The times file. */
  table?: ClassTable;
}

async function withPolicy({ entries, warnings }: ClassTiming, source: string | Policy): Promise<ClassTiming> {
  const file = typeof source === "string" ? source : "The class's policy";
  const given = typeof source === "string" ? await readPolicy(source) : source;
  // Where the download gives each student's deadline, the earliest serves as the class's.
  const dues = entries.flatMap(({ lms }) => (lms?.due !== undefined && hasOffset(lms.due) ? lms.due : []));
  const [earliest] = dues.sort((a, b) => Date.parse(a) - Date.parse(b));
  const policy = { ...given, deadline: given.deadline ?? earliest };
  const { deadline, timeZone } = policy;
  if (deadline === undefined) {
    throw new InputError(`${file} has no "deadline". Add one, such as "2026-10-05T23:59+02:00".`);
  }
  const directory = new Directory(entries);
  const extended = new Map<Entry, string | undefined>();
  const doubts: string[] = [];
  const teamOf = teamsOf(entries);
  for (const [who, due] of Object.entries(policy.extensions)) {
    const found = directory.find(who, `${file}, extensions`);
    if (found.length === 0) doubts.push(`An extension is not applied: ${directory.unknown(who)}`);
    if (latest([deadline, due], timeZone) !== due)
      doubts.push(`The extension of ${who} ends before the deadline, so the deadline counts.`);
    const reached = new Set(found.flatMap(teamOf));
    const others = [...reached].filter((entry) => !found.includes(entry)).map(({ id }) => id);
    if (others.length > 0)
      doubts.push(
        `A group's work has one deadline, so the extension of ${who} counts for ${listOf(others)} too.`,
      );
    for (const entry of reached) extended.set(entry, latest([extended.get(entry), due], timeZone));
  }
  return {
    entries: entries.map((entry) => ({ ...entry, extension: extended.get(entry) })),
    policy,
    warnings: [...warnings, ...doubts],
  };
}

/** A time in the download wins over the file's. A group's work was handed in when the last of its members did so. */
async function withTimes(
  { entries, policy, warnings }: ClassTiming,
  file: string,
  format: string,
): Promise<ClassTiming> {
  const { times, table, warnings: unused } = await readHandInTimes(file, entries, format);
  const sharing = entriesByWork(entries);
  const timeOf = ({ work }: Entry): string | undefined => {
    const members = work === undefined ? [] : (sharing.get(work) ?? []);
    return latest(
      members.flatMap(({ id }) => times.get(id) ?? []),
      policy?.timeZone,
    );
  };
  // Gradescope's own two files give one time with more and with fewer digits.
  const secondOf = (time: string): number =>
    momentOf(time, policy?.timeZone ?? "UTC")
      .startOf("second")
      .toMillis();
  const overruled = entries.filter(
    ({ id, submitted }) =>
      submitted && times.get(id)?.every((time) => secondOf(time) !== secondOf(submitted)),
  ).length;
  const ignored = `The download has its own hand-in time for ${count(overruled, "student")} of the times file, and that is used.`;
  return {
    entries: entries.map((entry) => ({ ...entry, submitted: entry.submitted ?? timeOf(entry) })),
    policy,
    table,
    warnings: [...warnings, ...unused, ...(overruled > 0 ? [ignored] : [])],
  };
}

function doubtsAboutTimes({ entries, policy }: ClassTiming): string[] {
  if (!policy) return [];
  const doubts: string[] = [];
  const isOnTime = ({ markedLate, lms }: Entry): boolean =>
    !policy.ignoreLmsDeadlines && (lms?.markedLate ?? markedLate) === false;
  const untimed = entries.filter(
    (entry) => entry.work !== undefined && entry.submitted === undefined && !isOnTime(entry),
  ).length;
  if (untimed > 0) {
    doubts.push(
      `Lateness is unknown for ${count(untimed, "student")} with no hand-in time, so no penalty is taken. Give the times with --times.`,
    );
  }
  if (entries.some(({ submitted }) => submitted !== undefined && !hasOffset(submitted))) {
    doubts.push(`Hand-in times that name no zone are read in ${policy.timeZone ?? "the deadline's offset"}.`);
  }
  return doubts;
}

/** Applies `--policy` and `--times` to a class. `format` is that of its download. */
export async function readTiming(
  entries: Entry[],
  files: { policy?: string | Policy; times?: string },
  format: string,
  roster?: ClassTable,
): Promise<ClassTiming> {
  let timing: ClassTiming = { entries, warnings: [] };
  if (files.policy !== undefined) timing = await withPolicy(timing, files.policy);
  if (files.times !== undefined) timing = await withTimes(timing, files.times, format);
  const { policy } = timing;
  const read = withStatuses(timing.entries, policy, [roster, timing.table], format);
  const warnings = [...timing.warnings, ...read.warnings, ...doubtsAboutTimes({ ...read, policy })];
  return { entries: read.entries, policy, warnings };
}
