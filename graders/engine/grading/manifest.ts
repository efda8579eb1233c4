// The run on the reference, which fixes the list of tests that count.
import { counts } from "../criteria/mutants.js";
import { nameOf } from "../criteria/tests.js";
import { differingPaths } from "../model/differing-paths.js";
import { InputError } from "../model/errors.js";
import { filesUnder, HIDDEN_TESTS_FOLDER, SOURCE_FOLDER, testFilesOf } from "../model/files.js";
import type { Manifest, ManifestTest, Material } from "../model/material.js";
import { placeOf } from "../model/place.js";
import { criteriaOfKind, isInSuite, SUITE_SEPARATOR, type Assignment } from "../model/rubric.js";
import { didYouMean, listOf } from "../model/wording.js";
import type { CollectedTest, Outcome, Tree } from "../runner/protocol.js";
import { outcomeOf, type SlotReport } from "../runner/slot-report.js";
import { instructorTrees, MAIN_TREE, treeOf } from "./instructor-tests.js";
import type { Lane } from "./lanes.js";
import { REFERENCE_TREE, referenceTree } from "./student-tests.js";

/** All that depends on the course alone. */
export interface Prepared {
  manifest: Manifest;
  faults: NonNullable<Tree["faults"]>;
}

const PROBLEMS_SHOWN = 10;

/** Nobody can be graded fairly with this course. `verify` lists the problems, and other commands refuse. */
export class UnsoundCourse extends InputError {
  constructor(
    id: string,
    readonly problems: string[],
  ) {
    const more = problems.length > PROBLEMS_SHOWN ? ['"shipshape verify" lists the rest.'] : [];
    super(
      [
        `The assignment "${id}" is not fit to grade with:`,
        ...problems.slice(0, PROBLEMS_SHOWN),
        ...more,
      ].join("\n  "),
    );
  }
}

interface FoundTest extends CollectedTest {
  file: string;
}

async function buildFaults(
  { analyst }: Lane,
  { reference, mutants, assignment }: Material,
  problems: string[],
): Promise<Prepared["faults"]> {
  const source = filesUnder(reference, SOURCE_FOLDER);
  const criteria = criteriaOfKind(assignment, "mutants");
  const faults: Prepared["faults"] = [];
  for (const mutant of mutants) {
    try {
      const edited = await analyst.applyEdits(source, [mutant]);
      const [file] = differingPaths(source, edited);
      if (file === undefined) throw new InputError("It changes nothing.");
      faults.push({ id: mutant.id, file, text: edited[file] ?? "" });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problems.push(`The faulty version "${mutant.id}" in mutants.json does not apply. ${error.message}`);
    }
    if (!criteria.some((criterion) => counts(criterion, mutant)))
      problems.push(
        `No criterion counts the faulty version "${mutant.id}". Add "${mutant.in}" to the "in" of one.`,
      );
  }
  for (const criterion of criteria.filter((each) => !mutants.some((mutant) => counts(each, mutant)))) {
    problems.push(`The criterion "${criterion.id}" counts no faulty version. Add one to mutants.json.`);
  }
  return faults;
}

function whatHappened({ failure, runaway, status }: Outcome): string {
  const place = failure?.breach?.location ?? failure?.frames[0];
  const mend =
    failure?.breach?.kind === "refused"
      ? '. To allow a package or global, list it under "allow" in rubric.json.'
      : "";
  if (runaway)
    return `it passes the limit on ${runaway.limit === "steps" || runaway.limit === "memory" ? runaway.limit : "time"}, which "limits" in rubric.json can raise`;
  return failure ? `${failure.message}${place ? ` (${placeOf(place)})` : ""}${mend}` : `it is ${status}`;
}

function staleSuites(assignment: Assignment, tests: readonly FoundTest[]): string[] {
  const suites = tests.flatMap(({ path }) =>
    path.slice(0, -1).map((_name, depth) => path.slice(0, depth + 1).join(SUITE_SEPARATOR)),
  );
  return criteriaOfKind(assignment, "tests").flatMap(({ id, suites: wanted }) =>
    wanted
      .filter((suite) => !tests.some(({ path }) => isInSuite(path, suite)))
      .map(
        (suite) =>
          `The criterion "${id}" names the suite "${suite}", but no test is in it. Was it renamed, or is a file missing?${didYouMean(suite, suites)}`,
      ),
  );
}

