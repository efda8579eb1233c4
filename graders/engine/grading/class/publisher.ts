import { existsSync } from "node:fs";
import { adjustmentKey } from "../../gradebook/adjustment.js";
import { appendAdjustments, readAdjustments, type Adjustments } from "../../gradebook/adjustments-file.js";
import { entriesOf, type ClassRecord, type Entry, type StoredWork } from "../../gradebook/class-record.js";
import { standingOf, submissionMark, type Standing } from "../../gradebook/final-result.js";
import { gradesHeader, gradesRow } from "../../gradebook/grades-csv.js";
import { jsonText, PATHS, type OutFolder } from "../../gradebook/out-folder.js";
import { ClassTally, staffPagePath } from "../../model/overview.js";
import type { Result } from "../../model/result.js";
import { studentView } from "../../model/student-view.js";
import { overviewPage } from "../../reports/html/overview-page.js";
import { feedbackPage, staffPage } from "../../reports/html/result-page.js";
import { Leads } from "./leads.js";

export interface PublishedStudent extends Standing {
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

  /** The result goes last, so that one which is up to date vouches for its pages. */
  async publishStudent(
    entry: Entry,
    work: StoredWork | undefined,
    redraw: boolean,
  ): Promise<PublishedStudent> {
    const standing = standingOf(entry, work, this.adjustments.byStudent.get(entry.id) ?? [], this.record);
    const { result } = standing;
    const json = jsonText(result);
    const resultFile = `${PATHS.results}/${entry.id}.json`;
    const pages = new Map([
      [`${PATHS.feedback}/${entry.id}.html`, () => feedbackPage(studentView(result))],
      [`${PATHS.staff}/${staffPagePath(entry.id)}`, () => staffPage(result)],
    ]);
    const isCurrent = await this.out.holds(resultFile, json);
    for (const [file, draw] of pages) {
      if (redraw || !isCurrent || !existsSync(this.out.pathOf(file))) await this.out.write(file, draw());
    }
    if (isCurrent) return standing;
    const replaced = await this.out.readResult(entry.id);
    await this.out.write(resultFile, json);
    return { ...standing, replaced };
  }

  /** Writes the whole class, one student at a time. `redraw` also renews the pages of unchanged results. */
  async finish(options: {
    redraw: boolean;
    visit?: (student: PublishedStudent) => void;
  }): Promise<PublishedClass> {
    const { out, record } = this;
    await this.#noteAdjustedSubmissions();
    const tally = new ClassTally();
    const leads = new Leads();
    const failures: PublishedClass["failures"] = [];
    let grades = gradesHeader(record.assignment);
    for (const entry of entriesOf(record)) {
      const work = entry.work === undefined ? undefined : await out.requireWork(entry.work);
      const student = await this.publishStudent(entry, work, options.redraw);
      options.visit?.(student);
      leads.add(entry, work);
      tally.add(student.result, student.concerns);
      grades += gradesRow(student.result, tally.students.at(-1)?.concerns ?? [], record.assignment);
      if (student.failure !== undefined) failures.push({ student: entry.id, error: student.failure });
    }
    const warnings = await this.#publishOverview(tally, leads);
    await appendAdjustments(out, []);
    await out.write(PATHS.grades, grades);
    await out.writeRecord({ ...record, finished: true });
    return { tally, warnings, failures };
  }

  /** Gives the warnings that it shows. */
  async #publishOverview(tally: ClassTally, leads: Leads): Promise<string[]> {
    const { assignment, strays } = this.record;
    const found = await leads.find(this.out);
    const warnings = [...this.record.warnings, ...this.adjustments.warnings, ...found.warnings];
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
