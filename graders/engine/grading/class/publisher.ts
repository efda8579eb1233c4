import { existsSync } from "node:fs";
import { adjustmentKey } from "../../gradebook/adjustment.js";
import { appendAdjustments, readAdjustments, rewriteAdjustments } from "../../gradebook/adjustments-file.js";
import {
  entriesOf,
  submissionMark,
  type ClassRecord,
  type Entry,
  type RemovedAdjustment,
} from "../../gradebook/class-record.js";
import { unevenGroupWarnings } from "../../gradebook/deadline.js";
import { DecidedClass, type StudentCase } from "../../gradebook/decisions/decided-class.js";
import { DecisionLog } from "../../gradebook/decisions/log.js";
import {
  rowKeys,
  studentRow,
  writeQueueIndex,
  type IndexedRow,
} from "../../gradebook/decisions/queue-index.js";
import { PendingRows } from "../../gradebook/decisions/rows.js";
import type { EarlierClass } from "../../gradebook/earlier-class.js";
import type { Standing } from "../../gradebook/final-result.js";
import { gradesHeader, gradesRow } from "../../gradebook/grades-csv.js";
import { writeGrades } from "../../gradebook/grades-edits.js";
import { PATHS, type OutFolder } from "../../gradebook/out-folder.js";
import { removalWarnings, writeRemoved } from "../../gradebook/removed-adjustments.js";
import { InputError, messageOf } from "../../model/errors.js";
import type { Files } from "../../model/files.js";
import { ClassTally } from "../../model/overview.js";
import type { Result } from "../../model/result.js";
import { failedResult } from "../../model/scoring.js";
import { permissionWarnings } from "../../model/sandbox-layers.js";
import { overviewPage } from "../../reports/html/overview-page.js";
import { finishResult } from "../pipeline.js";
import { decisionWarnings, editWarnings } from "./decision-warnings.js";
import { SimilaritySearch } from "./similarity-search.js";

export interface PublishedStudent extends Standing {
  /** What the result was made from. */
  work?: StudentCase["work"];
  /** Why the latest attempt at grading failed. */
  failure?: string;
  /** The different result that was stored before. */
  replaced?: Result;
}

export interface PublishedClass {
  tally: ClassTally;
  warnings: string[];
  /** Those of the warnings that are about staff's decisions and the folder's files. */
  news: string[];
  /** Whose latest grading failed. */
  failures: { student: string; error: string }[];
}

/** Turns stored work into everything that people read. The same stored work always gives the same bytes. */
export class Publisher {
  /** The pages that this publisher has drawn, which `redraw` need not renew. */
  readonly #drawn: Set<string> = new Set();
  #template: Promise<Files | undefined> | undefined;

  private readonly record: ClassRecord;

  private constructor(
    private readonly out: OutFolder,
    readonly decided: DecidedClass,
  ) {
    this.record = decided.record;
  }

  /** Refuses a faulty adjustments file or log, and writes nothing. `earlier` is needed where `record` replaces the folder's own. */
  static async open(out: OutFolder, record: ClassRecord, earlier?: EarlierClass): Promise<Publisher> {
    const publisher = new Publisher(out, await DecidedClass.read(out, record, earlier));
    await publisher.#noteAdjustedSubmissions();
    return publisher;
  }

  get removed(): readonly RemovedAdjustment[] {
    return this.record.removed ?? [];
  }

  /** Staff meant these rows to go. */
  confirmRemovals(removed: readonly RemovedAdjustment[]): void {
    for (const each of removed) each.confirmed = true;
  }

  /** Until `finish`, other commands refuse the folder, whose files may be of two runs. */
  async begin(pending?: string[]): Promise<void> {
    await this.out.writeRecord({ ...this.record, finished: false, pending });
    await this.#removeAllBut(entriesOf(this.record));
  }

  /** If the last stages fail on this student's result, the student gets a `grader-error` and the class goes on. */
  async publishStudent(student: StudentCase, redraw: boolean): Promise<PublishedStudent> {
    try {
      return await this.#write(student, redraw);
    } catch (error) {
      const { entry, work } = student;
      // A disk that is full would fail for everyone.
      if (error instanceof InputError || !work) throw error;
      const result = failedResult(this.record.assignment, entry.id, error);
      return this.#write({ ...student, work: { ...work, result, failure: messageOf(error) } }, redraw);
    }
  }

