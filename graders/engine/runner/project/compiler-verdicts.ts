// What the compiler's errors cost: those of the build, and those of tests that are only type-checked.
import { isTestFile } from "../../model/files.js";
import type { Outcome } from "../../model/outcome.js";
import type { Build } from "./build.js";
import { checkTypes } from "./check-types.js";
import type { Diagnostic } from "./diagnostics.js";
import { failureOfDiagnostic, outcomeOfFailedBuild } from "./failures.js";
import type { Progress } from "./progress.js";
import type { Prepared, SessionFiles } from "./session-files.js";
import { listedFrom, testsAt } from "./source/declarations.js";

/** What all tests get if the build has failed. An error in a test file costs only its own tests, which still run. */
export function outcomeOfBuild(
  { input, texts, secrecy }: SessionFiles,
  { failed, diagnostics }: Build,
): Outcome | undefined {
  const first = diagnostics.find(
    ({ file = "" }) => !isTestFile(file) && !input.runs.some(({ run }) => run.file === file),
  );
  if (first) return { status: "failed", during: "load", failure: failureOfDiagnostic(first, secrecy) };
  return failed && outcomeOfFailedBuild(failed, texts, secrecy);
}

/** Fails the tests that hold the lines of the errors, each with its first. */
export async function blameLines(
  files: SessionFiles,
  progress: Progress,
  diagnostics: readonly Diagnostic[],
): Promise<void> {
  const { wanted } = progress;
  for (const diagnostic of diagnostics.toReversed()) {
    const failure = failureOfDiagnostic(diagnostic, files.secrecy);
    const isInFile = diagnostic.file === progress.run.file;
    // An error in a test is that test's assertion about types, which has failed as any other can.
    const outcome: Outcome = {
      status: "failed",
      failure: isInFile ? { ...failure, violation: undefined } : failure,
    };
    const tests = isInFile
      ? testsAt(diagnostic.line, progress.tests, await files.declarationsOf(progress))
      : wanted;
    if (progress.whole) progress.whole = { status: "failed", failure, during: "load" };
    for (const test of tests) if (wanted.includes(test)) progress.outcomes.set(test.key, outcome);
  }
}

async function check(
  files: SessionFiles,
  runs: readonly Progress[],
  { contents }: Prepared,
  args: readonly string[],
  counts: (each: Diagnostic) => boolean = () => true,
): Promise<void> {
  const toCheck = runs.filter(({ wanted, whole }) => wanted.length > 0 && !whole);
  if (toCheck.length === 0) return;
  const names = toCheck.map(({ run }) => run.file);
  const found = await checkTypes(files.input.conditions, contents, names, args);
  for (const progress of toCheck) {
    const errors = found.get(progress.run.file) ?? [];
    if (Array.isArray(errors)) {
      for (const { key } of progress.waiting)
        progress.outcomes.set(key, { status: "passed", milliseconds: 0 });
      await blameLines(files, progress, errors.filter(counts));
    } else progress.failWhole(outcomeOfFailedBuild(errors, files.texts, files.secrecy));
  }
}

/** For the framework "tsc", where each file is one test. */
export function runCompiler(files: SessionFiles, prepared: Prepared): Promise<void> {
  const { runs, conditions } = files.input;
  for (const progress of runs) {
    const { file } = progress.run;
    progress.tests = [{ key: files.byStudent ? "0" : file, path: [file], mode: "run" }];
  }
  return check(files, runs, prepared, conditions.settings.project.args);
}

/** For Vitest's `--typecheck`. The compiler runs in a fresh copy, where no student code has run. */
export async function checkTypeTests(files: SessionFiles, prepared: Prepared): Promise<void> {
  const runs = files.input.runs.filter(({ typeCheck }) => typeCheck);
  const { tsconfig, ignoresSourceErrors } = runs[0]?.typeCheck ?? {};
  for (const progress of runs.filter(({ tests }) => tests.length === 0))
    progress.tests = [...listedFrom(await files.declarationsOf(progress), files.byStudent).keys()];
  const counts = ({ file, code }: Diagnostic): boolean =>
    !ignoresSourceErrors || code < 2000 || !file || runs.some(({ run }) => run.file === file);
  await check(files, runs, prepared, tsconfig ? ["-p", tsconfig] : [], counts);
}
