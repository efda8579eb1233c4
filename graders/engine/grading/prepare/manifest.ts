// Makes the list of the tests that count, from runs on the reference.
import { staffTestFilesOf } from "../../course/project-material.js";
import { required } from "../../criteria/kinds.js";
import type { ManifestTest, Material } from "../../model/material.js";
import type { CollectedTest, FileReport, Outcome } from "../../model/outcome.js";
import { placeOf } from "../../model/place.js";
import { isInSuite, nameOf, ownersOf, SUITE_SEPARATOR, type Assignment } from "../../model/rubric.js";
import { didYouMean, listOf } from "../../model/wording.js";
import type { Tree } from "../../runner/runner.js";
import type { Services } from "../stage.js";
import { MAIN_TREE } from "../stages/3-staff-tests.js";

export interface FoundTest extends CollectedTest {
  file: string;
  hidden: boolean;
}

type Suites = ReadonlyMap<string, string[]>;

export interface Listing {
  tests: ManifestTest[];
  problems: string[];
}

/** Less processor time than this may be only Node compiling or collecting garbage. */
const BUILT_INS = { leastMilliseconds: 64, stepsPerMillisecond: 4000 };
/** A test may be light only because the reference remembers an earlier one's work, so it costs at least this share of its file's heaviest. */
const SHARED_WORK = 0.01;

export function whatHappened({ failure, runaway, status }: Outcome): string {
  if (runaway) {
    const [what, key] = runaway.limit === "memory" ? ["memory", "memoryMegabytes"] : ["time", "testSeconds"];
    return `it passes the limit on ${what}, which "${key}" under "limits" in rubric.json can raise`;
  }
  if (!failure) return `it is ${status}`;
  const place = failure.violation?.location ?? failure.frames[0];
  const isRefusal = failure.violation?.kind === "refused";
  const fix = isRefusal ? '. To allow a package or global, list it under "allow" in rubric.json.' : "";
  return `${failure.message}${place ? ` (${placeOf(place)})` : ""}${fix}`;
}

export function fileProblem(file: string, { whole, tests }: FileReport): string | undefined {
  if (whole) return `${file} does not load with the reference: ${whatHappened(whole)}`;
  if (tests.length > 0) return undefined;
  return `${file} declares no test that the assignment's framework runs. Import describe and it from that framework, or remove the file.`;
}

function staleSuites(suitesById: Suites, tests: readonly FoundTest[]): string[] {
  const known = tests.flatMap(({ path }) =>
    path.slice(0, -1).map((_name, depth) => path.slice(0, depth + 1).join(SUITE_SEPARATOR)),
  );
  return [...suitesById].flatMap(([id, suites]) =>
    suites
      .filter((suite) => !tests.some((test) => isInSuite(test, suite)))
      .map(
        (suite) =>
          `The criterion "${id}" names the suite "${suite}", but no test is in it. Was it renamed, or is a file missing?${didYouMean(suite, known)}`,
      ),
  );
}

export function named(test: Pick<ManifestTest, "path" | "file">): string {
  return `The test "${nameOf(test)}" in ${test.file}`;
}

/** The test's entry, with nothing measured yet, or why it cannot have one. */
function entryFor(test: FoundTest, rivals: readonly FoundTest[], suitesById: Suites): ManifestTest | string {
  const { file, path, key, hint, mode, hidden } = test;
  const owners = ownersOf(test, suitesById);
  const [criterion] = owners;
  const isFirstOfItsName = rivals.find((other) => other.key === key) === test;
  if (!isFirstOfItsName) return `${named(test)} has the same name as another. Rename one of them.`;
  if (criterion === undefined)
    return `${named(test)} is in no criterion. Add its suite to one in rubric.json.`;
  if (owners.length > 1)
    return `${named(test)} is in more than one criterion: ${listOf(owners)}. Keep it in one.`;
  if (mode !== "run")
    return `${named(test)} does not run. Take out its .skip or .todo, or another test's .only.`;
  return {
    file,
    path,
    hidden,
    criterion,
    hint,
    steps: 0,
    milliseconds: 0,
  };
}

/** Loads the test files and runs no test, since one that is meant for other initial values must not run without them. */
export async function listTests(
  material: Pick<Material, "assignment" | "preTests" | "hiddenTests">,
  trees: Record<string, Tree>,
  services: Pick<Services, "runTests">,
): Promise<Listing> {
  const { assignment, preTests, hiddenTests } = material;
  const files = [preTests, hiddenTests].flatMap((each) => staffTestFilesOf(assignment, each));
  const { files: reports } = await services.runTests({
    trees,
    files: files.map((file) => ({ tree: MAIN_TREE, file, tests: {} })),
    onReference: true,
  });
  const unfit = reports.flatMap((report, index) => fileProblem(files[index] ?? "", report) ?? []);
  if (unfit.length > 0) return { tests: [], problems: unfit };

  const isImported = assignment.project !== undefined;
  const found = files.flatMap((file, index) =>
    (reports[index]?.tests ?? [])
      // Imported tests are taken unchanged, so one that the project skips is left out.
      .filter(({ mode }) => mode === "run" || !isImported)
      .map((test) => ({ ...test, file, hidden: file in hiddenTests })),
  );
  const suites = required(assignment, "suites");
  const entries = found.map((test) =>
    entryFor(test, isImported ? found.filter(({ file }) => file === test.file) : found, suites),
  );
  return {
    tests: entries.filter((entry) => typeof entry !== "string"),
    problems: [...staleSuites(suites, found), ...entries.filter((entry) => typeof entry === "string")],
  };
}

/** The reference may leave its work to built-ins, which count no steps, where a student writes the loops out. */
function stepsOf({ steps = 0, processorMilliseconds = 0 }: Outcome): number {
  if (processorMilliseconds < BUILT_INS.leastMilliseconds) return steps;
  // It is rounded, so that measuring again seldom gives another limit.
  const milliseconds = 2 ** Math.floor(Math.log2(processorMilliseconds));
  return Math.max(steps, milliseconds * BUILT_INS.stepsPerMillisecond);
}

/** Gives each test what it cost on the reference. `outcomes` has one entry for each. */
export function withCosts(
  listed: readonly ManifestTest[],
  outcomes: readonly (Outcome | null)[],
  { project }: Pick<Assignment, "project"> = {},
): Listing {
  const listing: Listing = { tests: [], problems: [] };
  const heaviest = new Map<string, number>();
  for (const [index, { file }] of listed.entries())
    heaviest.set(file, Math.max(heaviest.get(file) ?? 0, outcomes[index]?.steps ?? 0));
  for (const [index, test] of listed.entries()) {
    const outcome = outcomes[index] ?? { status: "skipped" };
    const steps = Math.max(stepsOf(outcome), Math.floor((heaviest.get(test.file) ?? 0) * SHARED_WORK));
    if (project && outcome.status === "skipped") continue;
    const work = outcome.work?.units;
    const how = work === undefined ? "" : ", where it runs alone as tests of efficiency do";
    if (outcome.status !== "passed")
      listing.problems.push(`${named(test)} fails on the reference${how}: ${whatHappened(outcome)}`);
    else if (work === 0)
      listing.problems.push(
        `${named(test)} makes the source do no work that can be counted. Move it to a "tests" criterion or, if it starts a program, pass process.env on to that.`,
      );
    else listing.tests.push({ ...test, steps, milliseconds: outcome.milliseconds ?? 0, work });
  }
  return listing;
}
