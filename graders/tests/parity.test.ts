// The guards change no verdict and no line of coverage: Shipshape agrees with a plain `vitest run`.
import { readFileSync } from "node:fs";
import path from "node:path";
import { afterAll, expect, it } from "vitest";
import { loadWorks } from "../bench/submissions.js";
import { Grader } from "../engine/grading/grader.js";
import { givenFiles, submissionOf } from "../engine/model/submission.js";
import { ROOT, run, scratch } from "./support/shipshape.js";

const VITEST = path.join(ROOT, "node_modules/vitest/vitest.mjs");
/** A plain run would never end, or never load, on these. */
const BEYOND_PLAIN_VITEST = /loop|endless|forever|hang|brace|syntax/i;
/** Plain Vitest is slow, so CI takes the first correct and the first faulty sample. `ALL_SAMPLES=1` takes them all. */
const SAMPLES_OF_EACH = process.env.ALL_SAMPLES ? Infinity : 1;

const { material, works } = await loadWorks((samples) => {
  const correct = samples.filter(({ loses }) => loses.length === 0);
  const faulty = samples.filter(
    ({ id, description, loses, ownTests }) =>
      loses.length > 0 && !ownTests && !BEYOND_PLAIN_VITEST.test(id + description),
  );
  return [correct, faulty].flatMap((each) => each.slice(0, SAMPLES_OF_EACH));
});
const grader = new Grader(material);
afterAll(() => grader.close());

async function plainVitest(folder: string, flags: string[]) {
  await run(process.execPath, [VITEST, "run", "--root", folder, "--maxWorkers=1", ...flags], {
    cwd: ROOT,
    env: { CI: "" },
  });
  return (file: string) => JSON.parse(readFileSync(path.join(folder, file), "utf8"));
}

it.each(works)("$sample.id", async ({ sample, files }) => {
  const folder = scratch({
    ...files,
    ...givenFiles(material),
    ...material.preTests,
    ...material.hiddenTests,
  });
  const result = await grader.grade(submissionOf(files, material), sample.id);

  const report = await plainVitest(folder, [
    "tests/pre",
    "tests/hidden",
    "--pool=threads",
    "--reporter=json",
    "--outputFile=report.json",
  ]);
  const plain = new Map<string, boolean>();
  for (const { assertionResults } of report("report.json").testResults) {
    for (const { ancestorTitles, title, status } of assertionResults)
      plain.set([...ancestorTitles, title].join(" > "), status === "passed");
  }
  const onTheCodeAsItIs = material.assignment.criteria
    .filter((each) => each.kind === "tests" && !each.initialValues)
    .map(({ id }) => id);
  const items = result.criteria
    .filter(({ id }) => onTheCodeAsItIs.includes(id))
    .flatMap((criterion) => criterion.items);
  expect(items.length).toBeGreaterThan(100);
  expect(items.map(({ name, status }) => [name, status === "passed"])).toEqual(
    items.map(({ name }) => [name, plain.get(name)]),
  );
  if (sample.loses.length > 0) return;

  const coverage = await plainVitest(folder, [
    "tests/own",
    "--pool=threads",
    "--coverage.enabled",
    "--coverage.include=src/**",
    "--coverage.reporter=json-summary",
  ]);
  const summary = Object.entries<{ lines: { total: number; covered: number } }>(
    coverage("coverage/coverage-summary.json"),
  )
    .map(
      ([file, { lines }]) =>
        [path.relative(folder, file).replaceAll("\\", "/"), lines.total, lines.covered] as const,
    )
    .filter(([file]) => file.startsWith("src/") && !material.assignment.given.includes(file));
  expect(
    result.coverage
      ?.map(({ file, lines, uncoveredLines }) => [file, lines, lines - uncoveredLines.length])
      .sort(),
  ).toEqual(summary.sort());
});
