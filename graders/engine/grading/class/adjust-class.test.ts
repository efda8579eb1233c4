import { describe, expect, it } from "vitest";
import { keepingEarlier } from "../../gradebook/class-record.js";
import { assignment, entry, record, work } from "../../gradebook/class.fixture.js";
import { withReviewReasons } from "../../model/review.js";
import { failedResult, heldResult } from "../../model/scoring.js";
import { TestClass } from "./class.fixture.js";

function flagged(ids: string[], submission = "first") {
  const stored = work(4, submission);
  const reasons = ids.map((id) => ({ id, text: `Look at ${id}.` }));
  return { ...stored, result: withReviewReasons(stored.result, reasons) };
}

async function markedClass(stored, classRecord = record()) {
  const graded = new TestClass();
  await graded.batch(classRecord, { student01: stored });
  await graded.mark("student01", 2);
  return graded;
}

describe("adjust --dismiss", () => {
  it("clears the reasons of grading and of the roster, so that the score is exported", async () => {
    const entries = [entry("student01", { review: ["Not on the roster."] })];
    const graded = await markedClass(flagged(["cut-short"]), record({ entries }));
    expect(graded.result("student01").status).toBe("needs-review");
    expect((await graded.exported()).student01.withheld).toMatch(/Not on the roster. Look at cut-short/);

    expect((await graded.dismiss("student01")).remarks).toHaveLength(2);
    expect(graded.result("student01")).toMatchObject({
      status: "graded",
      review: [],
      notes: ["Reviewed by staff: Looked"],
      dismissed: [{ text: "Not on the roster." }, { id: "cut-short", reason: "Looked" }],
    });
    expect((await graded.exported()).student01).toMatchObject({ score: 10, withheld: undefined });
  });

  it.each([
    ["the same reason and files", flagged(["a"]), []],
    ["a new reason", flagged(["a", "b"]), ["Look at b."]],
    ["other files", flagged(["a"], "second"), ["Look at a."]],
  ])("is followed by a regrade with %s", async (_, regraded, review) => {
    const graded = await markedClass(flagged(["a"]));
    await graded.dismiss("student01");
    await graded.batch(record(), { student01: regraded });
    const status = review.length > 0 ? "needs-review" : "graded";
    expect(graded.result("student01")).toMatchObject({ status, review });
  });

  it("gives no mark, and --include-pending names a reason that stands behind a pending mark", async () => {
    const graded = new TestClass();
    await graded.batch(record(), { student01: flagged(["a"]) });
    expect((await graded.exported(true)).student01.cautions).toEqual([expect.stringContaining("Look at a")]);
    await graded.dismiss("student01");
    expect((await graded.exported()).student01.withheld).toMatch(/^A mark is pending for style \(/);
  });

  it("leaves held work held", async () => {
    const result = heldResult(assignment, "x", { kind: "held", reason: "Two src folders.", notes: [] });
    const graded = await markedClass({ ...work(0), result });
    await graded.dismiss("student01");
    expect(graded.result("student01")).toMatchObject({ score: null, review: ["Two src folders."] });
  });

  it("releases an earlier result that was kept when the grader failed, until other files fail", async () => {
    const failing = (submission) =>
      keepingEarlier(
        { ...work(0, submission), result: failedResult(assignment, "x", "No memory"), failure: "No memory" },
        work(4),
      );
    const graded = await markedClass(failing("first"));
    expect((await graded.exported()).student01.withheld).toMatch(/earlier run/);
    await graded.dismiss("student01");
    expect((await graded.exported()).student01.withheld).toBeUndefined();
    await graded.batch(record(), { student01: failing("second") });
    expect((await graded.exported()).student01.withheld).toMatch(/on other files/);
  });
});
