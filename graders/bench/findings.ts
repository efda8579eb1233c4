// How well findings point at a single slip: npm run bench -- findings [assignment] [slips] [seed, or "samples"]
import { openAssignment } from "../engine/course/material.js";
import { loadSamples, type LoadedSample } from "../engine/course/samples.js";
import { judgesBehaviour, judgesOwnTests } from "../engine/criteria/kinds.js";
import { Grader } from "../engine/grading/grader.js";
import type { Material } from "../engine/model/material.js";
import type { Result } from "../engine/model/result.js";
import { isFailure } from "../engine/model/scoring.js";
import { submissionOf } from "../engine/model/submission.js";
import { PACKAGE_ROOT } from "../engine/system/package-root.js";
import { injectedSlips, sampleSlips, type Slip } from "./slips.js";

const MOST_STATEMENTS = 10;

/** Each gives undefined for a slip that it does not apply to. */
const FIGURES: Record<string, (result: Result, slip: Slip) => boolean | undefined> = {
  "The slip is reported as one thing to fix": ({ findings }) => findings.length === 1,
  "The first place named is the faulty function": ({ findings }, { member }) =>
    findings[0]?.places[0]?.member === member,
  "It is among the first three": ({ findings }, { member }) =>
    findings
      .flatMap(({ places }) => places)
      .slice(0, 3)
      .some((place) => place.member === member),
  [`An example of at most ${MOST_STATEMENTS} statements shows it`]: ({ findings }) =>
    findings.some(({ example }) => example && example.calls.length <= MOST_STATEMENTS),
  "A slip in Ship or Coordinate costs no Board points": ({ criteria }, { file }) => {
    const ofBoard = criteria.filter(({ id }) => id.startsWith("board-"));
    const applies = ofBoard.length > 0 && /(Ship|Coordinate)\.ts$/.test(file);
    return applies ? ofBoard.every(({ score, maxScore }) => score === maxScore) : undefined;
  },
};

/** A change that no test catches is no slip, and one that does not compile is found by the student's editor. */
export function isSlip({ criteria }: Result): boolean {
  const failing = criteria.filter(({ items }) => items.some(isFailure));
  return failing.some(judgesBehaviour) && !failing.some(({ kind }) => kind === "types");
}

export async function openForSlips(
  id: string,
): Promise<{ material: Material; whole: Material; samples: LoadedSample[] }> {
  const { course, material: whole } = await openAssignment({ course: PACKAGE_ROOT, assignment: id });
  // The student's own tests have no bearing on a slip in the source, and would take most of the time.
  const criteria = whole.assignment.criteria.filter((criterion) => !judgesOwnTests(criterion));
  const material = {
    ...whole,
    assignment: { ...whole.assignment, criteria },
    mutants: [],
    cacheFolder: `${whole.cacheFolder}/findings`,
  };
  return { material, whole, samples: await loadSamples(course, whole) };
}

export async function main([id = "battleship", size = "60", seed = "1"]: string[]): Promise<void> {
  const { material, whole, samples } = await openForSlips(id);
  const slips =
    seed === "samples" ? sampleSlips(whole, samples) : injectedSlips(whole, samples, Number(seed));
  const grader = new Grader(material, { trusted: true });
  const verdicts: (boolean | undefined)[][] = [];
  try {
    for (const slip of slips) {
      if (verdicts.length >= Number(size)) break;
      const result = await grader.grade(submissionOf(slip.source, material), "student01");
      if (result.status === "grader-error") throw new Error(`${slip.name}: ${result.error}`);
      if (!isSlip(result)) continue;
      const verdict = Object.values(FIGURES).map((holds) => holds(result, slip));
      verdicts.push(verdict);
      const marks = verdict.map((holds) => (holds === undefined ? " " : holds ? "+" : "-")).join("");
      console.error(`${marks} ${slip.member} (${slip.name})`);
    }
  } finally {
    await grader.close();
  }
  for (const [index, figure] of Object.keys(FIGURES).entries()) {
    const all = verdicts.flatMap((verdict) => verdict[index] ?? []);
    const met = all.filter(Boolean).length;
    if (all.length > 0)
      console.log(
        `${figure.padEnd(54)}${String(Math.round((100 * met) / all.length)).padStart(4)}%  ${met} of ${all.length}`,
      );
  }
}
