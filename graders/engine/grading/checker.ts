import { InputError, messageOf } from "../model/errors.js";
import type { Files } from "../model/files.js";
import type { Manifest, PublicMaterial } from "../model/material.js";
import { placeOf } from "../model/place.js";
import type { Result } from "../model/result.js";
import { gradesOwnTests, type Assignment, type Criterion, type CriterionKind } from "../model/rubric.js";
import { unscoredResult } from "../model/scoring.js";
import type { Submission } from "../model/submission.js";
import { didYouMean, listOf } from "../model/wording.js";
import { assess, referenceSeconds } from "./assess.js";
import { Lanes, type Lane, type LaneOptions } from "./lanes.js";
import { NO_OWN_TESTS, planChecking } from "./student-tests.js";

const STUDENT = "you";
const MOST_UNLISTED = 5;
const GRADED_LATER: Partial<Record<CriterionKind, string>> = {
  tests: "hidden tests",
  mutants: "your tests' strength",
  manual: "the parts marked by hand",
};

/** Under the rubric's own title, a tick would promise what is only graded later. */
const CHECKED_INSTEAD: Partial<Record<CriterionKind, string>> = {
  mutants: "Your tests pass on your own code",
};

function chooseCriteria({ criteria }: Assignment, only: string | undefined): Criterion[] {
  const chosen = criteria.filter(({ id }) => only === undefined || id === only);
  if (chosen.length > 0) return chosen;
  const ids = criteria.map(({ id }) => id);
  throw new InputError(
    `There is no criterion "${only}".${didYouMean(only ?? "", ids)} After --only, name ${listOf(ids, "or")}.`,
  );
}

/** Grading runs the student's tests on the reference. This is the one surprise there that a check can foresee. */
async function unlistedNotes({ analyst }: Lane, material: PublicMaterial, files: Files): Promise<string[]> {
  // Code that wrecks the compiler is told of by the inspection.
  const members = await analyst.unlistedMembers(material, files).catch(() => []);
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
      title: CHECKED_INSTEAD[criterion.kind] ?? criterion.title,
      score: null,
    }));
  const usedCauses = new Set(criteria.flatMap(({ items }) => items.map(({ cause }) => cause)));
  return {
    ...result,
    status: result.review.length > 0 ? "needs-review" : "graded",
    criteria,
    causes: result.causes.filter(({ id }) => usedCauses.has(id)),
    gradedLater: [...new Set(chosen.flatMap(({ kind }) => GRADED_LATER[kind] ?? []))],
  };
}

/** Checks what needs no secrets, with the engine and guards that grade. It stays warm between checks. */
export class Checker {
  readonly #lanes: Lanes;

  constructor(
    private readonly material: PublicMaterial,
    private readonly manifest: Manifest,
    options: Omit<LaneOptions, "jobs"> = {},
  ) {
    this.#lanes = new Lanes(material, options);
    this.#lanes.warmUp();
  }

  async check(submission: Submission, { only }: { only?: string } = {}): Promise<Result> {
    const { material } = this;
    const { assignment } = material;
    const chosen = chooseCriteria(assignment, only);
    const known = { mode: "check", notes: submission.notes } as const;
    if (submission.kind === "held")
      return unscoredResult(assignment, STUDENT, "needs-review", { ...known, review: [submission.reason] });
    const tests = this.manifest.tests.filter(({ hidden }) => !hidden);
    const wantsOwnTests = gradesOwnTests({ ...assignment, criteria: chosen });
    try {
      const result = await this.#lanes.use(referenceSeconds(tests), async (lane) => {
        const assessing = assess(lane, {
          mode: "check",
          material,
          submission,
          student: STUDENT,
          tests,
          testFiles: material.preTests,
          planOwnTests: (files) =>
            wantsOwnTests ? planChecking(lane.supervisor, material, files) : NO_OWN_TESTS,
        });
        const warning = wantsOwnTests ? unlistedNotes(lane, material, submission.files) : Promise.resolve([]);
        const [assessed, notes] = await Promise.all([assessing.finally(() => warning), warning]);
        return { ...assessed, notes: [...assessed.notes, ...notes] };
      });
      return withoutPoints(result, chosen);
    } catch (error) {
      if (error instanceof InputError) throw error;
      return unscoredResult(assignment, STUDENT, "grader-error", { ...known, error: messageOf(error) });
    }
  }

  close(): Promise<void> {
    return this.#lanes.close();
  }
}
