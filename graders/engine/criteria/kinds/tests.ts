import { z } from "zod";
import { sourceOf } from "../../model/files.js";
import type { Material } from "../../model/material.js";
import { isInSuite, relativePath, textSchema } from "../../model/rubric.js";
import { didYouMean } from "../../model/wording.js";
import type { Kind } from "../kind.js";

/** Stands in the kit's rubric for a suite that has no pre-test. */
const HIDDEN_SUITE = "(hidden)";

const options = z.object({
  suites: z.array(textSchema).min(1).describe('The describe paths of its tests, such as "Queue > take".'),
  initialValues: z
    .record(textSchema, textSchema)
    .optional()
    .describe('Runs the tests on a copy with other initial values, such as { "Queue.CAPACITY": "3" }.'),
  grades: z
    .array(relativePath)
    .min(1)
    .optional()
    .describe(
      'The files that it is about, such as ["src/Queue.ts"]. A test that fails only because of errors in other files, which lose points of their own, earns its credit.',
    ),
  show: z
    .enum(["name", "example", "all"])
    .optional()
    .describe(
      'What students see of its hidden tests in a grade: the "name" (the default), also an "example" made from one, or "all" that a pre-test shows.',
    ),
});

function gradesProblem(id: string, file: string, { assignment, reference }: Material): string | undefined {
  const start = `The criterion "${id}" has "${file}" in "grades"`;
  if (assignment.given.includes(file)) return `${start}, but students are given that file. Take it out.`;
  const source = Object.keys(sourceOf(reference));
  if (source.includes(file)) return undefined;
  return `${start}, but the reference has no such source file. Give its whole path.${didYouMean(file, source)}`;
}

/** The pre-tests and hidden tests of some suites must pass. */
export const tests: Kind<z.infer<typeof options>> = {
  name: "tests",
  options,
  judges: "behaviour",
  requires: ({ suites, initialValues, grades }) => ({ suites, initialValues, grades }),
  items: ({ id }, { staffTests }) =>
    staffTests.filter(({ criterion }) => criterion === id).map(({ item }) => item),
  shows: ({ show }) => (show === "name" ? undefined : show),
  forKit({ suites, initialValues }, preTests) {
    const isPublic = (suite: string): boolean => preTests.some((test) => isInSuite(test, suite));
    return {
      suites: [...new Set(suites.map((suite) => (isPublic(suite) ? suite : HIDDEN_SUITE)))],
      initialValues: suites.some(isPublic) ? initialValues : undefined,
    };
  },
  verify: {
    course: (criteria, material) =>
      criteria.flatMap(({ id, grades = [] }) =>
        grades.flatMap((file) => gradesProblem(id, file, material) ?? []),
      ),
    templateFix: "Make such tests fail on a stub.",
  },
  words: { need: "a behaviour test passes", gradedLater: "hidden tests" },
};
