// Turns what the earlier stages found into items, causes and points. It is pure, and the first to read hints and titles.
import { Causes } from "../../criteria/causes.js";
import { withExcerpts } from "../../criteria/excerpts.js";
import { withFindings } from "../../criteria/findings/findings.js";
import type { Facts } from "../../criteria/kind.js";
import { gradesOwnTests, judgesBehaviour, kindOf, required } from "../../criteria/kinds.js";
import { applyNeeds } from "../../criteria/needs.js";
import { ownTestItems } from "../../criteria/own-test-items.js";
import { ownTestRecords, type OwnTestFile } from "../../criteria/own-tests.js";
import { testItem, withoutUnearned } from "../../criteria/test-items.js";
import { differingPaths } from "../../model/differing-paths.js";
import type { Mutant } from "../../model/edits.js";
import { sourceOf, type Files } from "../../model/files.js";
import type { Inspection } from "../../model/inspection.js";
import { withIds } from "../../model/item-ids.js";
import { mayBeGradersFault, type Item } from "../../model/item.js";
import type { LintReports } from "../../model/lint.js";
import type { ManifestTest, PublicMaterial } from "../../model/material.js";
import type { Failure, Outcome } from "../../model/outcome.js";
import { placeOf } from "../../model/place.js";
import { UNTOUCHED_NOTE, type FileCoverage, type Result } from "../../model/result.js";
import { WHOLLY_BLOCKED, withReviewReasons, type ReviewReason } from "../../model/review.js";
import { scoreCriterion, unscoredResult } from "../../model/scoring.js";
import { givenFiles, submissionOf, type ReadySubmission } from "../../model/submission.js";
import type { RunLog } from "../../runner/runner.js";
import type { MutantsOutput } from "./5-mutants.js";

export interface ItemsInput {
  mode: Result["mode"];
  material: PublicMaterial & { hiddenTests?: Files; mutants?: readonly Mutant[] };
  submission: ReadySubmission;
  inspection: Inspection | undefined;
  lint: LintReports;
  tests: readonly ManifestTest[];
  /** One for each of `tests`. */
  outcomes: readonly (Outcome | null)[];
  /** The tests that passed once these files were the reference's, whatever their outcome. */
  forgiven?: ReadonlyMap<ManifestTest, string[]>;
  ownTests: OwnTestFile[];
  caught: MutantsOutput["caught"];
  coverage: readonly FileCoverage[];
  log: RunLog;
}

const MOST_REFUSAL_NOTES = 5;
const NOTHING_KNOWN: Inspection = {
  syntaxErrors: [],
  typeErrors: [],
  members: [],
  functions: [],
  structure: {},
  variants: {},
};
const CUT_SHORT: ReviewReason = {
  id: "cut-short",
  text: "The code had to be stopped so often, or ran so long, that some tests were never run. The score is the points so far.",
};
const STOPPED_EARLY: ReviewReason = {
  id: "stopped-early",
  text: 'The code had to be stopped so often that later tests were stopped sooner, so some that it lost might have passed. With a higher "runawaySeconds" in the rubric, they run in full.',
};
const NOT_ANALYSED: ReviewReason = {
  id: "not-analysed",
  text: "The compiler could not get through the code, so types and structure were not checked. The score is the points so far.",
};
const NOT_LINTED: ReviewReason = {
  id: "not-linted",
  text: "ESLint could not get through the code, so its rules were not checked. The score is the points so far.",
};

function addsNothingTo(template: Files, files: Files): boolean {
  const bare = (text: string = ""): string => text.replace(/\s/g, "");
  return Object.entries(sourceOf(files)).every(([file, text]) => bare(text) === bare(template[file]));
}

function factsOf(input: ItemsInput, causes: Causes): Facts {
  const { mode, material, inspection, tests, outcomes, ownTests, caught, coverage } = input;
  const testFiles = { ...material.preTests, ...material.hiddenTests };
  const context = { inspection: inspection ?? NOTHING_KNOWN, causes, testFiles };
  const testItems = tests.map((test, index) => {
    const forgiven = input.forgiven?.get(test);
    const item = testItem(test, forgiven ? { status: "passed" } : (outcomes[index] ?? undefined), context);
    return { ...item, forgiven };
  });
  const catcherOf = (index: number): string | undefined => {
    const place = caught.find(({ mutant }) => mutant === index);
    return ownTests.find(({ file }) => file === place?.file)?.tests.find(({ key }) => key === place?.key)
      ?.record.name;
  };
  return {
    mode,
    template: material.template,
    inspection,
    isUntouched: addsNothingTo(material.template, input.submission.files),
    lint: input.lint,
    staffTests: withoutUnearned(tests, testItems, causes).map((item, index) => ({
      criterion: tests[index]?.criterion ?? "",
      item,
    })),
    ownTests,
    mutants: (mode === "grade" ? (material.mutants ?? []) : []).map((mutant, index) => ({
      mutant,
      caughtBy: catcherOf(index),
    })),
    coverage: coverage.filter(({ file }) => !material.assignment.given.includes(file)),
  };
}

