import XmlBuilder from "fast-xml-builder";
import { decidingCriteria, titleWithBonus } from "../model/bonus.js";
import type { Item } from "../model/item.js";
import type { CriterionResult } from "../model/result.js";
import { printableMarkup } from "../model/safe-text.js";
import { isFailure } from "../model/scoring.js";
import type { View } from "../model/student-view.js";
import { shorten } from "../model/wording.js";
import { locationIn } from "./feedback/blocks.js";
import { alertsOf } from "./feedback/feedback.js";
import { findingsOf, type Finding } from "./feedback/findings.js";
import { criterionLineOf, headlineOf, headlineText } from "./feedback/summary.js";
import { whyFailed } from "./feedback/why-failed.js";
import { plainText } from "./terminal/blocks.js";

const LONGEST_MESSAGE = 300;
const OUTCOMES = { failures: "failure", errors: "error", skipped: "skipped" } as const;

type Outcome = (typeof OUTCOMES)[keyof typeof OUTCOMES];
type TestCase = { $classname: string; $name: string; $file?: string } & Partial<Record<Outcome, object>>;

interface Suite {
  name: string;
  properties: Record<string, string | number | undefined>;
  cases: TestCase[];
}

/** Jenkins shows the attribute and GitLab the body, so the body repeats it. */
function outcome(message: string, detail: string = ""): object {
  return {
    $message: shorten(message.replace(/\s+/g, " "), LONGEST_MESSAGE),
    "#text": [message, detail].filter(Boolean).join("\n"),
  };
}

function outcomeOf(
  item: Item,
  criterion: CriterionResult,
  view: View,
  findings: readonly Finding[],
): Partial<TestCase> {
  if (item.status === "pending") return { skipped: outcome(item.reason ?? "Not marked yet") };
  if (!isFailure(item)) return {};
  const { title, points, state } = criterionLineOf(criterion, view);
  const blocks = whyFailed(item, criterion, view, findings);
  const message = `${title}: ${points ? `${points} points` : state}`;
  // A build must not fail for a bonus that was left undone.
  if (!decidingCriteria(view.criteria).includes(criterion))
    return { skipped: outcome(message, plainText(blocks)) };
  return { $file: locationIn(blocks)?.file, failure: outcome(message, plainText(blocks)) };
}

/** GitLab keeps only the first of two cases with one name. */
function uniqueName(name: string, uses: Map<string, number>): string {
  const line = name.replace(/\s+/g, " ").trim();
  const use = (uses.get(line) ?? 0) + 1;
  uses.set(line, use);
  return use === 1 ? line : uniqueName(`${line} (${use})`, uses);
}

function criterionSuite(criterion: CriterionResult, view: View, findings: readonly Finding[]): Suite {
  const uses = new Map<string, number>();
  return {
    name: titleWithBonus(criterion),
    properties: { points: criterionLineOf(criterion, view).points },
    cases: criterion.items.map((item) => ({
      $classname: `${view.assignment}.${criterion.id}`,
      $name: uniqueName(item.name, uses),
      ...outcomeOf(item, criterion, view, findings),
    })),
  };
}

/** Work that was not graded to the end must never look like a run in which nothing failed. */
function statusSuites(view: View): Suite[] {
  const alerts = alertsOf(view);
  if (view.status === "graded" || (view.criteria.length > 0 && alerts.length === 0)) return [];
  const error = outcome(headlineText(headlineOf(view)), alerts.join("\n"));
  const cases = [{ $classname: `${view.assignment}.submission`, $name: "can be graded as it is", error }];
  return [{ name: "Submission", properties: { status: view.status }, cases }];
}

function counts(cases: readonly TestCase[]): Record<string, number> {
  const byOutcome = Object.entries(OUTCOMES).map(([attribute, element]): [string, number] => [
    `$${attribute}`,
    cases.filter((each) => each[element]).length,
  ]);
  return { $tests: cases.length, ...Object.fromEntries(byOutcome) };
}

function suiteElement({ name, properties, cases }: Suite): object {
  const property = Object.entries(properties).flatMap(([$name, $value]) =>
    $value ? [{ $name, $value }] : [],
  );
  return {
    $name: name,
    ...counts(cases),
    ...(property.length > 0 && { properties: { property } }),
    testcase: cases,
  };
}

/** A suite for each criterion and a case for each item, as GitLab and Jenkins read them. */
export function junitReport(view: View): string {
  const findings = findingsOf(view);
  const suites = [
    ...statusSuites(view),
    ...view.criteria.map((criterion) => criterionSuite(criterion, view, findings)),
  ];
  const builder = new XmlBuilder({
    attributeNamePrefix: "$",
    ignoreAttributes: false,
    suppressBooleanAttributes: false,
    suppressEmptyNode: true,
    format: true,
  });
  const xml = builder.build({
    testsuites: {
      $name: `${view.title}. ${headlineText(headlineOf(view))}`,
      ...counts(suites.flatMap(({ cases }) => cases)),
      testsuite: suites.map(suiteElement),
    },
  });
  return `<?xml version="1.0" encoding="UTF-8"?>\n${printableMarkup(xml)}`;
}
