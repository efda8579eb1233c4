import { z } from "zod";
import type { Mutant } from "../../model/edits.js";
import {
  OWN_TESTS_FOLDER,
  SOURCE_FOLDER,
  sourceName,
  sourceOf,
  testFilesOf,
  type Files,
} from "../../model/files.js";
import type { Item } from "../../model/item.js";
import type { Material } from "../../model/material.js";
import type { CriterionResult, Result } from "../../model/result.js";
import { textSchema, type Criterion } from "../../model/rubric.js";
import { isFailure } from "../../model/scoring.js";
import { count, listOf } from "../../model/wording.js";
import type { Causes } from "../causes.js";
import type { DraftItem, Facts, Kind, Proof } from "../kind.js";
import { validKeys, type OwnTestFile } from "../own-tests.js";

const options = z.object({
  in: z
    .array(textSchema)
    .min(1)
    .optional()
    .describe("Counts only the faulty versions of these classes, functions or members. All by default."),
});
type Options = z.infer<typeof options>;

function counts({ in: targets }: Options, mutant: Mutant): boolean {
  return targets?.some((target) => `${mutant.in}.`.startsWith(`${target}.`)) ?? true;
}

/** Names nothing that only the reference has, such as a private method. */
function itemName(mutant: Mutant, index: number, publicNames: ReadonlySet<string>): string {
  const parts = mutant.in.split(".");
  const firstPrivate = parts.findIndex((part) => !publicNames.has(part));
  const place = parts.slice(0, firstPrivate < 0 ? undefined : firstPrivate).join(".");
  return `Your tests catch faulty version ${index + 1}${place ? `, of ${place}` : ""}`;
}

function firstStep(template: Files): string {
  const tests = testFilesOf(template);
  if (tests.length === 0 && sourceName(template) !== SOURCE_FOLDER)
    return "Write them in a new file, named and placed like the tests that you were given.";
  return `Complete the TODO tests in ${tests.every((file) => file.startsWith(OWN_TESTS_FOLDER)) ? OWN_TESTS_FOLDER : listOf(tests)}.`;
}

function withoutValidTests(files: readonly OwnTestFile[], template: Files, causes: Causes): string {
  const tests = files.flatMap((file) => file.tests.map(({ record }) => record));
  const todo = tests.find(({ status }) => status === "todo");
  const isUntouched = tests.every(({ status }) => status === "todo");
  return causes.add("no valid tests", {
    kind: isUntouched ? "not-started" : "set-up",
    title: isUntouched ? "Your own tests are not written yet" : "None of your own tests counts",
    advice: isUntouched
      ? firstStep(template)
      : "A test counts if it checks something and passes on the instructor's solution. Each that does not is listed with its reason.",
    location: isUntouched ? todo?.location : undefined,
  });
}

function mutantItems(
  criterion: Options,
  { mutants, ownTests, template }: Facts,
  causes: Causes,
): DraftItem[] {
  const hasValidTests = ownTests.some((file) => validKeys(file).length > 0);
  const publicNames = new Set(
    Object.values(sourceOf(template))
      .join("\n")
      .split(/[^\w$]+/),
  );
  return mutants.flatMap(({ mutant, caughtBy }, index): DraftItem[] => {
    if (!counts(criterion, mutant)) return [];
    const known = { identity: mutant.id, name: itemName(mutant, index, publicNames), hidden: true };
    if (caughtBy !== undefined)
      return [
        { ...known, status: "passed", evidence: { message: `"${mutant.id}" is caught by "${caughtBy}".` } },
      ];
    const missed: Item = {
      ...known,
      status: "failed",
      hint: mutant.hint,
      evidence: { message: `"${mutant.id}" is not caught.` },
    };
    return [
      hasValidTests
        ? { ...missed, reason: "All your tests pass on this faulty version." }
        : { ...missed, cause: withoutValidTests(ownTests, template, causes) },
    ];
  });
}

function unmatched(criteria: readonly (Criterion & Options)[], { mutants }: Material): string[] {
  return [
    ...mutants
      .filter((mutant) => !criteria.some((criterion) => counts(criterion, mutant)))
      .map(
        (mutant) =>
          `No criterion counts the faulty version "${mutant.id}". Add "${mutant.in}" to the "in" of one.`,
      ),
    ...criteria
      .filter((criterion) => !mutants.some((mutant) => counts(criterion, mutant)))
      .map(({ id }) => `The criterion "${id}" counts no faulty version. Add one to mutants.json.`),
  ];
}

function modelTestsCatchAll(
  criteria: readonly CriterionResult[],
  { ownTests = [] }: Result,
  { mutants }: Material,
): Proof {
  const missed = criteria.flatMap(({ items }) => items.filter(isFailure));
  const setAside = ownTests.filter(({ status }) => status !== "passed");
  return {
    claim: `The model own tests catch all ${count(mutants.length, "faulty version")}`,
    problems: [
      ...missed.map(
        ({ evidence }) =>
          `${evidence?.message} Add a case to the reference's own tests, or take the faulty version out.`,
      ),
      ...setAside.map(
        ({ name, status, evidence }) =>
          `The model test "${name}" does not count: ${evidence?.message ?? status}`,
      ),
    ],
  };
}

/** The student's own tests must fail on faulty versions of the reference. */
export const mutants: Kind<Options> = {
  name: "mutants",
  options,
  judges: "own-tests",
  requires: () => ({ mutants: true }),
  items: mutantItems,
  // `in` may name private members of the reference.
  forKit: () => ({}),
  summary: {
    title: "Your tests do not catch every faulty version",
    explanation: (failed, total) =>
      `A faulty version is a correct solution with one small mistake put in on purpose, and your tests catch it if one of them fails on it. They miss ${failed} of ${total}. Add tests for these:`,
    groupOf: ({ name }) => /, of (.+)$/.exec(name)?.[1] ?? "Other code",
    heading: (member, failed) => `${member}: ${count(failed, "faulty version")}`,
  },
  verify: { course: unmatched, reference: modelTestsCatchAll },
  words: {
    need: "your own tests catch a fault",
    gradedLater: "your tests' strength",
    checkTitle: "Your tests pass on your own code",
    passed: "caught",
  },
};
