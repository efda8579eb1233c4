import type { Analyst } from "../analysis/analyst.js";
import { statusOfRunaway } from "../criteria/diagnose.js";
import { InputError } from "../model/errors.js";
import type { Files } from "../model/files.js";
import type { ItemStatus } from "../model/item.js";
import type { Manifest, ManifestTest, Material } from "../model/material.js";
import type { Outcome } from "../model/outcome.js";
import type { Result } from "../model/result.js";
import { permissionWarnings } from "../model/sandbox-layers.js";
import { failedResult, heldResult } from "../model/scoring.js";
import type { Submission } from "../model/submission.js";
import { gradeSubmission } from "./pipeline.js";
import { cachedPreparation } from "./prepare/course-cache.js";
import { courseProblems, prepareCourse, UnsoundCourse, type Prepared } from "./prepare/prepare-course.js";
import { StageCache, type StageStore } from "./stage-cache.js";
import type { StageRunner } from "./stage-runner.js";
import { inspectionSetting } from "./stages/2-analyse.js";
import { needsVariants, runStaffTests, staffTestsInput, type TestOptions } from "./stages/3-staff-tests.js";
import { WorkerPool, type PoolOptions } from "./worker-pool.js";

export interface GraderOptions extends PoolOptions {
  /** Where the stages are kept. In memory by default. */
  store?: StageStore;
}

export interface Attempt {
  result: Result;
  /** Absent if the work is held or the grader failed. */
  stages?: StageRunner;
}

function statusOf(outcome: Outcome | null | undefined): ItemStatus {
  if (outcome?.runaway) return statusOfRunaway(outcome.runaway);
  return !outcome ? "pending" : outcome.status === "passed" ? "passed" : "failed";
}

/** Grades submissions of one assignment against the whole rubric. Its processes start when first needed. */
export class Grader {
  readonly #pool: WorkerPool;
  readonly #cache: StageCache;
  #prepared: Promise<Prepared> | undefined;

  constructor(
    private readonly material: Material,
    options: GraderOptions = {},
  ) {
    this.#pool = new WorkerPool(material, { ...options, closesAnalyst: options.once });
    this.#cache = new StageCache(options.store);
  }

  /** An analyst for questions about the course itself. Closing the grader closes it. */
  get analyst(): Analyst {
    return this.#pool.analyst;
  }

  warmUp(): void {
    this.#pool.warmUp();
  }

  /** What staff should know about the sandbox in which this result came about. */
  warningsAbout({ sandbox }: Result): string[] {
    return [...this.#pool.warnings, ...permissionWarnings([sandbox])];
  }

  /** Runs the reference, unless that is cached. InputError if the course is unsound or the sandbox is lacking. */
  async prepare(): Promise<Manifest> {
    return { tests: [...(await this.#prepare()).tests] };
  }

  /** A fault of the grader's gives a result with no score. Only a fault in the course is thrown. */
  async grade(submission: Submission, student: string): Promise<Result> {
    return (await this.attempt(submission, student, { mayRetry: true })).result;
  }

  /** The same, for a caller that needs to know how the stages went, and by default decides about a retry itself. */
  async attempt(submission: Submission, student: string, { mayRetry = false } = {}): Promise<Attempt> {
    const { material } = this;
    if (submission.kind === "held") return { result: heldResult(material.assignment, student, submission) };
    try {
      const prepared = await this.#prepare();
      const work = async (stages: StageRunner): Promise<Attempt> => ({
        result: { ...(await gradeSubmission(material, prepared, submission, stages)), student },
        stages,
      });
      return await (mayRetry
        ? this.#pool.useWithRetry(this.#cache, work)
        : this.#pool.use(this.#cache, work));
    } catch (error) {
      if (error instanceof InputError) throw error;
      return { result: failedResult(material.assignment, student, error, submission.notes) };
    }
  }

  /** Only the pre-tests and hidden tests, on a whole `src/`. Tests that a stop left out are pending. `criteria` picks some. */
  async runTests(
    source: Files,
    { criteria, ...options }: TestOptions & { criteria?: readonly string[] } = {},
  ): Promise<{ test: ManifestTest; status: ItemStatus; outcome?: Outcome | null }[]> {
    const { assignment } = this.material;
    const all = await this.#prepare();
    const prepared = {
      ...all,
      tests: all.tests.filter(({ criterion }) => criteria?.includes(criterion) ?? true),
    };
    // The audit repeats a run to find flaky tests, so each call has a cache of its own.
    const outcomes = await this.#pool.useWithRetry(new StageCache(), async (stages, { analyst }) => {
      const setting = inspectionSetting(this.material);
      const variants = needsVariants(assignment, prepared)
        ? await analyst.variants(setting, source)
        : undefined;
      return stages.run(runStaffTests, {
        ...staffTestsInput(assignment, prepared, source, variants),
        ...options,
      });
    });
    return prepared.tests.map((test, index) => ({
      test,
      status: statusOf(outcomes[index]),
      outcome: outcomes[index],
    }));
  }

  close(): Promise<void> {
    return this.#pool.close();
  }

  #prepare(): Promise<Prepared> {
    const { material } = this;
    const refuseIfAny = (problems: readonly string[]): void => {
      const all = [...problems, ...courseProblems(material)];
      if (all.length > 0) throw new UnsoundCourse(material.assignment.id, all);
    };
    const prepare = async (): Promise<Prepared> => {
      const prepared = await cachedPreparation(material, this.#pool.environment, async () => {
        const { problems, ...fresh } = await this.#pool.useWithRetry(new StageCache(), (stages, worker) =>
          prepareCourse(material, stages, worker),
        );
        refuseIfAny(problems);
        return fresh;
      });
      refuseIfAny([]);
      return prepared;
    };
    return (this.#prepared ??= prepare());
  }
}
