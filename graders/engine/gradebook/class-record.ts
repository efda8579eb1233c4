import type { Origin, RosterMember, Stray } from "../model/class-intake.js";
import type { Files } from "../model/files.js";
import { groupBy } from "../model/group-by.js";
import type { Result } from "../model/result.js";
import type { Assignment } from "../model/rubric.js";
import type { Fingerprints } from "../model/similarity.js";
import type { Submission } from "../model/submission.js";
import { fingerprint } from "../system/fingerprint.js";
import type { Adjustment } from "./adjustment.js";
import type { LmsStatus } from "./lms-status.js";
import type { Policy } from "./policy.js";

/** One row of the gradebook, before any grading. */
export interface Entry extends RosterMember {
  /** Names the stored work, which the members of a group share. Absent when nothing was handed in. */
  work?: string;
  /** Where the LMS has the work. The first release did not store it. */
  origins?: Origin[];
  submitted?: string;
  markedLate?: boolean;
  /** From the policy. The members of a group share their latest. */
  extension?: string;
  /** From the times file or the roster, where an LMS exported it. */
  lms?: LmsStatus;
  /** In the LMS, which then gets no grade. */
  excused?: boolean;
  /** Before this assignment. `isUnsure` says that the student may have used more in an earlier one. */
  freeLateDays?: { left: number; isUnsure?: boolean };
  notes: string[];
  review: string[];
}

/** What is kept of a folder after `--earlier`, so that work which is added later can be counted too. */
export interface EarlierAssignment {
  id: string;
  format: string;
  hadFreeDays: boolean;
  /** `otherIds` has all the ids that last from one assignment to the next, and `used` is in days. */
  students: (RosterMember & { used: number })[];
}

export interface Shard {
  /** From 1. */
  index: number;
  count: number;
}

export interface RemovedAdjustment extends Adjustment {
  /** Rows that went together have the same number, and later ones a higher. */
  turn: number;
  /** Staff have shown that they meant it to go. */
  confirmed: boolean;
}

/** What is remembered of adjustments.csv. The first release stored only `adjustedSubmissions`. */
export interface Tracking {
  /** By the key of each adjustment that was ever applied, the submission that it was made for. */
  adjustedSubmissions: Record<string, string>;
  /** By the key of each mark, the maximum that it was given against. */
  markMaxima?: Record<string, number>;
  /** Every row at the last reading, once for each student whom it reached. */
  seen?: Adjustment[];
  removed?: RemovedAdjustment[];
  /** What the other members of a group were each given before this student joined it. */
  missed?: Adjustment[];
}

/** All that a run knew of the class, so that `adjust`, `merge` and `export` need no course and no download. */
export interface ClassRecord extends Tracking {
  /** The version of the whole out folder. */
  schemaVersion: 1;
  assignment: Assignment;
  /** Hashes of the course and of the engine, which the shards of one run must share. */
  fingerprints: { course: string; engine: string };
  format: string;
  /** As it was given, or null if none was. The first release did not store it. */
  roster?: RosterMember[] | null;
  /** The whole class, also in a shard. */
  entries: Entry[];
  strays: Stray[];
  policy?: Policy;
  earlier?: EarlierAssignment[];
  /** The work after `--compare-with`: what the overview calls each piece, and the key of its stored source. */
  compared?: { name: string; key: string }[];
  /** About the class as a whole, such as an extension for nobody. */
  warnings: string[];
  shard?: Shard;
  finished: boolean;
  /** While a batch is not finished, the stored work that it has to bring up to date. */
  pending?: string[];
}

/** What grading one hand-in found, before lateness and adjustments. */
export interface StoredWork {
  schemaVersion: 1;
  /**
   * A hash of the submission, the course and the environment. Work with the same key is not graded again.
   * It is empty if the wall clock decided an outcome.
   */
  key: string;
  /** The keys of the stored stages that the result was made from. */
  stages?: string[];
  /** A hash of the student's files alone. */
  submission: string;
  result: Result;
  /** Why the latest attempt at grading failed. The result is then an earlier one, if there was any. */
  failure?: string;
  /** Stands for the files of that attempt, where the result is an earlier one. */
  failedSubmission?: string;
  /** For the similarity search, and for showing what it finds. No fingerprints if making them failed. */
  code?: { source: Files; fingerprints?: Fingerprints };
  /** The graded files that are not in `code.source`, such as the student's tests. The first release kept none. */
  otherFiles?: Files;
}

/** The student's source and tests, as they were graded. */
export function filesOf(work: StoredWork | undefined): Files {
  return { ...work?.code?.source, ...work?.otherFiles };
}

/** Stored decisions refer to this, so it must never change. */
export function submissionHash(submission: Submission): string {
  return fingerprint(submission.kind === "ready" ? submission.files : submission.reason);
}

/** Changes when the student hands in other files. */
export function submissionMark(work: StoredWork | undefined): string {
  return work?.submission ?? "none";
}

/** The entries of this shard. Hand-ins go to the shards in turn, and then so do the students who have none. */
export function entriesOf({ entries, shard }: Pick<ClassRecord, "entries" | "shard">): Entry[] {
  if (!shard) return entries;
  const handIns = new Set(entries.flatMap(({ work }) => work ?? []));
  const units = [...handIns, ...entries.filter(({ work }) => work === undefined)];
  const ours = new Set(units.filter((_, turn) => turn % shard.count === shard.index - 1));
  return entries.filter((entry) => ours.has(entry.work ?? entry));
}

/** The entries that share each piece of work. */
export function entriesByWork(entries: readonly Entry[]): Map<string, Entry[]> {
  const handedIn = entries.filter((entry): entry is Entry & { work: string } => entry.work !== undefined);
  return groupBy(handedIn, ({ work }) => work);
}

/** Gives everyone who shares a student's work, the student included. */
export function teamsOf(entries: readonly Entry[]): (entry: Entry) => Entry[] {
  const sharing = entriesByWork(entries);
  return (entry) => sharing.get(entry.work ?? "") ?? [entry];
}

export function describeShard(shard: Shard | undefined): string {
  return shard ? `shard ${shard.index}/${shard.count}` : "the whole class";
}

/** A fault of the grader never replaces an earlier verdict. */
export function keepingEarlier(work: StoredWork, earlier: StoredWork | undefined): StoredWork {
  const hasVerdict = earlier !== undefined && earlier.result.status !== "grader-error";
  if (work.failure === undefined || !hasVerdict) return work;
  return { ...earlier, failure: work.failure, failedSubmission: work.failedSubmission ?? work.submission };
}
