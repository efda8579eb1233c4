import { existsSync } from "node:fs";
import { adjustmentKey } from "../../gradebook/adjustment.js";
import { appendAdjustments, readAdjustments, type Adjustments } from "../../gradebook/adjustments-file.js";
import {
  entriesOf,
  submissionMark,
  type ClassRecord,
  type Entry,
  type StoredWork,
} from "../../gradebook/class-record.js";
import type { Standing } from "../../gradebook/final-result.js";
import { gradesHeader, gradesRow } from "../../gradebook/grades-csv.js";
import { PATHS, type OutFolder } from "../../gradebook/out-folder.js";
import { InputError, messageOf } from "../../model/errors.js";
import { ClassTally } from "../../model/overview.js";
import type { Result } from "../../model/result.js";
import { failedResult } from "../../model/scoring.js";
import { permissionWarnings } from "../../model/sandbox-layers.js";
import { overviewPage } from "../../reports/html/overview-page.js";
import { finishResult } from "../pipeline.js";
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
  private constructor(
    private readonly out: OutFolder,
    private readonly record: ClassRecord,
    private readonly adjustments: Adjustments,
  ) {}

  /** Refuses a faulty adjustments file, and writes nothing. */
  static async open(out: OutFolder, record: ClassRecord): Promise<Publisher> {
    const publisher = new Publisher(out, { ...record }, await readAdjustments(out, record));
    await publisher.#noteAdjustedSubmissions();
    return publisher;
  }

  /** Until `finish`, other commands refuse the folder, whose files may be of two runs. */
  async begin(): Promise<void> {
    await this.out.writeRecord({ ...this.record, finished: false });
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
    await out.write(PATHS.grades, grades);
    await out.prune(PATHS.stages, ".json", stages);
    await out.writeRecord({ ...record, finished: true });
    return { tally, warnings, failures };
  }

  /** Writes the result last, so a current result implies current pages. */
  async #write(entry: Entry, work: StoredWork | undefined, redraw: boolean): Promise<PublishedStudent> {
    const adjustments = this.adjustments.byStudent.get(entry.id) ?? [];
    const { json, pages, ...decided } = await finishResult({
      entry,
      work,
      adjustments,
      record: this.record,
    });
    const standing = { ...decided, failure: work?.failure };
    const resultFile = `${PATHS.results}/${entry.id}.json`;
    const isCurrent = await this.out.holds(resultFile, json);
    for (const [file, draw] of pages) {
      if (redraw || !isCurrent || !existsSync(this.out.pathOf(file))) await this.out.write(file, draw());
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
    const warnings = [...this.record.warnings, ...this.adjustments.warnings, ...found.warnings];
    warnings.push(...permissionWarnings(tally.students.map(({ sandbox }) => sandbox)));
    const { title, points: maxScore } = assignment;
    await this.out.write(
      PATHS.overview,
      overviewPage({ title, maxScore, tally, ...found, strays, warnings }),
    );
    return warnings;
  }

  /** Ties each new adjustment to the submission that is stored now, which is the one that its author saw. */
  async #noteAdjustedSubmissions(): Promise<void> {
    const noted: Record<string, string> = {};
    for (const { id, work } of entriesOf(this.record)) {
      for (const key of (this.adjustments.byStudent.get(id) ?? []).map(adjustmentKey)) {
        const known = this.record.adjustedSubmissions[key];
        const stored = known === undefined && work !== undefined ? await this.out.readWork(work) : undefined;
        if (known !== undefined || stored || work === undefined) noted[key] = known ?? submissionMark(stored);
      }
    }
    this.record.adjustedSubmissions = noted;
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
