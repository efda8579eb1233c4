// Finds the staff tests that can end before they have checked anything, and so could pass on faulty code.
import type { Analyst } from "../analysis/analyst.js";
import type { Proof } from "../criteria/kind.js";
import { isTestFile, sourceOf } from "../model/files.js";
import type { Material } from "../model/material.js";
import { placeOf } from "../model/place.js";
import type { Grader } from "./grader.js";
import { named } from "./prepare/manifest.js";

/** With any of these in its file or in a helper, a test may check values in a way that Vitest does not count. */
const CHECKS_BY_HAND = /\bthrow\s+new\b|\.(fail|unreachable)\(|["'](node:)?assert\b/;

/** Gives no proof if all is well, and else one that has failed. */
export async function proveAssertions(
  { reference, preTests, hiddenTests }: Pick<Material, "reference" | "preTests" | "hiddenTests">,
  grader: Pick<Grader, "runTests">,
  analyst: Pick<Analyst, "unawaitedAssertions">,
): Promise<Proof[]> {
  const files = { ...preTests, ...hiddenTests };
  const [verdicts, places] = await Promise.all([
    grader.runTests(sourceOf(reference)),
    analyst.unawaitedAssertions(files),
  ]);
  const checksByHand = (testFile: string): boolean =>
    Object.entries(files).some(
      ([file, text]) => (file === testFile || !isTestFile(file)) && CHECKS_BY_HAND.test(text),
    );
  const problems = [
    ...places.map(
      (place) =>
        `The test at ${placeOf(place)} can end before the assertion in this callback has run. Put await before the promise.`,
    ),
    ...verdicts.flatMap(({ test, outcome }) => {
      if (outcome?.unawaited)
        return `${named(test)} has an assertion that was not awaited. Put await before each promise, and before resolves and rejects.`;
      return outcome?.assertions === 0 && !checksByHand(test.file)
        ? `${named(test)} ends before it has asserted anything. Add an expect, such as expect(() => …).not.toThrow(), or await the one that it has.`
        : [];
    }),
  ];
  return problems.length > 0 ? [{ claim: "Every test asserts something, and waits for it", problems }] : [];
}
