import { isDeepStrictEqual } from "node:util";
import { Fingerprinter } from "../../analysis/similarity/fingerprinter.js";
import {
  keepingEarlier,
  submissionHash,
  submissionMark,
  type StoredWork,
} from "../../gradebook/class-record.js";
import { messageOf } from "../../model/errors.js";
import { filterFiles, sourceOf } from "../../model/files.js";
import type { Material } from "../../model/material.js";
import { failedResult } from "../../model/scoring.js";
import type { Submission } from "../../model/submission.js";
import { Grader, type GraderOptions } from "../grader.js";
import { isCurrent, workKey, type Gradable } from "./plan.js";

export interface Update {
  work: StoredWork;
  /** False if the files and all their stages are the same as before, as after a change of points or hints. */
  wasGraded: boolean;
  deservesRetry: boolean;
}

/** Brings one hand-in's stored work up to date. It starts no process until some stage has to run. */
export class ClassGrader {
  readonly #grader: Grader;
  readonly #fingerprinter: Fingerprinter;

  constructor(
    private readonly material: Material,
    private readonly conditions: string,
    options: GraderOptions,
  ) {
    this.#grader = new Grader(material, options);
    this.#fingerprinter = new Fingerprinter(material.template);
  }

  /** Refuses a course that is unsound. */
  async prepare(): Promise<void> {
    await this.#grader.prepare();
  }

  /** Never rejects. An error in any stage gives this one hand-in a `grader-error`. */
  async grade(handIn: Gradable, earlier: StoredWork | undefined): Promise<Update> {
    const update = await this.#grade(handIn, earlier).catch((error: unknown): Update => {
      const result = failedResult(this.material.assignment, handIn.id, error);
      const submission = submissionMark(earlier);
      const work: StoredWork = { schemaVersion: 1, key: "", submission, result, failure: messageOf(error) };
      return { work, wasGraded: true, deservesRetry: false };
    });
    return { ...update, work: keepingEarlier(update.work, earlier) };
  }

  async close(): Promise<void> {
    await Promise.all([this.#grader.close(), this.#fingerprinter.close()]);
  }

  async #grade(handIn: Gradable, earlier: StoredWork | undefined): Promise<Update> {
    const submission = await handIn.read();
    const key = workKey(submission, this.conditions);
    const code = this.#codeOf(submission, earlier);
    if (earlier && isCurrent(earlier, key))
      return { work: { ...earlier, ...(await code) }, wasGraded: false, deservesRetry: false };

    const { result, stages } = await this.#grader.attempt(submission, handIn.id);
    const work: StoredWork = {
      schemaVersion: 1,
      key: stages?.log.usedClock ? "" : key,
      stages: stages && [...stages.keys],
      submission: submissionHash(submission),
      result,
      failure: result.error,
      ...(await code),
    };
    const isSame = work.submission === earlier?.submission && isDeepStrictEqual(work.stages, earlier.stages);
    const wasGraded = !isSame || stages?.hasRun === true || work.failure !== undefined;
    return { work, wasGraded, deservesRetry: stages?.deservesRetry === true };
  }

  async #codeOf(
    submission: Submission,
    earlier: StoredWork | undefined,
  ): Promise<Pick<StoredWork, "code" | "otherFiles">> {
    if (submission.kind === "held") return {};
    // Grades do not wait for the similarity search. The overview tells of the gap, and the next run tries again.
    const fingerprints = await this.#fingerprinter
      .fingerprint(submission.files, earlier?.code?.fingerprints)
      .catch(() => undefined);
    const source = sourceOf(submission.files);
    const otherFiles = filterFiles(submission.files, (path) => !Object.hasOwn(source, path));
    return { code: { source, fingerprints }, otherFiles };
  }
}