function itemsOf({ assignment }: PublicMaterial, facts: Facts, causes: Causes): Map<string, Item[]> {
  // In a check, the student's own tests are listed once, under the first criterion that grades them.
  const [homeOfOwnTests] = [
    ...required(assignment, "mutants").keys(),
    ...required(assignment, "coverage").keys(),
  ];
  const found = assignment.criteria.map((criterion) => {
    const listsOwnTests = facts.mode === "check" && criterion.id === homeOfOwnTests;
    const drafts = [
      ...(listsOwnTests ? ownTestItems(facts.ownTests, facts.inspection?.members ?? [], causes) : []),
      ...kindOf(criterion).items(criterion, facts, causes),
    ];
    return [criterion.id, withIds(criterion.id, drafts)] as const;
  });
  return applyNeeds(assignment.criteria, new Map(found), causes);
}

/** Code may catch a refusal and go on, and staff should still hear of it. */
function refusalNotes(refusals: readonly Failure[], own: Files): string[] {
  const notes = refusals.flatMap(({ violation, frames }) => {
    const place = violation?.location ?? frames.find(({ file }) => Object.hasOwn(own, file));
    return violation && place ? [`${placeOf(place)}: ${violation.message}`] : [];
  });
  return [...new Set(notes)].sort().slice(0, MOST_REFUSAL_NOTES);
}

function notesOf({ mode, material, submission, log }: ItemsInput): string[] {
  const isUntouched =
    differingPaths(submission.files, submissionOf(material.template, material).files).length === 0;
  return [
    ...submission.notes,
    ...(isUntouched && mode === "grade" ? [UNTOUCHED_NOTE] : []),
    ...refusalNotes(log.refusals, submission.files),
  ];
}

/** A zero that the guards or the loading of the code decided is not final until a person has looked. */
function whollyBlocked({ mode, criteria, causes }: Result): ReviewReason[] {
  const behaviour = criteria.filter(judgesBehaviour);
  const items = behaviour.flatMap((criterion) => criterion.items);
  const earnedSome = behaviour.some(({ score }) => score !== 0);
  const cause = causes.find(
    (each) => mayBeGradersFault(each) && items.some((item) => item.cause === each.id),
  );
  if (mode !== "grade" || earnedSome || !cause) return [];
  const text = `The code was refused or did not load, and so earned nothing in the tests. ${cause.title}`;
  return [{ id: WHOLLY_BLOCKED, text }];
}

function reviewReasons(
  { material, log, inspection, lint }: ItemsInput,
  items: readonly Item[],
): ReviewReason[] {
  const isLinted = [...required(material.assignment, "lint").keys()].every(
    (id) => lint[id] && !("crash" in lint[id]),
  );
  return [
    ...(log.isCutShort ? [CUT_SHORT] : log.stoppedEarly ? [STOPPED_EARLY] : []),
    ...(inspection ? [] : [NOT_ANALYSED]),
    ...(isLinted ? [] : [NOT_LINTED]),
    ...items
      .filter(({ unsure }) => unsure)
      .map(({ id, name, reason }) => ({
        id: `unsure/${id}`,
        text: `The grader could not decide "${name}". ${reason} It keeps its points until a person has looked.`,
      })),
  ];
}

/** The criteria are scored. The student's id and the total are left to the caller. */
export function scoreItems(input: ItemsInput): Result {
  const { mode, material, submission, inspection, log } = input;
  const { assignment } = material;
  const causes = new Causes(inspection ?? NOTHING_KNOWN);
  const facts = factsOf(input, causes);
  const items = itemsOf(material, facts, causes);
  const allItems = [...items.values()].flat();

  const result: Result = {
    ...unscoredResult(assignment, "", "graded", { mode, files: Object.keys(submission.files).sort() }),
    notes: notesOf(input),
    causes: causes.inOrder(new Set(allItems.map(({ cause }) => cause))),
    criteria: assignment.criteria.map((criterion) => ({
      ...scoreCriterion(criterion, items.get(criterion.id) ?? []),
      show: kindOf(criterion).shows?.(criterion),
    })),
    ownTests: gradesOwnTests(assignment) ? ownTestRecords(facts.ownTests) : undefined,
    coverage: facts.coverage.length > 0 ? facts.coverage : undefined,
    sandbox: log.sandbox,
  };
  const reviewed = withReviewReasons(result, [...whollyBlocked(result), ...reviewReasons(input, allItems)]);
  // Without its undefined fields, a result equals the copy that is read back from disk.
  return JSON.parse(
    JSON.stringify(withFindings(withExcerpts(reviewed, { ...submission.files, ...givenFiles(material) }))),
  ) as Result;
}
