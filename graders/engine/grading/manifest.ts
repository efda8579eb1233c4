// The run on the reference, which fixes the list of tests that count.
import { nameOf } from "../criteria/tests.js";
import { HIDDEN_TESTS_FOLDER } from "../model/files.js";
import type { ManifestTest } from "../model/material.js";
import { placeOf } from "../model/place.js";
import { criteriaOfKind, isInSuite, SUITE_SEPARATOR, type Assignment } from "../model/rubric.js";
import { didYouMean, listOf } from "../model/wording.js";
import type { CollectedTest, Outcome, Tree } from "../runner/fast/protocol.js";
import type { Supervisor } from "../runner/fast/supervisor.js";
import { MAIN_TREE, runInstructorTests } from "./instructor-tests.js";

interface FoundTest extends CollectedTest {
  file: string;
}

export interface ReferenceRun {
  assignment: Assignment;
  trees: Record<string, Tree>;
  /** The test files, pre-tests first. */
  files: readonly string[];
}

function whatHappened({ failure, runaway, status }: Outcome = { status: "skipped" }): string {
  if (runaway) {
    const limit = runaway.limit === "steps" || runaway.limit === "memory" ? runaway.limit : "time";
    return `it passes the limit on ${limit}, which "limits" in rubric.json can raise`;
  }
  if (!failure) return `it is ${status}`;
  const place = failure.violation?.location ?? failure.frames[0];
  const isRefusal = failure.violation?.kind === "refused";
  const fix = isRefusal ? '. To allow a package or global, list it under "allow" in rubric.json.' : "";
  return `${failure.message}${place ? ` (${placeOf(place)})` : ""}${fix}`;
}

function staleSuites(assignment: Assignment, tests: readonly FoundTest[]): string[] {
  const known = tests.flatMap(({ path }) =>
    path.slice(0, -1).map((_name, depth) => path.slice(0, depth + 1).join(SUITE_SEPARATOR)),
  );
  return criteriaOfKind(assignment, "tests").flatMap(({ id, suites }) =>
    suites
      .filter((suite) => !tests.some(({ path }) => isInSuite(path, suite)))
      .map(
        (suite) =>
          `The criterion "${id}" names the suite "${suite}", but no test is in it. Was it renamed, or is a file missing?${didYouMean(suite, known)}`,
      ),
  );
}

function named(test: Pick<ManifestTest, "path" | "file">): string {
  return `The test "${nameOf(test)}" in ${test.file}`;
}

/** The test's entry, with nothing measured yet, or why it cannot have one. */
function entryFor(test: FoundTest, all: readonly FoundTest[], assignment: Assignment): ManifestTest | string {
  const { file, path, key, hint, mode } = test;
  const owners = criteriaOfKind(assignment, "tests")
    .filter(({ suites }) => suites.some((suite) => isInSuite(path, suite)))
    .map(({ id }) => id);
  const [criterion] = owners;
  const isFirstOfItsName = all.find((other) => other.key === key) === test;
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
    hidden: file.startsWith(HIDDEN_TESTS_FOLDER),
    criterion,
    hint,
    steps: 0,
    milliseconds: 0,
  };
}

export async function runOnReference(
  supervisor: Supervisor,
  { assignment, trees, files }: ReferenceRun,
): Promise<{ tests: ManifestTest[]; problems: string[] }> {
  // The first run only lists the tests: one that is meant for other initial values must not run without them.
  const { reports } = await supervisor.run(
    trees,
    files.map((file) => ({ tree: MAIN_TREE, file, tests: {} })),
  );
  const unloadable = reports.flatMap(({ whole }, index) =>
    whole ? [`${files[index]} does not load with the reference: ${whatHappened(whole)}`] : [],
  );
  if (unloadable.length > 0) return { tests: [], problems: unloadable };

  const found = reports.flatMap(({ tests }, index) =>
    tests.map((test) => ({ ...test, file: files[index] ?? "" })),
  );
  const entries = found.map((test) => entryFor(test, found, assignment));
  const problems = [
    ...staleSuites(assignment, found),
    ...entries.filter((entry) => typeof entry === "string"),
  ];
  const listed = entries.filter((entry) => typeof entry !== "string");
  const tests: ManifestTest[] = [];
  const { outcomes } = await runInstructorTests(supervisor, { assignment, trees, tests: listed });
  for (const [test, outcome] of outcomes) {
    const { status, steps = 0, milliseconds = 0 } = outcome ?? {};
    if (status === "passed") tests.push({ ...test, steps, milliseconds });
    else problems.push(`${named(test)} fails on the reference: ${whatHappened(outcome)}`);
  }
  return { tests, problems };
}
