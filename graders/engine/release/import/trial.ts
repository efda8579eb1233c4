// Runs a project's tests on its solution and on the stubs, to learn what they are and which runner suits them.
import { staffTestFilesOf } from "../../course/project-material.js";
import { createRunner } from "../../grading/environment.js";
import { fileProblem, named, whatHappened } from "../../grading/prepare/manifest.js";
import { InputError } from "../../model/errors.js";
import { sourceOf, type Files } from "../../model/files.js";
import { allowsJsx, isScript } from "../../model/languages.js";
import type { Material } from "../../model/material.js";
import { outcomeOf, type FileReport } from "../../model/outcome.js";
import { nameOf, type Project } from "../../model/rubric.js";
import { count, listOf } from "../../model/wording.js";
import type { SandboxChoice } from "../../runner/runner.js";
import type { ProjectTest } from "./criteria.js";
import type { Exercise } from "./exercise.js";
import { packagesImportedBy } from "./project-text.js";
import type { InstructorProject } from "./read-project.js";

export interface Trial {
  tests: ProjectTest[];
  /** The names of the tests that the project skips. */
  skipped: string[];
  /** Each failure, as a sentence. */
  problems: string[];
}

const PROBLEMS_SHOWN = 20;
const NEEDS_PROJECT_RUNNER =
  /\b(require\s*\(|module\.exports|exports\.\w|process\.|import\.meta|(vi|jest)\s*\.\s*(do)?(un)?mock|Snapshot\(|@(vitest|jest)-environment|expectTypeOf|assertType)/i;
const FAST_TEST_PACKAGES = ["vitest", "@jest/globals"];
/** A Vitest configuration that says no more than this changes no verdict. */
const HARMLESS_SETTING =
  /^(test|globals|include|exclude|coverage|provider|reporters?|reportsDirectory|environment|watch)$/;

async function runAll(
  material: Material,
  runner: Project["runner"],
  sandbox: SandboxChoice,
  files: readonly string[],
): Promise<[FileReport[], FileReport[]]> {
  const { assignment, preTests, hiddenTests, reference, template } = material;
  const project = assignment.project && { ...assignment.project, runner };
  const running = createRunner({ ...material, assignment: { ...assignment, project } }, sandbox);
  const runOn = async (work: Files, onReference: boolean): Promise<FileReport[]> => {
    const tree = {
      files: { ...sourceOf(work), ...preTests, ...hiddenTests },
      testsBy: "instructor",
      hidden: Object.keys(hiddenTests),
    } as const;
    const report = await running.run({
      trees: { main: tree },
      files: files.map((file) => ({ tree: "main", file })),
      onReference,
    });
    await running.finishSubmission(onReference, true);
    return report.files;
  };
  try {
    const onSolution = await runOn(reference, true);
    const works = onSolution.every(
      ({ whole, outcomes }) => !whole && Object.values(outcomes).every(({ status }) => status !== "failed"),
    );
    return [onSolution, works ? await runOn(template, false) : []];
  } finally {
    await running.close();
  }
}

export async function tryTests(
  material: Material,
  runner: Project["runner"],
  sandbox: SandboxChoice,
): Promise<Trial> {
  const files = [material.preTests, material.hiddenTests].flatMap((each) =>
    staffTestFilesOf(material.assignment, each),
  );
  const [onSolution, onStubs] = await runAll(material, runner, sandbox, files);
  const trial: Trial = { tests: [], skipped: [], problems: [] };
  for (const [index, report] of onSolution.entries()) {
    const file = files[index] ?? "";
    const problem = fileProblem(file, report);
    if (problem) trial.problems.push(problem.replace("the reference", "the solution"));
    for (const { key, path, mode } of problem ? [] : report.tests) {
      const outcome = outcomeOf(report, key) ?? { status: "skipped" };
      if (mode !== "run" || outcome.status === "skipped") trial.skipped.push(nameOf({ path }));
      else if (outcome.status !== "passed")
        trial.problems.push(
          `${named({ file, path })} fails: ${whatHappened(outcome).split("\n", 1).join("")}`,
        );
      else
        trial.tests.push({ file, path, passesOnStubs: outcomeOf(onStubs[index], key)?.status === "passed" });
    }
  }
  return trial;
}

export function refuseFailures({ problems, tests }: Trial, { solution, answer }: Exercise): void {
  const rest =
    problems.length > PROBLEMS_SHOWN
      ? [`and ${count(problems.length - PROBLEMS_SHOWN, "more failure")}`]
      : [];
  if (problems.length > 0) {
    throw new InputError(
      [
        "Nothing was imported, because the project's tests do not pass on its own solution:",
        ...[...problems.slice(0, PROBLEMS_SHOWN), ...rest].map((line) => `  ${line}`),
        'Make "npm test" pass, with no network and no files from outside the project, and import it again.',
        ...(answer.length > 0
          ? [`If ${listOf(solution)} still has the stubs, copy ${listOf(answer)} over it.`]
          : []),
      ].join("\n"),
    );
  }
  if (tests.length === 0)
    throw new InputError("Nothing was imported, because the project skips every test. Switch some on.");
  if (tests.every(({ passesOnStubs }) => passesOnStubs)) {
    throw new InputError(
      'Nothing was imported, because every test also passes when the solution is replaced by stubs. Add a test of what students are to write. An assertion about types needs "vitest --typecheck" or tsc in the test script.',
    );
  }
}

/** Whether the project is plain modules under Vitest, so that the fast runner is worth a trial. */
export function maySuitFastRunner(
  { command, texts, source, given }: InstructorProject,
  { preTests, hiddenTests }: Material,
): boolean {
  const { framework, build, args, nodeArgs, env } = command;
  const options = [
    ...build,
    ...nodeArgs,
    ...Object.keys(env),
    ...args.filter((word) => word !== "--globals"),
  ];
  const settings = Object.entries(texts).flatMap(([file, text]) =>
    /^vite(st)?\.(config|workspace)\./.test(file) ? text : [],
  );
  const isHarmless = (text: string): boolean =>
    (text.match(/\w+(?=\s*:)/g) ?? []).every((key) => HARMLESS_SETTING.test(key)) && !/dom|edge/.test(text);
  const isPlain = (file: string, packages: readonly string[]): boolean => {
    const text = texts[file] ?? "";
    return (
      !allowsJsx(file) &&
      !NEEDS_PROJECT_RUNNER.test(text) &&
      packagesImportedBy(file, texts).every((name) => packages.includes(name))
    );
  };
  return (
    framework === "vitest" &&
    options.length === 0 &&
    settings.every(isHarmless) &&
    source.every((file) => isPlain(file, [])) &&
    given.every((file) => isScript(file) || file.endsWith(".json")) &&
    Object.keys({ ...preTests, ...hiddenTests }).every((file) => isPlain(file, FAST_TEST_PACKAGES))
  );
}
