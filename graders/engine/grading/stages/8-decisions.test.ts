import { describe, expect, it } from "vitest";
import { adjustmentKey, type Adjustment } from "../../gradebook/adjustment.js";
import { keepingEarlier } from "../../gradebook/class-record.js";
import { assignment, entry, record, work } from "../../gradebook/class.fixture.js";
import { gradesHeader, gradesRow } from "../../gradebook/grades-csv.js";
import { unscoredResult } from "../../model/scoring.js";
import { applyDecisions } from "./8-decisions.js";

const standingOf = (entry, work, adjustments, record) => applyDecisions({ entry, work, adjustments, record });
const student = entry("student01", { submitted: "2026-10-07T10:00:00Z" });
const late = record({
  policy: {
    schemaVersion: 1,
    deadline: "2026-10-05T12:00:00Z",
    graceMinutes: 0,
    penalty: { pointsPerDay: 1.5 },
    extensions: {},
  },
});
const mark = (value: number): Adjustment => ({
  student: "student01",
  kind: "mark",
  criterion: "style",
  value,
  reason: "Read",
});
const points = (value: number): Adjustment => ({
  student: "student01",
  kind: "points",
  value,
  reason: "Agreed",
});

describe("applyDecisions", () => {
  it("gives the subtotal so far until the manual criterion is marked, and 0 is a mark", () => {
    expect(standingOf(student, work(3), [], record()).result).toMatchObject({
      status: "needs-review",
      score: 6,
    });
    const { result } = standingOf(student, work(3), [mark(0)], record());
    expect(result).toMatchObject({ status: "graded", score: 6 });
    expect(result.criteria[1]).toMatchObject({ score: 0, items: [{ status: "failed", reason: "Read" }] });
  });

  it("keeps the penalty and the adjustments apart from the subtotal", () => {
    const { result } = standingOf(student, work(4), [mark(2), points(0.25)], late);
    expect(result).toMatchObject({ subtotal: 10, lateness: { days: 2, penalty: 3 }, score: 7.25 });
  });

  it("never goes below 0", () => {
    expect(standingOf(student, work(1), [], late).result).toMatchObject({
      score: 0,
      lateness: { penalty: 2 },
    });
    expect(standingOf(student, work(1), [points(-5)], record()).result.score).toBe(0);
  });

  it("prefers an adjusted deadline to an extension, and that to the policy's", () => {
    const extended = { ...student, extension: "2026-10-06T12:00:00Z" };
    const due: Adjustment = {
      student: "student01",
      kind: "due",
      value: "2026-10-08T12:00:00Z",
      reason: "Ill",
    };
    expect(standingOf(extended, work(4), [], late).result.lateness?.days).toBe(1);
    expect(standingOf(extended, work(4), [due], late).result.lateness?.status).toBe("on-time");
  });

  it("gives missing work no score, whatever is adjusted", () => {
    const { result } = standingOf(entry("student01", { work: undefined }), undefined, [points(2)], late);
    expect(result).toMatchObject({ status: "missing", score: null, lateness: undefined });
  });

  it("flags an adjustment that was made for other files, and still applies it", () => {
    const noted = record({ adjustedSubmissions: { [adjustmentKey(points(2))]: "first" } });
    expect(standingOf(student, work(1), [points(2)], noted).result.adjustments?.[0].stale).toBeUndefined();
    const { result } = standingOf(student, work(1, "second"), [points(2)], noted);
    expect(result).toMatchObject({ score: 4, adjustments: [{ stale: true }] });
  });

  it("keeps an earlier result when the grader fails, and says so to staff", () => {
    const failed = {
      ...work(0, "second"),
      result: unscoredResult(assignment, "x", "grader-error"),
      failure: "No memory",
    };
    const standing = standingOf(student, keepingEarlier(failed, work(3)), [], record());
    expect(standing.result).toEqual(standingOf(student, work(3), [], record()).result);
    expect(standing.concerns).toMatchObject([{ detail: "No memory" }]);
    expect(keepingEarlier(failed, undefined).result.score).toBeNull();
  });
});

describe("grades.csv", () => {
  it("guards formulas, keeps numbers, and leaves blank what is unknown", () => {
    const rowOf = (...args: Parameters<typeof standingOf>) =>
      gradesRow(standingOf(...args).result, [], assignment);
    expect(gradesHeader(assignment)).toBe(
      "student,name,status,score,max_score,lateness,days_late,late_penalty,adjustments,take,style,group,review\n",
    );
    expect(rowOf({ ...student, name: "=1+1, @x" }, work(4), [points(-2)], late)).toBe(
      `student01,"'=1+1, @x",needs-review,3,10,late,2,3,-2,8,,,\n`,
    );
    expect(rowOf(entry("007"), work(4), [mark(0)], late)).toBe("007,,graded,8,10,unknown,,,0,8,0,,\n");
    expect(rowOf(entry("008", { work: undefined }), undefined, [], late)).toBe("008,,missing,,10,,,,,,,,\n");
  });
});