  /** Writes the whole class, one student at a time. `redraw` also renews the pages of unchanged results. */
  async finish(options: {
    redraw: boolean;
    visit?: (student: PublishedStudent) => void;
  }): Promise<PublishedClass> {
    const { out, record, decided } = this;
    await this.#noteAdjustedSubmissions();
    const tally = new ClassTally();
    const similarity = new SimilaritySearch();
    const failures: PublishedClass["failures"] = [];
    const stages: string[] = [];
    const queue: IndexedRow[] = [];
    const keyOf = rowKeys(decided);
    let grades = gradesHeader(record.assignment);
    for (const entry of entriesOf(record)) {
      const studentCase = await decided.caseOf(entry, (id) => out.requireWork(id));
      const { work, original } = studentCase;
      const student = await this.publishStudent(studentCase, options.redraw);
      options.visit?.(student);
      stages.push(...(work?.stages ?? []), ...(original?.stages ?? []));
      queue.push({ key: keyOf(entry), row: studentRow(student, studentCase) });
      similarity.add({ ...entry, work: decided.workIdOf(entry) }, work);
      tally.add(student.result, student.concerns);
      grades += gradesRow(student.result, tally.students.at(-1)?.concerns ?? [], record.assignment);
      if (student.failure !== undefined) failures.push({ student: entry.id, error: student.failure });
    }
    const warnings = await this.#publishOverview(tally, similarity);
    await this.#copyPendingRows();
    await writeRemoved(out, this.removed);
    await writeGrades(out, grades, decided.sources.earlier.writtenGrades);
    await out.prune(PATHS.stages, ".json", stages);
    await writeQueueIndex(out, queue);
    await out.writeRecord({ ...record, finished: true });
    const copied = [...decided.pending.actions];
    if (copied.length > 0) await new DecisionLog(out).locked((append) => append([{ copied }]));
    const changes = [...editWarnings(decided), ...removalWarnings(out, this.removed), ...out.notices];
    return {
      tally,
      warnings: [...warnings, ...changes],
      news: [...decisionWarnings(decided, out), ...changes],
      failures,
    };
  }

  /** The file is read again, since staff may have edited it during a long run. */
  async #copyPendingRows(): Promise<void> {
    const { out, record, decided } = this;
    if (decided.pending.actions.size === 0) return appendAdjustments(out, []);
    const { rows } = await readAdjustments(out, record);
    await rewriteAdjustments(out, rows, new PendingRows(rows, decided.sources.log, decided.find).rows);
  }

  #readTemplate(): Promise<Files | undefined> {
    return (this.#template ??= this.out.readTemplate());
  }

  /** Writes the result last, so a current result implies current pages. */
  async #write(student: StudentCase, redraw: boolean): Promise<PublishedStudent> {
    const { entry, work } = student;
    const { json, pages, ...decided } = await finishResult(student);
    const standing = { ...decided, work, failure: work?.failure };
    const resultFile = `${PATHS.results}/${entry.id}.json`;
    const isCurrent = this.out.holds(resultFile, json);
    for (const [file, draw] of pages) {
      const mayBeOld = redraw && !this.#drawn.has(file);
      if (isCurrent && !mayBeOld && existsSync(this.out.pathOf(file))) continue;
      await this.out.write(file, draw(await this.#readTemplate()));
      this.#drawn.add(file);
    }
    if (isCurrent) return standing;
    const replaced = await this.out.readResult(entry.id);
    await this.out.write(resultFile, json);
    return { ...standing, replaced };
  }

  /** Gives the warnings that it shows. */
  async #publishOverview(tally: ClassTally, similarity: SimilaritySearch): Promise<string[]> {
    const { assignment, strays } = this.record;
    const found = await similarity.find(this.out, this.record);
    const warnings = [
      ...this.record.warnings,
      ...decisionWarnings(this.decided, this.out),
      ...unevenGroupWarnings(tally.students),
      ...found.warnings,
    ];
    warnings.push(...permissionWarnings(tally.students.map(({ sandbox }) => sandbox)));
    const { title, points: maxScore } = assignment;
    await this.out.write(
      PATHS.overview,
      overviewPage({
        title,
        maxScore,
        tally,
        ...found,
        template: await this.#readTemplate(),
        strays,
        warnings,
      }),
    );
    return warnings;
  }

  /** Ties each new adjustment to the submission that is stored now, which is the one that its author saw. */
  async #noteAdjustedSubmissions(): Promise<void> {
    const noted = this.record.adjustedSubmissions;
    for (const entry of entriesOf(this.record)) {
      const work = this.decided.workIdOf(entry);
      for (const key of this.decided.decisions.of(entry.id).inForce.adjustments.map(adjustmentKey)) {
        if (noted[key] !== undefined) continue;
        const stored = work === undefined ? undefined : await this.out.readWork(work);
        if (stored || work === undefined) noted[key] = submissionMark(stored);
      }
    }
  }

  async #removeAllBut(entries: readonly Entry[]): Promise<void> {
    const ids = entries.map(({ id }) => id);
    await this.out.prune(PATHS.results, ".json", ids);
    await this.out.prune(PATHS.feedback, ".html", ids);
    await this.out.prune(PATHS.staffPages, ".html", ids);
    await this.out.prune(PATHS.work, ".json", this.decided.workIds());
  }
}

/** Brings a finished folder's grades and pages up to date with every decision. */
export function publishClass(out: OutFolder, tell: (news: string) => void): Promise<PublishedClass> {
  return out.revised(async (record) => (await Publisher.open(out, record)).finish({ redraw: false }), tell);
}
