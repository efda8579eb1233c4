// Whether two slips stay two findings: npm run bench -- findings-pairs [assignment] [pairs] [seed]
import { Grader } from "../engine/grading/grader.js";
import type { Files } from "../engine/model/files.js";
import type { Result } from "../engine/model/result.js";
import { submissionOf } from "../engine/model/submission.js";
import { isSlip, openForSlips } from "./findings.js";
import { injectedSlips, type Slip } from "./slips.js";

interface GradedSlip extends Slip {
  failing: string[];
}

/** Undefined if a slip changes the number of lines, since the two are joined line by line. */
function withBoth(first: Slip, second: Slip): Files | undefined {
  const [correct = [], base = [], other = []] = [second.correct, first.source, second.source].map((files) =>
    files[second.file]?.split("\n"),
  );
  if (base.length !== correct.length || other.length !== correct.length) return undefined;
  return {
    ...first.source,
    [second.file]: base
      .map((line, index) => (other[index] === correct[index] ? line : other[index]))
      .join("\n"),
  };
}

/** Two slips are separate if they lie in different functions of one solution, and no test fails for both. */
function areSeparate(first: GradedSlip, second: GradedSlip): boolean {
  return (
    first.correct === second.correct &&
    first.member !== second.member &&
    !first.failing.some((item) => second.failing.includes(item))
  );
}

export async function main([id = "battleship", size = "24", seed = "1"]: string[]): Promise<void> {
  const { material, whole, samples } = await openForSlips(id);
  const grader = new Grader(material, { trusted: true });
  const grade = (source: Files): Promise<Result> => grader.grade(submissionOf(source, material), "student01");
  const singles: GradedSlip[] = [];
  const counts: number[] = [];
  try {
    for (const slip of injectedSlips(whole, samples, Number(seed))) {
      if (counts.length >= Number(size)) break;
      const alone = await grade(slip.source);
      if (!isSlip(alone) || alone.findings.length !== 1) continue;
      const graded = { ...slip, failing: alone.findings.flatMap(({ items }) => items) };
      const partner = singles.findLast((each) => areSeparate(each, graded) && withBoth(each, graded));
      singles.push(graded);
      const both = partner && withBoth(partner, graded);
      if (!both) continue;
      const { findings } = await grade(both);
      counts.push(findings.length);
      console.error(
        `${findings.length} ${partner.member} and ${graded.member} (${partner.name}; ${graded.name})`,
      );
    }
  } finally {
    await grader.close();
  }
  console.log(
    `Two separate slips are two findings: ${counts.filter((count) => count === 2).length} of ${counts.length}`,
  );
}
