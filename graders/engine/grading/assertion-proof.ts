// Finds the staff tests that can end before they have checked anything, and so could pass on faulty code.
import type { Analyst } from "../analysis/analyst.js";
import type { Proof } from "../criteria/kind.js";
import { isTestFile, sourceOf, type Files } from "../model/files.js";
import { classify } from "../model/languages.js";
import type { Assignment } from "../model/rubric.js";
import type { Material } from "../model/material.js";
import { placeOf } from "../model/place.js";
import type { Grader } from "./grader.js";
import { named } from "./prepare/manifest.js";

/** With any of these in its file or in a helper, a test may check values in a way that Vitest does not count. */
const CHECKS_BY_HAND = /\bthrow\s+new\b|\.(fail|unreachable)\(|["'](node:)?assert\b/;

const TYPE_ASSERTION = /^(?!\s*(\/\/|\*)).*\b(expectTypeOf|assertType|expectType)\s*[<(]/;

/** Vitest's own type check reads only the files that are named as type tests, unless it is told otherwise. */
function isCompiled({ project }: Assignment, file: string, settings: string): boolean {
  if (!project) return false;
  if (project.framework === "tsc" || project.build.some((command) => /\btsc\b|\brun\b/.test(command)))
    return true;
  if (project.framework === "jest") return settings.includes("ts-jest");
  const isOn = /typecheck/.test(project.args.join(" ") + settings);
  return (
    isOn &&
    (/\.(test|spec)-d\./.test(file) ||
      /typecheck(\.include|\s*:\s*\{[^}]*include)/.test(project.args.join(" ") + settings))
  );
}

/** An assertion about types does nothing when it runs, so only a compiler can fail it. */
function uncheckedTypeAssertions(
  { assignment, projectFiles = {} }: Pick<Material, "assignment" | "projectFiles">,
  files: Files,
): string[] {
  const settings = Object.entries(projectFiles)
    .filter(([name]) => classify(name)?.role === "config" && !name.includes("lock"))
    .map(([, bytes]) => Buffer.from(bytes, "base64").toString())
    .join("\n");
  const fix = assignment.project
    ? 'Set "runner" to "project" and add "tsc --noEmit" to "build", under "project" in rubric.json.'
    : 'Check a value instead, or put the exercise in a project that runs "vitest --typecheck" and import that.';
  return Object.entries(files).flatMap(([file, text]) => {
    const line = text.split("\n").findIndex((each) => TYPE_ASSERTION.test(each)) + 1;
    if (line === 0 || isCompiled(assignment, file, settings)) return [];
    return `Nothing checks the assertion about types at ${placeOf({ file, line })}, since no compiler reads the tests. ${fix}`;
  });
}

/** Gives no proof if all is well, and else one that has failed. */
export async function proveAssertions(
  material: Pick<Material, "assignment" | "projectFiles" | "reference" | "preTests" | "hiddenTests">,
  grader: Pick<Grader, "runTests">,
  analyst: Pick<Analyst, "unawaitedAssertions">,
): Promise<Proof[]> {
  const { assignment, reference, preTests, hiddenTests } = material;
  const files = { ...preTests, ...hiddenTests };
  const [verdicts, places] = await Promise.all([
    // Only the fast runner sees an assertion that ends after its test.
    assignment.project?.runner === "project" ? [] : grader.runTests(sourceOf(reference)),
    analyst.unawaitedAssertions(files),
  ]);
  const checksByHand = (testFile: string): boolean =>
    Object.entries(files).some(
      ([file, text]) => (file === testFile || !isTestFile(file)) && CHECKS_BY_HAND.test(text),
    );
  const problems = [
    ...uncheckedTypeAssertions(material, files),
    ...places.map(
      (place) =>
        `The test at ${placeOf(place)} can end before the assertion in this callback has run. Put await before the promise.`,
    ),
    ...verdicts.flatMap(({ test, outcome }) => {
      if (outcome?.unawaited)
        return `${named(test)} has an assertion that was not awaited. Put await before each promise, and before resolves and rejects.`;
      // Imported tests may check through chai, supertest or Testing Library, whose assertions nobody counts.
      return outcome?.assertions === 0 && !assignment.project && !checksByHand(test.file)
        ? `${named(test)} ends before it has asserted anything. Add an expect, such as expect(() => …).not.toThrow(), or await the one that it has.`
        : [];
    }),
  ];
  return problems.length > 0 ? [{ claim: "Every test asserts something, and waits for it", problems }] : [];
}
