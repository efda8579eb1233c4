import { statusOfRunaway } from "../criteria/diagnose.js";
import { InputError, messageOf } from "../model/errors.js";
import type { Files } from "../model/files.js";
import type { ItemStatus } from "../model/item.js";
import type { Manifest, ManifestTest, Material } from "../model/material.js";
import type { Result } from "../model/result.js";
import { totalled, unscoredResult } from "../model/scoring.js";
import type { Submission } from "../model/submission.js";
import type { Outcome } from "../runner/fast/protocol.js";
import { assess, referenceSeconds } from "./assess.js";
import { cachedPreparation } from "./course-cache.js";
import { instructorTrees, MAIN_TREE, runInstructorTests, treeOf } from "./instructor-tests.js";
import { Lanes, type LaneOptions } from "./lanes.js";
import { prepareCourse, type Prepared } from "./prepare-course.js";
import { planGrading } from "./student-tests.js";

export interface TestOptions {
  stopAtFirstFailure?: boolean;
  shuffleSeed?: number;
  randomSeed?: number;
}

function statusOf(outcome: Outcome | undefined): ItemStatus {
  if (outcome?.runaway) return statusOfRunaway(outcome.runaway);
  return outcome === undefined ? "pending" : outcome.status === "passed" ? "passed" : "failed";
}

/** Grades submissions of one assignment against the whole rubric. Its processes start when first needed. */
export class Grader {
  readonly #lanes: Lanes;
  readonly #testFiles: Files;
  #prepared: Promise<Prepared> | undefined;

  constructor(
    private readonly material: Material,
    private readonly options: LaneOptions = {},
  ) {
    this.#lanes = new Lanes(material, options);
    this.#testFiles = { ...material.preTests, ...material.hiddenTests };
  }

  warmUp(): void {
    this.#lanes.warmUp();
  }

  /** Runs the reference, unless that is cached. InputError if the course is unsound or the sandbox is lacking. */
  async prepare(): Promise<Manifest> {
    return (await this.#prepare()).manifest;
  }

  /** A fault of the grader's gives a result with no score. Only a fault in the course is thrown. */
  async grade(submission: Submission, student: string): Promise<Result> {
    const { material } = this;
    const { notes } = submission;
    if (submission.kind === "held")
      return unscoredResult(material.assignment, student, "needs-review", {
        notes,
        review: [submission.reason],
      });
    try {
      const { manifest, faults } = await this.#prepare();
      const result = await this.#lanes.use(referenceSeconds(manifest.tests), (lane) =>
        assess(lane, {
          mode: "grade",
          material,
          submission,
          student,
          tests: manifest.tests,
          testFiles: this.#testFiles,
          once: this.options.once,
          planOwnTests: (files) => planGrading(lane.supervisor, material, files, faults),
        }),
      );
      return totalled(result);
    } catch (error) {
      if (error instanceof InputError) throw error;
      return unscoredResult(material.assignment, student, "grader-error", { notes, error: messageOf(error) });
    }
  }

  /** Only the pre-tests and hidden tests, on a whole `src/`. Tests that a stop left out are pending. */
  async runTests(
    source: Files,
    options: TestOptions = {},
  ): Promise<{ test: ManifestTest; status: ItemStatus }[]> {
    const { material } = this;
    const { assignment } = material;
    const { tests } = await this.prepare();
    return this.#lanes.use(referenceSeconds(tests), async ({ supervisor, analyst }) => {
      const needsVariants = tests.some(({ criterion }) => treeOf(assignment, criterion) !== MAIN_TREE);
      const variants = needsVariants ? await analyst.variants(material, source) : {};
      const trees = instructorTrees({ assignment, source, testFiles: this.#testFiles, variants });
      const { outcomes } = await runInstructorTests(supervisor, { ...options, assignment, tests, trees });
      return [...outcomes].map(([test, outcome]) => ({ test, status: statusOf(outcome) }));
    });
  }

  close(): Promise<void> {
    return this.#lanes.close();
  }

  #prepare(): Promise<Prepared> {
    const prepare = async (): Promise<Prepared> => {
      if (this.options.sandbox === "required") await this.#lanes.use(0, (lane) => lane.layers());
      return cachedPreparation(this.material, () =>
        this.#lanes.use(0, (lane) => prepareCourse(lane, this.material)),
      );
    };
    return (this.#prepared ??= prepare());
  }
}
