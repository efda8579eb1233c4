import { Fingerprinter } from "../../analysis/similarity/fingerprinter.js";
import { keepingEarlier, type ClassRecord, type StoredWork } from "../../gradebook/class-record.js";
import type { HandIn } from "../../model/class-intake.js";
import { filesUnder, SOURCE_FOLDER } from "../../model/files.js";
import type { Material } from "../../model/material.js";
import { rescored } from "../../model/scoring.js";
import type { Submission } from "../../model/submission.js";
import type { SandboxChoice } from "../../runner/fast/protocol.js";
import { fingerprint } from "../../system/fingerprint.js";
import { Grader } from "../grader.js";
import { isCurrent, workKey } from "./plan.js";

export interface ExaminerOptions {
  jobs: number;
  sandbox: SandboxChoice;
}

/** Brings one hand-in's stored work up to date. It starts no process until some work has changed. */
export class Examiner {
  readonly #grader: Grader;
  readonly #fingerprinter: Fingerprinter;

  constructor(
    material: Material,
    private readonly record: ClassRecord,
    options: ExaminerOptions,
  ) {
    this.#grader = new Grader(material, options);
    this.#fingerprinter = new Fingerprinter(material.template);
  }

  /** Refuses a course that is unsound. */
  async prepare(): Promise<void> {
    await this.#grader.prepare();
  }

  async examine(handIn: HandIn, earlier: StoredWork | undefined): Promise<StoredWork> {
    const submission = await handIn.read();
    const key = workKey(submission, this.record);
    const [result, code] = await Promise.all([
      isCurrent(earlier, key) ? earlier.result : this.#grader.grade(submission, handIn.id),
      this.#codeOf(submission, earlier),
    ]);
    const work: StoredWork = {
      schemaVersion: 1,
      key,
      submission: fingerprint(submission.kind === "ready" ? submission.files : submission.reason),
      result: rescored(result, this.record.assignment),
      failure: result.status === "grader-error" ? (result.error ?? "The grader gave no reason.") : undefined,
      code,
    };
    return keepingEarlier(work, earlier);
  }

  async close(): Promise<void> {
    await Promise.all([this.#grader.close(), this.#fingerprinter.close()]);
  }

  async #codeOf(submission: Submission, earlier: StoredWork | undefined): Promise<StoredWork["code"]> {
    if (submission.kind === "held") return undefined;
    // Grades do not wait for the similarity search. The overview tells of the gap, and the next run tries again.
    const fingerprints = await this.#fingerprinter
      .fingerprint(submission.files, earlier?.code?.fingerprints)
      .catch(() => undefined);
    return { source: filesUnder(submission.files, SOURCE_FOLDER), fingerprints };
  }
}
