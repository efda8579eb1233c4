// One submission's way: static checks, runs, criteria, one result.
import { withExcerpts } from "../criteria/excerpts.js";
import { itemsFrom, type Findings } from "../criteria/findings.js";
import { ownTestRecords } from "../criteria/own-tests.js";
import { differingPaths } from "../model/differing-paths.js";
import { filesUnder, SOURCE_FOLDER, type Files } from "../model/files.js";
import type { Inspection } from "../model/inspection.js";
import type { ManifestTest, PublicMaterial } from "../model/material.js";
import { placeOf } from "../model/place.js";
import type { Result } from "../model/result.js";
import { gradesOwnTests } from "../model/rubric.js";
import { scoreCriterion, unscoredResult } from "../model/scoring.js";
import { givenFiles, submissionOf, type ReadySubmission } from "../model/submission.js";
import type { Failure } from "../runner/fast/protocol.js";
import { ChildDied } from "../system/child-service.js";
import { instructorTrees, MAIN_TREE, runInstructorTests, treeOf } from "./instructor-tests.js";
import type { Lane } from "./lanes.js";
import type { OwnTestPlan } from "./student-tests.js";

export interface Assessment {
  mode: Result["mode"];
  material: PublicMaterial;
  submission: ReadySubmission;
  student: string;
  tests: readonly ManifestTest[];
  testFiles: Files;
  /** Whether the analyst's memory is better given back than kept warm. */
  once?: boolean;
  planOwnTests(files: Files): OwnTestPlan;
}

const MOST_REFUSAL_NOTES = 5;
const TOO_SLOW =
  "The code had to be stopped so often, or ran so long, that some tests were never run. The score is the points so far.";
const NOT_INSPECTED =
  "The compiler could not get through the code, so types and structure were not checked. The score is the points so far.";

export function referenceSeconds(tests: readonly ManifestTest[]): number {
  return tests.reduce((sum, { milliseconds }) => sum + milliseconds, 0) / 1000;
}

async function inspect(
  { analyst, turnstile }: Lane,
  { material, once }: Assessment,
  source: Files,
): Promise<Inspection | undefined> {
  try {
    return await analyst.inspect(material, source).catch((error: unknown) => {
      if (error instanceof ChildDied && error.mayBeStarved)
        return turnstile.alone(() => analyst.inspect(material, source));
      throw error;
    });
  } catch (error) {
    if (error instanceof ChildDied && !error.wasClosed) return undefined;
    throw error;
  } finally {
    if (once) void analyst.close();
  }
}

async function find(lane: Lane, assessment: Assessment, files: Files): Promise<Findings> {
  const { mode, material, tests, testFiles } = assessment;
  const { assignment } = material;
  const source = filesUnder(files, SOURCE_FOLDER);
  const inspecting = inspect(lane, assessment, source);
  const running = async (): Promise<Pick<Findings, "outcomes" | "own">> => {
    const needsVariants = tests.some(({ criterion }) => treeOf(assignment, criterion) !== MAIN_TREE);
    const variants = (needsVariants ? await inspecting : undefined)?.variants ?? {};
    const plan = assessment.planOwnTests(files);
    const trees = { ...instructorTrees({ assignment, source, testFiles, variants }), ...plan.trees };
    const run = { assignment, tests, trees, followedBy: plan.fileRuns };
    const { outcomes, following } = await runInstructorTests(lane.supervisor, run);
    return { outcomes, own: await plan.finish(trees, following) };
  };
  // Both must have ended before the lane is given back, also when one fails.
  const parts = [inspecting, running()] as const;
  await Promise.allSettled(parts);
  const [inspection, runs] = await Promise.all(parts);
  return { mode, inspection, testFiles, ...runs };
}

/** Code may catch a refusal and go on, and staff should still hear of it. */
function refusalNotes(refusals: readonly Failure[], own: Files): string[] {
  const notes = refusals.flatMap(({ violation, frames }) => {
    const place = violation?.location ?? frames.find(({ file }) => Object.hasOwn(own, file));
    return violation && place ? [`${placeOf(place)}: ${violation.message}`] : [];
  });
  return [...new Set(notes)].sort().slice(0, MOST_REFUSAL_NOTES);
}

/** The result's criteria are scored, and its total is left to the caller. */
export async function assess(lane: Lane, assessment: Assessment): Promise<Result> {
  const { mode, material, submission, student } = assessment;
  const { assignment } = material;
  const files = { ...submission.files, ...givenFiles(material) };
  const [sandbox, findings] = await Promise.all([
    lane.layers().catch(() => undefined),
    find(lane, assessment, files),
  ]);
  const { items, causes } = itemsFrom(findings, material);
  const isUntouched =
    differingPaths(submission.files, submissionOf(material.template, material).files).length === 0;
  const result: Result = {
    ...unscoredResult(assignment, student, "graded", { mode, files: Object.keys(submission.files).sort() }),
    notes: [
      ...submission.notes,
      ...(isUntouched && mode === "grade" ? ["This is the untouched template: no work was handed in."] : []),
      ...refusalNotes(lane.supervisor.refusals, submission.files),
    ],
    review: [
      ...(lane.supervisor.isCutShort ? [TOO_SLOW] : []),
      ...(findings.inspection ? [] : [NOT_INSPECTED]),
    ],
    causes,
    criteria: assignment.criteria.map((criterion) =>
      scoreCriterion(criterion, items.get(criterion.id) ?? []),
    ),
    ownTests: gradesOwnTests(assignment) ? ownTestRecords(findings.own.files) : undefined,
    coverage: findings.own.coverage.length > 0 ? findings.own.coverage : undefined,
    sandbox: sandbox ?? (await lane.layers()),
  };
  // Without its undefined fields, a result equals the copy that is read back from disk.
  return JSON.parse(JSON.stringify(withExcerpts(result, files))) as Result;
}
