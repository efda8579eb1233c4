import type { Files } from "../model/files.js";
import type { Inspection } from "../model/inspection.js";
import type { Item } from "../model/item.js";
import type { ManifestTest } from "../model/material.js";
import { nameOf } from "../model/rubric.js";
import type { Outcome } from "../model/outcome.js";
import type { Causes } from "./causes.js";
import { diagnose } from "./diagnose.js";
import { evidenceOf } from "./evidence.js";
import { likelySubject } from "./subject.js";

export interface TestContext {
  inspection: Inspection;
  causes: Causes;
  /** The instructor's test files. */
  testFiles: Files;
}

function notRun(
  { criterion }: ManifestTest,
  { inspection, causes }: TestContext,
): Pick<Item, "status" | "reason" | "cause"> {
  const variant = new Map(Object.entries(inspection.variants)).get(criterion);
  if (!variant || !("problem" in variant))
    return { status: "blocked", reason: "This test could not be run on your code." };
  const { message, location } = variant.problem;
  const broken = inspection.syntaxErrors.find((error) => error.location.file === location?.file);
  const title = "The grader cannot run your code with other initial values";
  const cause = broken
    ? causes.ofSyntaxError(broken.message, broken.location)
    : causes.add(message, { kind: "missing", title, advice: message, location });
  return { status: "blocked", cause };
}

/** Pre-tests must come first, so that a cause which both kinds share is told in a pre-test's fuller words. */
export function testItem(test: ManifestTest, outcome: Outcome | undefined, context: TestContext): Item {
  const { inspection, causes, testFiles } = context;
  const { hidden, hint, path } = test;
  const known = { name: nameOf(test), hidden: hidden || undefined };
  if (!outcome) return { ...known, ...notRun(test, context), hint };
  if (outcome.status === "passed") return { ...known, status: "passed" };

  const diagnosis = diagnose({ outcome, path, hidden }, inspection.members, causes);
  const evidence = evidenceOf(outcome, test.file, testFiles);
  const subject = likelySubject(inspection.members, path, hidden ? undefined : evidence.call);
  const location = diagnosis.location ?? (hidden ? undefined : evidence.thrownAt) ?? subject?.location;
  return { ...known, ...diagnosis, hint, location, evidence };
}

/** The tests that pass on the bare stubs earn nothing until a test that needs some work has passed too. */
export function withoutUnearned(
  tests: readonly ManifestTest[],
  items: readonly Item[],
  causes: Causes,
): Item[] {
  const needingWork = items.filter((_item, index) => !tests[index]?.passesOnStubs);
  if (needingWork.length === 0 || needingWork.some(({ status }) => status === "passed")) return [...items];
  const title = "These pass before any code is written, so they earn points once another test passes";
  return items.map((item) =>
    item.status === "passed"
      ? {
          ...item,
          status: "blocked",
          cause: causes.add(title, { kind: "needs", title, advice: "Work on the others first." }),
        }
      : item,
  );
}
