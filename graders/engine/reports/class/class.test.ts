import { describe, expect, it } from "vitest";
import { ClassTally } from "../../model/overview.js";
import { UNTOUCHED_NOTE, type Result } from "../../model/result.js";
import { criterion, failed, graded, passed, UNSCORED } from "../results.fixture.js";
import { classTable } from "../terminal/class-table.js";
import { classFigures, histogram } from "./figures.js";
import { suspectCauseLines } from "./suspect-causes.js";
import { concernGroups, failureGroups, hardItems } from "./groups.js";

function tallyOf(results: Result[]) {
  const tally = new ClassTally();
  results.forEach((result, index) => tally.add({ ...result, student: `s${index}` }));
  return tally;
}

const scoring = (...scores: number[]) =>
  tallyOf(scores.map((score) => graded([], { score, subtotal: score, maxScore: 100 }))).students;

function failing(names: string, more: Partial<Result> = {}) {
  const items = [..."abc"].map((name) =>
    names.includes(name) ? failed(name) : { name, status: "passed" as const },
  );
  const mutant = names.includes("m") ? [failed("m")] : passed(1);
  return graded([criterion("Queue", 9, items), criterion("Faults", 1, mutant, "mutants")], more);
}

describe("the class's figures", () => {
  it("leave out those with no score, rather than count them as 0", () => {
    const { students } = tallyOf([failing(""), failing("a"), ...UNSCORED]);
    expect(classFigures(students).averages).toEqual({ median: 8.5, mean: 8.5 });
    expect(histogram(students, 10).map((bin) => bin.students)).toEqual([0, 0, 0, 0, 0, 0, 0, 1, 0, 1]);
    expect(classFigures(tallyOf(UNSCORED).students).averages).toBeUndefined();
  });

  it("put edge scores, extra credit and a score below 0 in a bin", () => {
    const bins = histogram(scoring(-1, 0, 9.99, 10, 100, 102), 100);
    expect(bins.map((bin) => bin.students)).toEqual([3, 1, 0, 0, 0, 0, 0, 0, 0, 2]);
  });

  it.each([0, 1, 7.5, 12, 30, 45, 1000])("have bins that end at a maximum of %d", (maximum) => {
    const bins = histogram(scoring(maximum), maximum);
    expect(bins.length).toBeLessThanOrEqual(12);
    expect(bins.at(-1)).toMatchObject({ to: maximum, students: 1 });
  });
});

it("lists who needs a look, the most urgent first", () => {
  const stale = { kind: "points", value: 1, reason: "Appeal", stale: true } as const;
  const { students } = tallyOf([failing("a"), failing("", { adjustments: [stale] }), ...UNSCORED]);
  expect(
    concernGroups(students).map(({ heading, members }) => [heading, members.map((m) => m.student.student)]),
  ).toEqual([
    ["The grader failed, so there is no score", ["s4"]],
    ["Held for review, with no score", ["s2"]],
    ["The submission has changed since it was adjusted", ["s1"]],
    ["Nothing was handed in", ["s3"]],
  ]);
});

it("lists work that lost over a third of the points to one error, and not work that lost a little to it", () => {
  const causes = [{ id: "slip", kind: "syntax-error", title: "A brace is missing", advice: "" }];
  const blocked = (lost) =>
    graded(
      [criterion("Queue", lost, [failed("a", { cause: "slip" })]), criterion("Rest", 10 - lost, passed(1))],
      { causes },
    );
  expect(tallyOf([blocked(4), blocked(3)]).students.map(({ concerns }) => concerns)).toEqual([
    [{ heading: "Lost many points to one error", detail: "A brace is missing" }],
    [],
  ]);
});

it("flags what nearly everyone fails, but not in a class too small to tell", () => {
  const results = [failing("ab"), failing("a"), failing("a"), failing("ab"), failing("")];
  expect(
    hardItems(tallyOf([...results, ...UNSCORED])).map(({ item }) => [item.name, item.passed, item.checked]),
  ).toEqual([["a", 1, 5]]);
  expect(hardItems(tallyOf(results.slice(0, 2)))).toEqual([]);
});

it("groups by the same failures, whatever the own tests miss, and not the members of one group", () => {
  const team = failing("c", { group: "Team A" });
  const groups = failureGroups(
    tallyOf([failing("ab"), failing("a"), failing("abm"), failing(""), failing("m"), team, team]),
  );
  expect(groups.map(({ failures, students }) => [failures, students.map(({ student }) => student)])).toEqual([
    [
      ["a", "b"],
      ["s0", "s2"],
    ],
  ]);
});

describe("losses that may be the grader's", () => {
  const cause = (title: string, kind = "refused") => ({ causes: [{ id: "c", kind, title, advice: "" }] });

  it("are told for each student who lost everything, and for a cause that several share", () => {
    const { students } = tallyOf([
      failing("abc", { ...cause("Refused: fetch"), review: ["Look."], reviewIds: ["wholly-blocked"] }),
      failing("a", cause("Refused: process")),
      failing("b", cause("Refused: process")),
    ]);
    expect(suspectCauseLines(students)).toEqual([
      expect.stringMatching(/^1 student \(s0\) .* refused or did not load/),
      expect.stringMatching(/^2 students \(s1 and s2\) .* Refused: process$/),
    ]);
  });

  it("are not a syntax error that several share, or one refusal in a group's work", () => {
    const team = failing("a", { ...cause("Refused: process"), group: "Team A" });
    const slip = failing("abc", cause("src/a.ts has a syntax error", "syntax-error"));
    expect(suspectCauseLines(tallyOf([team, team, slip, slip]).students)).toEqual([]);
  });
});

it("calls only the untouched template not started", () => {
  const causes = [{ id: "todo", kind: "not-started", title: "take is not written yet", advice: "" }];
  const zero = (item, notes = []) =>
    graded([criterion("Queue", 9, [{ ...failed("a"), evidence: {}, ...item }])], {
      subtotal: 0,
      causes,
      notes,
    });
  const { students } = tallyOf([
    zero({ cause: "todo" }, [UNTOUCHED_NOTE]),
    zero({ cause: "todo" }),
    zero({}),
  ]);
  expect(students.map(({ concerns }) => concerns[0].detail)).toEqual([
    "The work is not started: it is the untouched template.",
    "take is not written yet",
    "An attempt was made, but it earns nothing in the tests.",
  ]);
});

describe("the class table", () => {
  it("lines up wide names, and shows no 0 for those with no score", () => {
    const { students } = tallyOf([failing("a", { name: "名前" }), ...UNSCORED.slice(0, 2)]);
    expect(classTable(students).split("\n")).toEqual([
      "Student  Name   Score  Status",
      "s0       名前  7 / 10  graded",
      "s1                  -  needs review  There are two src folders.",
      "s2                  -  missing       Nothing was handed in",
      "",
      "3 students: 1 graded, 1 needs review, 1 missing. Median 7, mean 7.",
      "",
    ]);
  });

  it("lists only those who need a look in a large class", () => {
    const table = classTable(tallyOf([...Array(300).fill(failing("a")), ...UNSCORED]).students);
    expect(table.match(/^s\d+/gm)).toEqual(["s300", "s301", "s302"]);
    expect(table).toContain("and 300 more");
  });
});
