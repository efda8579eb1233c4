import { judgesBehaviour } from "../criteria/kinds.js";
import { titleWithBonus } from "../model/bonus.js";
import type { CriterionResult } from "../model/result.js";
import { terminalLine, terminalText } from "../model/safe-text.js";
import { isFailure, roundPoints } from "../model/scoring.js";
import { studentView, type StudentView, type View } from "../model/student-view.js";
import { textBlocks } from "./feedback/blocks.js";
import { entryTitle, whyFailed } from "./feedback/entries.js";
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
  return publicCriteria(view).flatMap(({ shown }) =>
    shown.items
      .filter(({ status }) => status !== "pending")
      .map((item) => ({
        name: terminalLine(titleWithBonus({ title: item.name, bonus: shown.bonus })),
        visibility: "visible",
        status: isFailure(item) ? "failed" : "passed",
        output: isFailure(item) ? plainText(whyFailed(item, shown, view)) : undefined,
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

function criterionTest(criterion: CriterionResult, view: StudentView): Test {
  const { title, state, tone } = criterionLineOf(criterion, view);
  const { score, maxScore, items } = criterion;
  const reasons = items
    .filter(isFailure)
    .map((item) =>
      plainText([...textBlocks(`Not passed: ${item.name}`), ...whyFailed(item, criterion, view)]),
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
    output: [state, ...reasons].join("\n\n"),
  };
}

function laterTests(view: StudentView): Test[] {
  const totals = totalsOf(view).map(({ label, points }) => (points ? `${label}: ${points}` : label));
  const sections = sectionsOf({ ...view, notes: [] }).map(({ title, lead, entries, lines }) => {
    const setAside = entries.flatMap((entry) => [...textBlocks(entryTitle(entry)), ...entry.blocks]);
    return { name: title, output: plainText([...textBlocks(lead), ...setAside, ...textBlocks(...lines)]) };
  });
  return [
    // Gradescope may keep its own total back. This one has no points, which would count twice.
    {
      name: "Total",
      visibility: "after_published",
      output: terminalText(`${headlineText(headlineOf(view))}.`),
    },
    ...view.criteria.map((criterion) => criterionTest(criterion, view)),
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
  const tests: Test[] = [...publicTests(view), ...(score === null ? [] : laterTests(view))];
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
