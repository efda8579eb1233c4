import type { StudentView } from "../../model/student-view.js";
import { count, shorten } from "../../model/wording.js";
import { withPlace, type Block } from "./blocks.js";
import { feedbackOf } from "./feedback.js";
import type { Finding } from "./findings.js";
import { headlineText } from "./summary.js";

const LONGEST_LINE = 300;
const MOST_CRITERIA = 12;
const MOST_FINDINGS = 8;
const MOST_ENTRIES = 3;

function wordsOf(blocks: readonly Block[]): string[] {
  return blocks.flatMap((block) => {
    if (block.kind === "text") return block.text;
    if (block.kind === "hint") return `Hint: ${block.text}`;
    if (block.kind === "call") return block.code;
    if (block.kind === "source") return withPlace(block.label, block.location);
    return block.kind === "values" ? block.values.map(({ label, text }) => `${label}: ${text}`) : [];
  });
}

function firstOf(groups: readonly string[][], most: number, what: string): string[] {
  const more = groups.length - most;
  return [...groups.slice(0, most).flat(), ...(more > 0 ? [`And ${count(more, `more ${what}`)}.`] : [])];
}

function findingLines({ title, cost, blocks, entries }: Finding, index: number): string[] {
  const explained = entries.map((entry) => [`- ${entry.name}`, ...wordsOf(entry.blocks)]);
  return [
    `${index + 1}. ${title}${cost ? ` (${cost})` : ""}`,
    ...wordsOf(blocks),
    ...firstOf(explained, MOST_ENTRIES, "check"),
  ];
}

/**
 * A result in a few lines of plain text that name nobody, for a comment in an LMS.
 * Where the student gets no page beside it, it also explains the findings and has staff's comments.
 */
export function shortSummary(view: StudentView, hasPage: boolean): string[] {
  const { headline, totals, criteria, firstStep, findings } = feedbackOf(view);
  const lost = criteria.filter(({ tone, points }) => tone !== "good" && points !== undefined);
  const remarks = [
    ...view.criteria.flatMap(({ deductions = [] }) => deductions),
    ...(view.comments ?? []),
  ].map(({ text, location }) => withPlace(text, location));
  const explanation = hasPage
    ? (firstStep ?? [])
    : firstOf(findings.map(findingLines), MOST_FINDINGS, "problem");
  const lines = [
    view.status === "graded" ? headline.main : headlineText(headline),
    firstOf(
      lost.map(({ title, points }) => [`${title}: ${points}`]),
      MOST_CRITERIA,
      "part",
    ),
    // The headline has the score already.
    totals
      .filter(({ label }) => label !== "Score")
      .map(({ label, points }) => (points ? `${label}: ${points}` : label)),
    explanation,
  ];
  return [...lines.flat().map((line) => shorten(line, LONGEST_LINE)), ...(hasPage ? [] : remarks)];
}
