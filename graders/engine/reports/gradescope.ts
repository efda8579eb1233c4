import { judgesBehaviour } from "../criteria/kinds.js";
import { titleWithBonus } from "../model/bonus.js";
import type { CriterionResult } from "../model/result.js";
import { terminalLine, terminalText } from "../model/safe-text.js";
import { isFailure, roundPoints } from "../model/scoring.js";
import { studentView, type StudentView, type View } from "../model/student-view.js";
import { textBlocks } from "./feedback/blocks.js";
import { entryBlocks } from "./feedback/entries.js";
import { findingHeading, findingsOf, type Finding } from "./feedback/findings.js";
import { formatPoints, shownPoints } from "./feedback/points.js";
import { sectionsOf } from "./feedback/sections.js";
import {
  criterionLineOf,
  headlineOf,
  headlineText,
  latenessText,
  tallyOf,
  totalsOf,
} from "./feedback/summary.js";
import { whyFailed } from "./feedback/why-failed.js";
import { printableJson } from "./json.js";
import { plainText } from "./terminal/blocks.js";

interface Test {
  name: string;
  visibility: "visible" | "after_published";
  status?: "passed" | "failed";
  score?: number;
  max_score?: number;
  output?: string;
}

/** The criteria, cut down to what students may see at once: the pre-tests, or all of a check. */
function publicCriteria({
  mode,
  criteria,
}: StudentView): { whole: CriterionResult; shown: CriterionResult }[] {
  return criteria
    .filter((criterion) => mode === "check" || judgesBehaviour(criterion))
    .map((whole) => ({ whole, shown: { ...whole, items: whole.items.filter(({ hidden }) => !hidden) } }));
}

/** The pre-tests show no points, because a criterion's points also depend on its hidden tests. */
function publicTests(view: StudentView): Test[] {
  // In a grade, a finding's cost, places and example depend on hidden tests, so they wait for publishing.
  const findings = view.mode === "check" ? findingsOf(view) : [];
  return publicCriteria(view).flatMap(({ shown }) =>
    shown.items
      .filter(({ status }) => status !== "pending")
      .map((item) => ({
        name: terminalLine(titleWithBonus({ title: item.name, bonus: shown.bonus })),
        visibility: "visible",
        status: isFailure(item) ? "failed" : "passed",
        output: isFailure(item) ? plainText(whyFailed(item, shown, view, findings)) : undefined,
      })),
  );
}

function publicSubtotal(view: StudentView): string {
  const parts = publicCriteria(view).map(({ whole, shown }) => ({
    ...tallyOf(shown.items),
    each: whole.maxScore / (whole.items.length || 1),
    bonus: whole.bonus,
  }));
  const sum = (of: (part: (typeof parts)[number]) => number): number =>
    parts.reduce((total, part) => total + of(part), 0);
  const total = sum((part) => part.total);
  const later = "The score and all other results appear when grades are published.";
  if (total === 0) return later;
  const earned = sum((part) => part.passed * part.each);
  const most = sum((part) => (part.bonus ? 0 : part.total * part.each));
  const points = formatPoints(earned < most ? earned : roundPoints(earned), roundPoints(most));
  return `Pre-tests: ${sum((part) => part.passed)} of ${total} passed, a subtotal of ${points} points.\n${later}`;
}

function findingName(finding: Finding, index: number): string {
  return terminalLine(`${index + 1}. ${findingHeading(finding)}`);
}

/** It has no points, since the criteria have those. */
function findingTest(finding: Finding, index: number): Test {
  const { blocks, entries, more } = finding;
  const paragraphs = [blocks, ...[...entries, ...more].map(entryBlocks)].map(plainText);
  return {
    name: findingName(finding, index),
    visibility: "after_published",
    status: finding.cost ? "failed" : undefined,
    output: paragraphs.filter(Boolean).join("\n\n"),
  };
}

function criterionTest(criterion: CriterionResult, view: StudentView, findings: readonly Finding[]): Test {
  const { title, state, tone } = criterionLineOf(criterion, view);
  const { score, maxScore, items } = criterion;
  const reasons = textBlocks(
    ...findings.map((finding, index) =>
      finding.criteria.includes(criterion.id) ? `See ${findingName(finding, index)}` : undefined,
    ),
    ...items.filter(isFailure).map(({ name }) => `Not passed: ${name}`),
  );
  return {
    name: terminalLine(title),
    visibility: "after_published",
    ...(score !== null && {
      score: shownPoints(score, maxScore),
      // Gradescope adds these up, so a bonus has none.
      max_score: criterion.bonus ? 0 : maxScore,
      status: tone === "good" ? "passed" : "failed",
    }),
    output: plainText([...textBlocks(state), ...reasons]),
  };
}

/** The total and the findings, then the pre-tests, then the rest. All but the pre-tests wait for publishing. */
function scoredTests(view: StudentView): Test[] {
  const findings = findingsOf(view);
  const totals = totalsOf(view).map(({ label, points }) => (points ? `${label}: ${points}` : label));
  const sections = sectionsOf({ ...view, notes: [] }).map(({ title, lead, entries, lines }) => {
    const setAside = entries.flatMap(entryBlocks);
    return { name: title, output: plainText([...textBlocks(lead), ...setAside, ...textBlocks(...lines)]) };
  });
  return [
    // Gradescope may keep its own total back. This one has no points, which would count twice.
    {
      name: "Total",
      visibility: "after_published",
      output: terminalText(`${headlineText(headlineOf(view))}.`),
    },
    ...findings.map(findingTest),
    ...publicTests(view),
    ...view.criteria.map((criterion) => criterionTest(criterion, view, findings)),
    ...[{ name: "Penalties and adjustments", output: terminalText(totals.join("\n")) }, ...sections]
      .filter(({ output }) => output)
      .map((test): Test => ({ ...test, visibility: "after_published" })),
  ];
}

/**
 * Gradescope's `results.json`. It holds only the student view, even if the staff view is passed in,
 * since an entry that is hidden for good may keep the total from students.
 */
export function gradescopeReport(given: View): string {
  const view = given.view === "staff" ? studentView(given) : given;
  const score = view.mode === "grade" ? view.score : null;
  const headline = headlineText(headlineOf(view));
  const isUngraded = view.mode === "grade" ? score === null : view.status !== "graded";
  const output = terminalText(
    [
      score === null ? `${headline}.` : publicSubtotal(view),
      score === null && "Any number that Gradescope shows for this attempt is not your grade.",
      ...view.review,
      view.lateness?.status === "late" && `${latenessText(view.lateness)}.`,
      ...view.notes,
    ]
      .filter(Boolean)
      .join("\n"),
  );
  const tests = score === null ? publicTests(view) : scoredTests(view);
  if (isUngraded) tests.unshift({ name: "Not graded yet", visibility: "visible", status: "failed", output });
  return printableJson({
    // The format requires a score, and a file that breaks it shows as a failed autograder, with no reason.
    score: score === null ? 0 : shownPoints(score, view.maxScore),
    output,
    output_format: "text",
    test_output_format: "text",
    test_name_format: "text",
    stdout_visibility: "hidden",
    tests,
  });
}
