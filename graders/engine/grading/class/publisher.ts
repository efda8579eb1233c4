import { existsSync } from "node:fs";
import { adjustmentKey, describeWithStudent, type Adjustment } from "../../gradebook/adjustment.js";
import { trackAdjustments, type Tracked } from "../../gradebook/adjustment-tracking.js";
import { appendAdjustments, readAdjustments, type Adjustments } from "../../gradebook/adjustments-file.js";
import {
  entriesOf,
  submissionMark,
  type ClassRecord,
  type Entry,
  type RemovedAdjustment,
  type StoredWork,
} from "../../gradebook/class-record.js";
import { unevenGroupWarnings } from "../../gradebook/deadline.js";
import { readEarlierClass, type EarlierClass } from "../../gradebook/earlier-class.js";
import type { Standing } from "../../gradebook/final-result.js";
import { gradesHeader, gradesRow } from "../../gradebook/grades-csv.js";
import { writeGrades, type WrittenGrades } from "../../gradebook/grades-edits.js";
import { PATHS, type OutFolder } from "../../gradebook/out-folder.js";
import { removalWarnings, writeRemoved } from "../../gradebook/removed-adjustments.js";
import { InputError, messageOf } from "../../model/errors.js";
import type { Files } from "../../model/files.js";
import { ClassTally } from "../../model/overview.js";
import type { Result } from "../../model/result.js";
import { failedResult } from "../../model/scoring.js";
import { permissionWarnings } from "../../model/sandbox-layers.js";
import { fewOf } from "../../model/wording.js";
import { overviewPage } from "../../reports/html/overview-page.js";
import { finishResult } from "../pipeline.js";
import type { Reports } from "../stages/9-reports.js";
import { SimilaritySearch } from "./similarity-search.js";

export interface PublishedStudent extends Standing {
  /** Why the latest attempt at grading failed. */
  failure?: string;
  /** The different result that was stored before. */
  replaced?: Result;
}

export interface PublishedClass {
  tally: ClassTally;
  warnings: string[];
  /** Whose latest grading failed. */
  failures: { student: string; error: string }[];
}

/** Turns stored work into everything that people read. The same stored work always gives the same bytes. */
export class Publisher {
  #template: Promise<Files | undefined> | undefined;

  private constructor(
    private readonly out: OutFolder,
    private readonly record: ClassRecord,
    readonly adjustments: Adjustments,
    private readonly writtenGrades: WrittenGrades,
    /** Rows whose value was changed in the file since the command before. */
    private readonly edits: Tracked["edits"],
  ) {}

  /** Refuses a faulty adjustments file, and writes nothing. `earlier` is needed where `record` replaces the folder's own. */
  static async open(out: OutFolder, record: ClassRecord, earlier?: EarlierClass): Promise<Publisher> {
    const adjustments = await readAdjustments(out, record);
    const before = earlier ?? (await readEarlierClass(out, record, record));
    const { tracking, edits } = trackAdjustments(adjustments.rows, record, before);
    const publisher = new Publisher(
      out,
      { ...record, ...tracking },
      adjustments,
      before.writtenGrades,
      edits,
    );
    await publisher.#noteAdjustedSubmissions();
    return publisher;
  }

  get removed(): readonly RemovedAdjustment[] {
    return this.record.removed ?? [];
  }

  /** Staff have seen the submission as it is now, and let these adjustments stand. */
  confirmSubmissions(adjustments: readonly Adjustment[]): void {
    for (const key of adjustments.map(adjustmentKey)) delete this.record.adjustedSubmissions[key];
  }

  /** Staff mean these marks to be out of the present maximum. */
  confirmMaxima(marks: readonly Adjustment[]): void {
    for (const mark of marks) {
      const criterion = this.record.assignment.criteria.find(({ id }) => id === mark.criterion);
      if (criterion) (this.record.markMaxima ??= {})[adjustmentKey(mark)] = criterion.points;
    }
  }

  /** Staff meant these rows to go. */
  confirmRemovals(removed: readonly RemovedAdjustment[]): void {
    for (const each of removed) each.confirmed = true;
  }