/** The test's entry in the manifest, or why it cannot have one. */
function entryFor(
  test: FoundTest,
  all: readonly FoundTest[],
  assignment: Assignment,
  reportOf: (tree: string, file: string) => SlotReport | undefined,
): ManifestTest | string {
  const { file, path, key, hint, mode } = test;
  const named = `The test "${nameOf(test)}" in ${file}`;
  const owners = criteriaOfKind(assignment, "tests").filter(({ suites }) =>
    suites.some((suite) => isInSuite(path, suite)),
  );
  if (all.find((other) => other.key === key) !== test)
    return `${named} has the same name as another. Rename one of them.`;
  if (!owners[0]) return `${named} is in no criterion. Add its suite to one in rubric.json.`;
  if (owners.length > 1)
    return `${named} is in more than one criterion: ${listOf(owners.map(({ id }) => id))}. Keep it in one.`;
  if (mode !== "run") return `${named} does not run. Take out its .skip or .todo, or another test's .only.`;
  const report = reportOf(treeOf(assignment, owners[0].id), file);
  const outcome = (report && outcomeOf(report, key)) ?? { status: "skipped" };
  if (outcome.status !== "passed") return `${named} fails on the reference: ${whatHappened(outcome)}`;
  const { steps = 0, milliseconds = 0 } = outcome;
  return {
    file,
    path,
    hidden: file.startsWith(HIDDEN_TESTS_FOLDER),
    criterion: owners[0].id,
    hint,
    steps,
    milliseconds,
  };
}

export async function prepareCourse(lane: Lane, material: Material): Promise<Prepared> {
  const { assignment, reference, preTests, hiddenTests } = material;
  const problems: string[] = [];
  const source = filesUnder(reference, SOURCE_FOLDER);
  const [{ variants }, faults] = await Promise.all([
    lane.analyst.inspect(material, source),
    buildFaults(lane, material, problems),
    lane.layers(),
  ]);
  for (const [id, variant] of Object.entries(variants)) {
    if ("problem" in variant)
      problems.push(
        `The initialValues of the criterion "${id}" do not fit the reference. ${variant.problem.message}`,
      );
  }

  const trees = {
    ...instructorTrees({ assignment, source, testFiles: { ...preTests, ...hiddenTests }, variants }),
    [REFERENCE_TREE]: referenceTree(material, {}, faults),
  };
  const files = [...testFilesOf(preTests), ...testFilesOf(hiddenTests)];
  const run = (
    slots: { tree: string; file: string; tests?: Record<string, object> }[],
  ): Promise<SlotReport[]> => lane.supervisor.run(trees, slots).then(({ reports }) => reports);
  // The first run only lists the tests: one that is meant for other initial values must not run without them.
  const listed = await run(files.map((file) => ({ tree: MAIN_TREE, file, tests: {} }))).catch(
    (error: unknown) => {
      throw error instanceof InputError
        ? new UnsoundCourse(assignment.id, [...problems, error.message])
        : error;
    },
  );
  const found = listed.flatMap(({ tests }, index) =>
    tests.map((test) => ({ ...test, file: files[index] ?? "" })),
  );
  const unloadable = listed.flatMap(({ whole }, index) =>
    whole ? [`${files[index]} does not load with the reference: ${whatHappened(whole)}`] : [],
  );
  if (unloadable.length > 0) throw new UnsoundCourse(assignment.id, [...problems, ...unloadable]);

  const treeFor = ({ path }: FoundTest): string =>
    treeOf(
      assignment,
      criteriaOfKind(assignment, "tests").find(({ suites }) => suites.some((suite) => isInSuite(path, suite)))
        ?.id ?? "",
    );
  const slots = files.flatMap((file) =>
    Object.keys(trees)
      .map((tree) => ({
        tree,
        file,
        tests: Object.fromEntries(
          found.filter((test) => test.file === file && treeFor(test) === tree).map(({ key }) => [key, {}]),
        ),
      }))
      .filter(({ tests }) => Object.keys(tests).length > 0),
  );
  const reports = await run(slots);
  const entries = found.map((test) =>
    entryFor(
      test,
      found,
      assignment,
      (tree, file) => reports[slots.findIndex((slot) => slot.tree === tree && slot.file === file)],
    ),
  );
  problems.push(...staleSuites(assignment, found), ...entries.filter((entry) => typeof entry === "string"));
  if (problems.length > 0) throw new UnsoundCourse(assignment.id, problems);
  return { manifest: { tests: entries.filter((entry) => typeof entry !== "string") }, faults };
}
