import { expect, it } from "vitest";
import { studentView, type View } from "../model/student-view.js";
import { gradescopeReport } from "./gradescope.js";
import { checked, criterion, failed, graded, MIXED, passed, SECRET, UNSCORED } from "./results.fixture.js";

interface Test {
  name: string;
  visibility: string;
  score?: number;
  status?: string;
}

function read(view: View) {
  const { tests, score, ...rest } = JSON.parse(gradescopeReport(view));
  const shownWhen = (visibility: string): Test[] =>
    tests.filter((test: Test) => test.visibility === visibility);
  return {
    score,
    top: rest,
    now: shownWhen("visible"),
    later: shownWhen("after_published"),
    staff: shownWhen("hidden"),
  };
}

it("shows pre-tests and their subtotal at once, and every criterion's points after publishing", () => {
  const { score, top, now, later, staff } = read(studentView(MIXED));
  expect(top).toMatchObject({ output_format: "text", stdout_visibility: "hidden" });
  expect(top.output).toContain("Pre-tests: 9 of 12 passed, a subtotal of 18 / 29 points.");
  expect(now).toHaveLength(12);
  expect(later.flatMap((test) => test.score ?? [])).toEqual([10, 4, 0, 4, 2]);
  expect(score).toBe(17);
  expect(staff).toEqual([]);
});

it("shows nothing at once that depends on a hidden test, the size of a penalty included", () => {
  const [one, other] = [passed(1)[0], failed("works 1")].map((hidden, index) => {
    const lateness = { status: "late" as const, days: 1, penalty: 2 - index };
    return read(
      graded([criterion("A", 10, [...passed(2, "pre"), { ...hidden, hidden: true }])], { lateness }),
    );
  });
  expect(one.score).not.toBe(other.score);
  expect([one.top, one.now]).toEqual([other.top, other.now]);
});

it("holds nothing of the staff view, and no entry that stays hidden", () => {
  for (const result of [MIXED, UNSCORED[2]]) {
    expect(read(result).staff).toEqual([]);
    expect(gradescopeReport(result)).not.toContain(SECRET);
  }
});

it("states the total after publishing, in an entry with no points", () => {
  expect(read(graded([criterion("A", 10, [...passed(1), failed("x")])])).later[0]).toEqual({
    name: "Total",
    visibility: "after_published",
    output: "Score: 5 / 10.",
  });
});

it.each(UNSCORED)("gives $status the 0 that the format needs, and says that it is not a grade", (result) => {
  const { score, top, now } = read(result);
  expect(score).toBe(0);
  expect(top.output).toMatch(/^No score.*is not your grade/s);
  expect(now).toEqual([
    { name: "Not graded yet", visibility: "visible", status: "failed", output: top.output },
  ]);
});

it("gives a check no points", () => {
  const { score, top, now, later } = read(
    checked([criterion("A", 5, [...passed(1), failed("x")], "structure")]),
  );
  expect([score, later, now.map(({ status, score }) => score ?? status)]).toEqual([
    0,
    [],
    ["passed", "failed"],
  ]);
  expect(top.output).toContain("is not your grade");
});
