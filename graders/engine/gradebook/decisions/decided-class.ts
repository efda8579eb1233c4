// A class with everything that staff have decided about it, whether or not its grades have been written since.
import type { Conflict } from "../../model/decision.js";
import { InputError } from "../../model/errors.js";
import { groupBy } from "../../model/group-by.js";
import { adjustmentKey, type Adjustment, type AdjustmentRow } from "../adjustment.js";
import { trackAdjustments, type Tracked } from "../adjustment-tracking.js";
import { readAdjustments, type Adjustments } from "../adjustments-file.js";
import { entriesOf, type ClassRecord, type Entry, type StoredWork } from "../class-record.js";
import { Directory } from "../directory.js";
import { readEarlierClass, type EarlierClass } from "../earlier-class.js";
import type { OutFolder } from "../out-folder.js";
import { ClassDecisions, type InForce } from "./class-decisions.js";
import { DecisionLog, type Log } from "./log.js";
import { replacementWorkId } from "./replacements.js";
import { PendingRows, typedId, type FindStudents } from "./rows.js";

export interface ClassSources {
  record: ClassRecord;
  earlier: EarlierClass;
  file: Adjustments;
  log: Log;
}

/** What stage 8 takes for one student. */
export interface StudentCase extends InForce {
  entry: Entry;
  /** What is graded. Undefined if nothing was handed in. */
  work: StoredWork | undefined;
  /** The download's work, where `work` is a replacement. */
  original?: StoredWork;
  record: ClassRecord;
}

const finders = new WeakMap<readonly Entry[], FindStudents>();

/** A word that has come to fit several students reaches nobody. */
function finderFor(entries: readonly Entry[]): FindStudents {
  const known = finders.get(entries);
  if (known) return known;
  const byId = new Map(entries.map((entry) => [entry.id, [entry]]));
  let directory: Directory | undefined;
  const lookUp = (word: string): Entry[] => {
    try {
      return (directory ??= new Directory(entries)).find(word, "");
    } catch (error) {
      if (error instanceof InputError) return [];
      throw error;
    }
  };
  const find: FindStudents = (word) => {
    if (!byId.has(word)) byId.set(word, lookUp(word));
    return byId.get(word) ?? [];
  };
  finders.set(entries, find);
  return find;
}

/** What is remembered of the file, with what the rows that are yet to be copied there tell. */
function withPending(earlier: EarlierClass, { undone, given }: PendingRows): EarlierClass {
  const [adjustedSubmissions, markMaxima] = [{ ...earlier.adjustedSubmissions }, { ...earlier.markMaxima }];
  // Giving an adjustment again confirms it, for the submission and the maximum that the marker saw.
  for (const [key, decision] of given) {
    adjustedSubmissions[key] = decision.submission;
    if (decision.kind === "mark") markMaxima[key] = decision.outOf;
  }
  const stays = (each: Adjustment): boolean => !undone.has(adjustmentKey(each)) && !undone.has(typedId(each));
  return { ...earlier, adjustedSubmissions, markMaxima, seen: earlier.seen?.filter(stays) };
}

export class DecidedClass {
  /** With what is to be remembered of adjustments.csv from now on. */
  readonly record: ClassRecord;
  readonly decisions: ClassDecisions;
  readonly pending: PendingRows;
  /** Rows whose value was changed in the file since the command before. */
  readonly edits: Tracked["edits"];
  readonly find: FindStudents;

  constructor(readonly sources: ClassSources) {
    const { record, earlier, file, log } = sources;
    this.find = finderFor(record.entries);
    this.pending = new PendingRows(file.rows, log, this.find);
    const { tracking, edits } = trackAdjustments(this.rows, record, withPending(earlier, this.pending));
    const removed = tracking.removed.map((each) =>
      this.pending.released.has(each.student) ? { ...each, confirmed: true } : each,
    );
    this.record = { ...record, ...tracking, removed };
    this.edits = edits;
    this.decisions = new ClassDecisions(log.decisions, this.rows, this.record, this.find);
  }

  /** Refuses a faulty file or log, and writes nothing. `earlier` is needed where `record` replaces the folder's own. */
  static async read(out: OutFolder, record: ClassRecord, earlier?: EarlierClass): Promise<DecidedClass> {
    // The log is read first, since it is the last to be told that rows were copied.
    const log = await new DecisionLog(out).read();
    const file = await readAdjustments(out, record);
    earlier ??= await readEarlierClass(out, record, record);
    return new DecidedClass({ record, earlier, file, log });
  }

  get rows(): readonly AdjustmentRow[] {
    return this.pending.rows;
  }

  /** The name of the stored work that the student is graded on. */
  workIdOf(entry: Entry): string | undefined {
    const replacement = this.decisions.replacementOf(entry.id);
    return replacement === undefined ? entry.work : replacementWorkId(replacement);
  }

  /** Stands for one hand-in among all: it is the same for the members of a group, and unique for missing work. */
  handInOf({ id, work }: Entry): string {
    return work ?? `missing ${id}`;
  }

  /** The stored work that the folder must keep: the download's, and each replacement's. */
  workIds(): string[] {
    const entries = entriesOf(this.record);
    const replacements = [...this.decisions.replacementsOf(entries)].map(replacementWorkId);
    return [...new Set([...entries.flatMap(({ work }) => work ?? []), ...replacements])];
  }

  /** Those of the class first. One that a group shares is given once. */
  conflicts(): Conflict[] {
    const own = entriesOf(this.record).flatMap(({ id }) => this.decisions.of(id).inForce.conflicts);
    const all = groupBy([...this.decisions.classConflicts, ...own], ({ decisions }) =>
      decisions.map(({ id }) => id).join(),
    );
    return [...all.values()].map(([first]) => first);
  }

  /** `read` gives stored work by its name. */
  async caseOf(entry: Entry, read: (id: string) => Promise<StoredWork | undefined>): Promise<StudentCase> {
    const id = this.workIdOf(entry);
    const work = id === undefined ? undefined : await read(id);
    const original = id === entry.work || entry.work === undefined ? undefined : await read(entry.work);
    return { entry, work, original, record: this.record, ...this.decisions.of(entry.id).inForce };
  }
}