  /** Writes nothing. */
  async standingOf(entry: Entry): Promise<Standing & { submission: string }> {
    const work = entry.work === undefined ? undefined : await this.out.requireWork(entry.work);
    return { ...(await this.#decide(entry, work)), submission: submissionMark(work) };
  }

  /** Until `finish`, other commands refuse the folder, whose files may be of two runs. */
  async begin(pending?: string[]): Promise<void> {
    await this.out.writeRecord({ ...this.record, finished: false, pending });
    await this.#removeAllBut(entriesOf(this.record));
  }

  /** If the last stages fail on this student's result, the student gets a `grader-error` and the class goes on. */
  async publishStudent(
    entry: Entry,
    work: StoredWork | undefined,
    redraw: boolean,
  ): Promise<PublishedStudent> {
    try {
      return await this.#write(entry, work, redraw);
    } catch (error) {
      // A disk that is full would fail for everyone.
      if (error instanceof InputError || !work) throw error;
      const result = failedResult(this.record.assignment, entry.id, error);
      return this.#write(entry, { ...work, result, failure: messageOf(error) }, redraw);
    }
  }

  /** Writes the whole class, one student at a time. `redraw` also renews the pages of unchanged results. */
  async finish(options: {
    redraw: boolean;
    visit?: (student: PublishedStudent) => void;
  }): Promise<PublishedClass> {
    const { out, record } = this;
    await this.#noteAdjustedSubmissions();
    const tally = new ClassTally();
    const similarity = new SimilaritySearch();
    const failures: PublishedClass["failures"] = [];
    const stages: string[] = [];
    let grades = gradesHeader(record.assignment);
    for (const entry of entriesOf(record)) {
      const work = entry.work === undefined ? undefined : await out.requireWork(entry.work);
      const student = await this.publishStudent(entry, work, options.redraw);
      options.visit?.(student);
      stages.push(...(work?.stages ?? []));
      similarity.add(entry, work);
      tally.add(student.result, student.concerns);
      grades += gradesRow(student.result, tally.students.at(-1)?.concerns ?? [], record.assignment);
      if (student.failure !== undefined) failures.push({ student: entry.id, error: student.failure });
    }
    const warnings = await this.#publishOverview(tally, similarity);
    await appendAdjustments(out, []);
    await writeRemoved(out, this.removed);
    await writeGrades(out, grades, this.writtenGrades);
    await out.prune(PATHS.stages, ".json", stages);
    await out.writeRecord({ ...record, finished: true });
    const news = [...this.#editWarnings(), ...removalWarnings(out, this.removed), ...out.notices];
    return { tally, warnings: [...warnings, ...news], failures };
  }

  /** An older copy that was saved over the file can also bring another value, so no change passes unsaid. */
  #editWarnings(): string[] {
    const edits = this.edits.map(
      ({ before, after }) => `${describeWithStudent(before)} is now ${after.value}`,
    );
    return edits.length > 0 ? [`${PATHS.adjustments} was edited: ${fewOf(edits)}.`] : [];
  }

  #decide(entry: Entry, work: StoredWork | undefined): Promise<Standing & Reports> {
    const adjustments = this.adjustments.byStudent.get(entry.id) ?? [];
    return finishResult({ entry, work, adjustments, record: this.record });
  }

  #readTemplate(): Promise<Files | undefined> {
    return (this.#template ??= this.out.readTemplate());
  }

  /** Writes the result last, so a current result implies current pages. */
  async #write(entry: Entry, work: StoredWork | undefined, redraw: boolean): Promise<PublishedStudent> {
    const { json, pages, ...decided } = await this.#decide(entry, work);
    const standing = { ...decided, failure: work?.failure };
    const resultFile = `${PATHS.results}/${entry.id}.json`;
    const isCurrent = await this.out.holds(resultFile, json);
    for (const [file, draw] of pages) {
      if (redraw || !isCurrent || !existsSync(this.out.pathOf(file)))
        await this.out.write(file, draw(await this.#readTemplate()));
    }
    if (isCurrent) return standing;
    const replaced = await this.out.readResult(entry.id);
    await this.out.write(resultFile, json);
    return { ...standing, replaced };
  }

  /** Gives the warnings that it shows. */
  async #publishOverview(tally: ClassTally, similarity: SimilaritySearch): Promise<string[]> {
    const { assignment, strays } = this.record;
    const found = await similarity.find(this.out);
    const warnings = [
      ...this.record.warnings,
      ...this.adjustments.warnings,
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
    for (const { id, work } of entriesOf(this.record)) {
      for (const key of (this.adjustments.byStudent.get(id) ?? []).map(adjustmentKey)) {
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
    await this.out.prune(
      PATHS.work,
      ".json",
      entries.flatMap(({ work }) => work ?? []),
    );
  }
}
