import { decidingCriteria, titleWithBonus } from "../model/bonus.js";
import { terminalLine } from "../model/safe-text.js";
import { isFailure } from "../model/scoring.js";
import type { View } from "../model/student-view.js";
import { alertsOf } from "./feedback/feedback.js";
import { findingsOf } from "./feedback/findings.js";
import { headlineOf } from "./feedback/summary.js";
import { whyFailed } from "./feedback/why-failed.js";
import { printableJson } from "./json.js";
import { plainText } from "./terminal/blocks.js";

type Environment = Readonly<Record<string, string | undefined>>;

interface Test {
  "test-name": string;
  passed: boolean;
  score: number;
  "max-score": number;
  output?: string;
}

/** GitHub refuses a release whose text passes 125,000 characters, and Classroom 50 adds lines of its own. */
export const RELEASE_BODY_BYTES: number = 100_000;

const REQUIRED_VARIABLES = ["CLASSROOM", "ASSIGNMENT", "SUBMISSION_TAG", "COMMIT_URL"];
const ASSIGNMENT_TYPES = ["individual", "group", "team"];
const UNKNOWN = "unknown";

/** Outside Classroom 50 these are not set, and the result is only a preview. */
export function missingVariables(environment: Environment): string[] {
  return REQUIRED_VARIABLES.filter((name) => !environment[name]);
}

/** The format takes only whole numbers, and a check has no points, so each check counts 1. */
function test(name: string, passed: boolean, output?: string): Test {
  return { "test-name": terminalLine(name), passed, score: passed ? 1 : 0, "max-score": 1, output };
}

/** Classroom 50's `result.json`, for a check. */
export function classroom50Report(view: View, environment: Environment, now: Date): string {
  const deciding = decidingCriteria(view.criteria);
  const findings = findingsOf(view);
  const tests = view.criteria.flatMap((criterion) =>
    criterion.items
      // The format allows no score above the maximum, so a bonus is listed once it passes, and counts nothing.
      .filter(({ status }) => (deciding.includes(criterion) ? status !== "pending" : status === "passed"))
      .map((item) => {
        const output = isFailure(item) ? plainText(whyFailed(item, criterion, view, findings)) : undefined;
        const listed = test(`${titleWithBonus(criterion)}: ${item.name}`, !isFailure(item), output);
        return deciding.includes(criterion) ? listed : { ...listed, score: 0, "max-score": 0 };
      }),
  );
  if (view.status !== "graded") {
    tests.unshift(
      test("The work can be checked", false, [headlineOf(view).main, ...alertsOf(view)].join("\n")),
    );
  }
  const commit = environment.COMMIT_URL || UNKNOWN;
  return printableJson({
    schema: "classroom50/result/v1",
    classroom: environment.CLASSROOM || UNKNOWN,
    assignment: environment.ASSIGNMENT || view.assignment,
    assignment_type: ASSIGNMENT_TYPES.find((type) => type === environment.ASSIGNMENT_TYPE) ?? "individual",
    owner: environment.OWNER || environment.USERNAME || view.student,
    submission: environment.SUBMISSION_TAG || `submit/${UNKNOWN}`,
    commit,
    release: environment.RELEASE_URL || commit,
    review: environment.REVIEW_URL || commit,
    datetime: now.toISOString().replace(/\.\d+Z$/, "Z"),
    score: tests.reduce((sum, { score }) => sum + score, 0),
    "max-score": tests.reduce((sum, each) => sum + each["max-score"], 0),
    tests,
  });
}
