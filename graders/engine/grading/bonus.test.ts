import { describe, expect, it } from "vitest";
import { pointsProblem, rubricProblems } from "../course/rubric-checks.js";
import { withLateness } from "../gradebook/final-result.js";
import { gradesRow } from "../gradebook/grades-csv.js";
import { studentView } from "../model/student-view.js";
import { classroom50Report } from "../reports/classroom50.js";
import { feedbackOf } from "../reports/feedback/feedback.js";
import { headlineText } from "../reports/feedback/summary.js";
import { githubReport } from "../reports/github.js";
import { gradescopeReport } from "../reports/gradescope.js";
import { junitReport } from "../reports/junit.js";
import { courseOf, CRITERIA, graded } from "./pipeline.fixture.js";

const REQUIRED = { ...CRITERIA[0], points: 10 };
const BONUS = { ...CRITERIA[1], bonus: true };
const course = courseOf([REQUIRED, BONUS]);
course.material.assignment.criteria.reverse();
const resultOf = async (source: string, mode = "grade") => (await graded({ course, source, mode })).result;

describe("a bonus criterion", () => {
  it("is outside the assignment's points, and only a bonus can need it", () => {
    expect(pointsProblem(course.material.assignment)).toBeUndefined();
    expect(pointsProblem(courseOf([{ ...REQUIRED, points: 8 }, BONUS]).material.assignment)).toContain(
      "8 points without the bonus",
    );
    const problems = (needs) =>
      rubricProblems({ assignments: [courseOf([{ ...REQUIRED, needs }, BONUS]).material.assignment] });
    expect([...problems(["shape"]), ...problems(["structure"])]).toEqual([
      expect.stringContaining('"shape" is a bonus'),
      expect.stringContaining('"structure" is a bonus'),
    ]);
  });

  it("adds to the score and not to the maximum", async () => {
    const result = await resultOf("add take loop");
    expect(studentView(result)).toMatchObject({ score: 12, maxScore: 10, criteria: [{ bonus: true }, {}] });
    expect(headlineText(feedbackOf(result).headline)).toBe("Score: 12 / 10; 2 bonus points earned");
    expect(gradesRow(result, [], course.material.assignment)).toContain("graded,12,10,");
    const { score, tests } = JSON.parse(gradescopeReport(result));
    expect(score).toBe(12);
    expect(tests).toContainEqual(expect.objectContaining({ name: "Shape (bonus)", score: 2, max_score: 0 }));
  });

  it("costs nothing and comes last when it is left undone", async () => {
    const result = await resultOf("add");
    expect(result.findings.map(({ criteria, cost }) => [criteria, cost])).toEqual([
      [["behaviour"], 5],
      [["shape"], 0],
    ]);
    const { headline, firstStep } = feedbackOf(await resultOf("add take"));
    expect(headline).toMatchObject({ main: "Score: 10 / 10", tone: "good" });
    expect(firstStep).toMatch(/^For a bonus: /);
  });

  it("fails nothing in a check", async () => {
    const result = await resultOf("add take", "check");
    expect(headlineText(feedbackOf(result).headline)).toBe("The 1 check passed; 0 of 1 bonus check passed");
    expect(junitReport(result)).toContain('tests="2" failures="0" errors="0" skipped="1"');
    expect(githubReport(result)).not.toContain("::error");
    for (const each of [result, await resultOf("add take loop", "check")])
      expect(JSON.parse(classroom50Report(each, {}, new Date()))).toMatchObject({ score: 1, "max-score": 1 });
  });

  it.each([
    ["2026-01-02", 11],
    ["2026-02-01", 0],
  ])("does not raise a late penalty, nor outlast a whole one (%s)", async (day, score) => {
    const policy = { deadline: "2026-01-01T12:00:00Z", graceMinutes: 0, penalty: { percentPerDay: 10 } };
    const late = withLateness(await resultOf("add take loop"), policy, { submitted: `${day}T00:00:00Z` });
    expect(late.score).toBe(score);
  });
});
