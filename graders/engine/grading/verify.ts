// Proves an assignment sound before it is released.
import type { Analyst } from "../analysis/analyst.js";
import type { Course } from "../course/course.js";
import { pointsProblem } from "../course/rubric-checks.js";
import { loadSamples, type LoadedSample } from "../course/samples.js";
import type { Proof } from "../criteria/kind.js";
import { isMarkedByHand, judgesOwnTests, kindOf, KINDS } from "../criteria/kinds.js";
import { differingPaths } from "../model/differing-paths.js";
import { GraderError, InputError } from "../model/errors.js";
import { sourceOf, type Files } from "../model/files.js";
import type { Material } from "../model/material.js";
import type { CriterionResult, Result } from "../model/result.js";
import { reviewReasonsOf, WHOLLY_BLOCKED } from "../model/review.js";
import { isFailure } from "../model/scoring.js";
import { submissionOf } from "../model/submission.js";
import { count, listOf } from "../model/wording.js";
import { proveAssertions } from "./assertion-proof.js";
import { proveGrades } from "./carry/grades-proof.js";
import type { Grader } from "./grader.js";
import { UnsoundCourse } from "./prepare/prepare-course.js";

type Grade = (files: Files, name: string) => Promise<Result>;

const FAILURES_NAMED = 3;

function automatic({ criteria }: Result): CriterionResult[] {
  return criteria.filter((criterion) => !isMarkedByHand(criterion));
}

/** Looks at the items and not at the points, so that a criterion worth 0 is held to the same proof. */
function hasLost({ items }: CriterionResult): boolean {
  return items.some(isFailure);
}

function whyLost({ id, items }: CriterionResult, { causes }: Result): string {
  const failures = items.filter(isFailure).map(({ name, reason, evidence, cause }) => {
    const why = causes.find((each) => each.id === cause)?.title ?? evidence?.message ?? reason;
    return why === undefined ? name : `${name} (${why})`;
  });
  const rest = failures.length > FAILURES_NAMED ? `; and ${failures.length - FAILURES_NAMED} more` : "";
  return `"${id}": ${failures.slice(0, FAILURES_NAMED).join("; ")}${rest}`;
}

async function proveReference(material: Material, grade: Grade): Promise<Proof[]> {
  const result = await grade(material.reference, "reference");
  const lost = automatic(result).filter((each) => hasLost(each) && !kindOf(each).verify?.reference);
  const earnsAll: Proof = {
    claim: "The reference earns every automatic point",
    problems: [...result.review, ...lost.map((each) => `It loses points in ${whyLost(each, result)}`)],
  };
  const ownProofs = KINDS.flatMap(({ name, verify }) => {
    const criteria = result.criteria.filter(({ kind }) => kind === name);
    return (criteria.length > 0 && verify?.reference?.(criteria, result, material)) || [];
  });
  return [earnsAll, ...ownProofs];
}

async function proveTemplate(material: Material, grade: Grade, analyst: Analyst): Promise<Proof[]> {
  const [stubs, result] = await Promise.all([analyst.stubs(material), grade(material.template, "template")]);
  const stale = differingPaths(material.template, stubs);
  const earning = automatic(result).filter(({ score }) => score !== 0);
  const passed = ({ items }: CriterionResult): string[] =>
    items.filter(({ status }) => status === "passed").map(({ name }) => `"${name}"`);
  return [
    {
      claim: "The template is up to date",
      problems: stale.map((file) => `${file} is not what the reference gives. Run "shipshape template".`),
    },
    {
      claim: "The template earns nothing",
      problems: earning.map((each) => {
        const fix = kindOf(each).verify?.templateFix ?? 'Give the criterion "needs": ["tests"].';
        return `It earns ${each.score} in "${each.id}", by ${listOf(passed(each).slice(0, FAILURES_NAMED))}. ${fix}`;
      }),
    },
  ];
}

async function sampleProblems(sample: LoadedSample, grade: Grade, analyst: Analyst): Promise<string[]> {
  const { id, baseFiles, edits, loses, mayLose, ownTests } = sample;
  let files: Files;
  try {
    files = await analyst.applyEdits(baseFiles, edits);
  } catch (error) {
    if (error instanceof InputError) return [`An edit of "${id}" does not apply. ${error.message}`];
    throw error;
  }
  const result = await grade(ownTests ? files : sourceOf(files), id);
  const problems = result.criteria.flatMap((criterion) => {
    const isJudged = !isMarkedByHand(criterion) && (ownTests || !judgesOwnTests(criterion));
    if (!loses.includes(criterion.id)) {
      return isJudged && hasLost(criterion) && !mayLose.includes(criterion.id)
        ? [`"${id}" should lose nothing in ${whyLost(criterion, result)}`]
        : [];
    }
    if (!isJudged)
      return [
        `"${id}" cannot show a loss in "${criterion.id}", which is not run for it. Own tests need "ownTests": true.`,
      ];
    return hasLost(criterion)
      ? []
      : [`"${id}" should lose points in "${criterion.id}", but earns them all. Add a test for its fault.`];
  });
  // A sample that is refused on purpose is judged by what it loses.
  const held = reviewReasonsOf(result).filter((reason) => reason.id !== WHOLLY_BLOCKED);
  return [...held.map(({ text }) => `"${id}" is held for review. ${text}`), ...problems];
}

async function proveSamples(
  samples: readonly LoadedSample[],
  grade: Grade,
  analyst: Analyst,
  onProgress: (done: number, total: number) => void,
): Promise<Proof[]> {
  let done = 0;
  const problems = await Promise.all(
    samples.map((sample) =>
      sampleProblems(sample, grade, analyst).finally(() => onProgress(++done, samples.length)),
    ),
  );
  const right = samples.filter(({ loses }) => loses.length === 0).length;
  const claim = `Every sample gets its expected outcome (${right} correct, ${samples.length - right} faulty)`;
  return samples.length > 0 ? [{ claim, problems: problems.flat() }] : [];
}

export async function verifyAssignment(
  course: Course,
  material: Material,
  grader: Grader,
  onProgress: (done: number, total: number) => void,
): Promise<Proof[]> {
  const samples = await loadSamples(course, material);
  const points = pointsProblem(material.assignment);
  const addsUp: Proof = {
    claim: `The criteria add up to ${count(material.assignment.points, "point")}`,
    problems: points ? [points] : [],
  };
  const claim = `Every test is in exactly one criterion and passes on the reference${material.mutants.length > 0 ? ", and every faulty version applies" : ""}`;
  try {
    await grader.prepare();
  } catch (error) {
    if (error instanceof UnsoundCourse) return [addsUp, { claim, problems: error.problems }];
    throw error;
  }
  const grade: Grade = async (files, name) => {
    const result = await grader.grade(submissionOf(files, material), name);
    if (result.status === "grader-error") throw new GraderError(`Grading "${name}" failed. ${result.error}`);
    return result;
  };
  const { analyst } = grader;
  const proofs = await Promise.all([
    proveAssertions(material, grader, analyst),
    proveReference(material, grade),
    proveTemplate(material, grade, analyst),
    analyst.staffTestProblems(material).then((found) => [
      {
        claim: "The tests rely only on what the template shows",
        // Imported tests keep the verdicts that they had, so what is doubtful in them stops nothing.
        ...(material.assignment.project ? { problems: [], warnings: found } : { problems: found }),
      },
    ]),
    proveGrades(material, grader),
    proveSamples(samples, grade, analyst, onProgress),
  ]);
  return [addsUp, { claim, problems: [] }, ...proofs.flat()];
}
