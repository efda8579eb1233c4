// Whether separate slips stay separate findings: npm run bench -- findings-pairs [assignment] [submissions] [seed] [slips in each]
import { Grader } from "../engine/grading/grader.js";
import type { Files } from "../engine/model/files.js";
import type { Result } from "../engine/model/result.js";
import { submissionOf } from "../engine/model/submission.js";
import { isSlip, openForSlips } from "./findings.js";
import { injectedSlips, type Slip } from "./slips.js";

interface GradedSlip extends Slip {
  failing: string[];
}

/** Slips are joined line by line, so none may change the number of lines. */
function keepsLines({ correct, source, file }: Slip): boolean {
  return source[file]?.split("\n").length === correct[file]?.split("\n").length;
}

function withSlip(source: Files, slip: Slip): Files {
  const [correct, changed] = [slip.correct, slip.source].map((files) => files[slip.file]?.split("\n") ?? []);
  const lines = (source[slip.file] ?? "")
    .split("\n")
    .map((line, index) => (changed?.[index] === correct?.[index] ? line : changed?.[index]));
  return { ...source, [slip.file]: lines.join("\n") };
}

/** Slips are separate if they lie in different functions of one solution, and no test fails for both. */
function areSeparate(first: GradedSlip, second: GradedSlip): boolean {
  return (
    first.correct === second.correct &&
    first.member !== second.member &&
    !first.failing.some((item) => second.failing.includes(item))
  );
}

/** `slip`, and the latest of `earlier` that are all separate from it and from each other. */
function separateSet(slip: GradedSlip, earlier: readonly GradedSlip[], size: number): GradedSlip[] {
  const set = [slip];
  for (const other of earlier.toReversed())
    if (set.length < size && set.every((each) => areSeparate(each, other))) set.push(other);
  return set;
}

export async function main([
  id = "battleship",
  size = "24",
  seed = "1",
  each = "2",
]: string[]): Promise<void> {
  const { material, whole, samples } = await openForSlips(id);
  const grader = new Grader(material, { trusted: true });
  const grade = (source: Files): Promise<Result> => grader.grade(submissionOf(source, material), "student01");
  const singles: GradedSlip[] = [];
  const counts = { submissions: 0, asMany: 0, one: 0, named: 0 };
  try {
    for (const slip of injectedSlips(whole, samples, Number(seed))) {
      if (counts.submissions >= Number(size)) break;
      if (!keepsLines(slip)) continue;
      const alone = await grade(slip.source);
      if (!isSlip(alone) || alone.findings.length !== 1) continue;
      const graded = { ...slip, failing: alone.findings.flatMap(({ items }) => items) };
      const set = separateSet(graded, singles, Number(each));
      singles.push(graded);
      if (set.length < Number(each)) continue;
      const { findings } = await grade(set.reduce(withSlip, slip.correct));
      const named = findings.flatMap(({ places }) => places.map(({ member }) => member));
      counts.submissions++;
      counts.asMany += Number(findings.length === set.length);
      counts.one += Number(findings.length === 1);
      counts.named += set.filter(({ member }) => named.includes(member)).length;
      console.error(`${findings.length} ${set.map(({ member, name }) => `${member} (${name})`).join(", ")}`);
    }
  } finally {
    await grader.close();
  }
  const { submissions, asMany, one, named } = counts;
  console.log(`${each} separate slips are ${each} findings: ${asMany} of ${submissions}`);
  console.log(`They are one finding: ${one} of ${submissions}`);
  console.log(`A faulty function is among the places: ${named} of ${submissions * Number(each)}`);
}
