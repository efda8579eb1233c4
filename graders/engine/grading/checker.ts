import type { Analyst } from "../analysis/analyst.js";
import { withFindings } from "../criteria/findings/findings.js";
import { gradesOwnTests, kindOf } from "../criteria/kinds.js";
import { InputError } from "../model/errors.js";
import type { Files } from "../model/files.js";
import type { Manifest, PublicMaterial } from "../model/material.js";
import { placeOf } from "../model/place.js";
import type { Result } from "../model/result.js";
import type { Assignment, Criterion } from "../model/rubric.js";
import { failedResult, heldResult } from "../model/scoring.js";
import type { Submission } from "../model/submission.js";
import { didYouMean, listOf } from "../model/wording.js";
import { checkSubmission } from "./pipeline.js";
import { StageCache } from "./stage-cache.js";
import { inspectionSetting } from "./stages/2-analyse.js";
import { WorkerPool, type PoolOptions } from "./worker-pool.js";

const STUDENT = "you";
const MOST_UNLISTED = 5;

function chooseCriteria({ criteria }: Assignment, only: string | undefined): Criterion[] {
  const chosen = criteria.filter(({ id }) => only === undefined || id === only);
  if (chosen.length > 0) return chosen;
  const ids = criteria.map(({ id }) => id);
  throw new InputError(
    `There is no criterion "${only}".${didYouMean(only ?? "", ids)} After --only, name ${listOf(ids, "or")}.`,
  );
}

/** Warns when a student's test uses a member that the reference lacks, since grading runs the test on the reference. */
async function unlistedNotes(analyst: Analyst, material: PublicMaterial, files: Files): Promise<string[]> {
  // If the compiler cannot get through the code, the analysis says so.
  const members = await analyst.unlistedMembers(inspectionSetting(material), files).catch(() => []);
  return members
    .slice(0, MOST_UNLISTED)
    .map(
      ({ symbol, location }) =>
        `${placeOf(location)} uses ${symbol}, which the handout does not list. Your tests are graded on the instructor's solution, so those that need it will be set aside. Test through the listed members.`,
    );
}

/** A check shows what passed and what did not, and no points: it has seen only part of the tests. */
function withoutPoints(result: Result, chosen: readonly Criterion[]): Result {
  const criteria = result.criteria
    .filter(({ id, items }) => items.length > 0 && chosen.some((criterion) => criterion.id === id))
    .map((criterion) => ({
      ...criterion,
      title: kindOf(criterion).words?.checkTitle ?? criterion.title,
      score: null,
    }));
  const usedCauses = new Set(criteria.flatMap(({ items }) => items.map(({ cause }) => cause)));
  return {
    ...result,
    status: result.review.length > 0 ? "needs-review" : "graded",
    criteria,
    causes: result.causes.filter(({ id }) => usedCauses.has(id)),
    gradedLater: [...new Set(chosen.flatMap((criterion) => kindOf(criterion).words?.gradedLater ?? []))],
  };
}

/** Checks what needs no secrets, with the engine and guards that grade. It stays warm between checks. */
export class Checker {
  readonly #pool: WorkerPool;

  constructor(
    private readonly material: PublicMaterial,
    private readonly manifest: Manifest,
    options: Omit<PoolOptions, "jobs"> = {},
  ) {
    this.#pool = new WorkerPool(material, options);
    this.#pool.warmUp();
  }

  async check(submission: Submission, { only }: { only?: string } = {}): Promise<Result> {
    const { material } = this;
    const { assignment } = material;
    const chosen = chooseCriteria(assignment, only);
    if (submission.kind === "held") return { ...heldResult(assignment, STUDENT, submission), mode: "check" };
    const preTests = {
      tests: this.manifest.tests.filter(({ hidden }) => !hidden),
      testFiles: material.preTests,
    };
    const withOwnTests = gradesOwnTests({ criteria: chosen });
    try {
      const result = await this.#pool.useWithRetry(new StageCache(), async (stages, { analyst }) => {
        const checking = checkSubmission(material, { preTests, withOwnTests }, submission, stages);
        const warning = withOwnTests
          ? unlistedNotes(analyst, material, submission.files)
          : Promise.resolve([]);
        const [checked, notes] = await Promise.all([checking.finally(() => warning), warning]);
        return { ...checked, student: STUDENT, notes: [...checked.notes, ...notes] };
      });
      return withFindings(withoutPoints(result, chosen));
    } catch (error) {
      if (error instanceof InputError) throw error;
      return { ...failedResult(assignment, STUDENT, error, submission.notes), mode: "check" };
    }
  }

  close(): Promise<void> {
    return this.#pool.close();
  }
}
