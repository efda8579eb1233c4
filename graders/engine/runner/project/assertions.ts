// Only Jest and Vitest count assertions, and only those of their own `expect`. The text of a test says the rest.
import { isTestFile, isTestPath } from "../../model/files.js";
import type { Progress } from "./progress.js";
import type { SessionFiles } from "./session-files.js";
import { labelledBy } from "./source/declarations.js";

const OTHER_CHECKS = /supertest|testing-library|\bassert|chai|\.should\b|expectTypeOf|\bdone\b/;

/** A student's test always gets a count. A staff test that may check in another way gets none in place of 0. */
export async function completeAssertions(files: SessionFiles, progress: Progress): Promise<void> {
  const declarations = files.byStudent ? await files.declarationsOf(progress) : [];
  const mayCheckOtherwise = Object.entries(files.texts).some(
    ([file, text]) =>
      (file === progress.run.file || (isTestPath(file) && !isTestFile(file))) && OTHER_CHECKS.test(text),
  );
  for (const { key, path } of progress.tests) {
    const outcome = progress.outcomes.get(key);
    if (outcome?.status !== "passed" || outcome.assertions) continue;
    const { expects = true, checksOtherwise = false } = labelledBy(path.at(-1), declarations) ?? {};
    if (files.byStudent)
      outcome.assertions = Number(checksOtherwise || (expects && outcome.assertions === undefined));
    else if (mayCheckOtherwise) outcome.assertions = undefined;
  }
}
