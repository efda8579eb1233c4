import type { Finding, TestFlaw } from "../../model/audit.js";
import { sourceOf } from "../../model/files.js";
import type { ManifestTest, Material } from "../../model/material.js";
import type { Grader } from "../grader.js";

export type RunTests = Grader["runTests"];
export type Verdicts = Awaited<ReturnType<RunTests>>;

// Each shuffle has an even chance to swap two tests, so ten miss a dependent pair once in a thousand audits.
const SEEDS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
const REPEATS = 3;

function testsThat(outcome: "passed" | "did not pass", runs: readonly Verdicts[]): Map<string, ManifestTest> {
  const chosen = runs.flat().filter(({ status }) => (status === "passed") === (outcome === "passed"));
  return new Map(chosen.map(({ test }) => [JSON.stringify(test.path), test]));
}

function findings(kind: TestFlaw, tests: ReadonlyMap<string, ManifestTest>): Finding[] {
  return [...tests.values()].map((test) => ({ kind, test }));
}

/** The project runner keeps the framework's own order. */
export function canShuffle({ assignment }: Pick<Material, "assignment">): boolean {
  return assignment.project?.runner !== "project";
}

/** The tests that fail by chance or in another order, and those that pass with no work done. */
export async function findTestFlaws(material: Material, runTests: RunTests): Promise<Finding[]> {
  const reference = sourceOf(material.reference);
  const runEach = (options: readonly Parameters<RunTests>[1][]): Promise<Verdicts[]> =>
    Promise.all(options.map((each) => runTests(reference, each)));
  const [repeated, shuffled, bare] = await Promise.all([
    runEach([...Array.from({ length: REPEATS }, () => ({})), ...SEEDS.map((randomSeed) => ({ randomSeed }))]),
    runEach(canShuffle(material) ? SEEDS.map((shuffleSeed) => ({ shuffleSeed })) : []),
    runTests(sourceOf(material.template)),
  ]);
  const flaky = testsThat("did not pass", repeated);
  const ordered = new Map([...testsThat("did not pass", shuffled)].filter(([name]) => !flaky.has(name)));
  return [
    ...findings("flaky", flaky),
    ...findings("order-dependent", ordered),
    ...findings("passes-on-template", testsThat("passed", [bare])),
  ];
}
