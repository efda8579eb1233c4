import { appendFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { assignment, entry, record, work } from "../../gradebook/class.fixture.js";
import { withReviewReasons } from "../../model/review.js";
import { heldResult } from "../../model/scoring.js";
import { studentView } from "../../model/student-view.js";
import { markdownReport } from "../../reports/markdown.js";
import { codedWork, ITEMS, marking, SOURCE } from "./marking.fixture.js";

const student = "student01";
const reason = "Agreed";
const mark = (value, who = student) =>
  ({ kind: "mark", student: who, criterion: "style", value, reason }) as const;
const define = (deduction, points, text = `Words of ${deduction}`) =>
  ({ kind: "define", deduction, points, text }) as const;
const deduct = (deduction, who = student) => ({ kind: "deduct", student: who, deduction }) as const;
const undo = ({ action }) => ({ kind: "undo", decision: action }) as const;
const comment = { kind: "comment", student, file: "Queue.ts", line: 3, text: "Why `42`?" } as const;
const both = record({ entries: [entry("student01"), entry("student02")] });

describe("a decision", () => {
  it.each([
    [mark(1), 7],
    [{ kind: "points", student, value: -1.5, reason }, 4.5],
    [{ kind: "score", student, value: 9, reason }, 9],
    [{ kind: "item", student, item: ITEMS[3], verdict: "pass", reason }, 8],
    [{ kind: "item", student, item: "test 1", verdict: "fail", reason }, 4],
    [{ kind: "no-deductions", student, criterion: "style" }, 8],
    [{ kind: "finding", finding: "criterion/take", verdict: "pass", reason }, 8],
    [comment, 6],
  ])("%j reaches the export from the log alone, and its undo leaves no trace", async (request, score) => {
    const { graded, session, resultOf } = await marking();
    const files = () =>
      ["grades.csv", "adjustments.csv", `results/${student}.json`].map((each) => graded.read(each));
    const before = files();
    const recorded = await session.record([request], "marker1");
    const seen = await resultOf();
    expect((await graded.exported(true))[student].score).toBe(score);
    expect(graded.result(student)).toEqual(JSON.parse(JSON.stringify(seen)));
    expect(files()).not.toEqual(before);

    const log = graded.read("decisions.jsonl");
    expect((await graded.decide(undo(recorded))).warnings).toEqual([]);
    expect(files()).toEqual(before);
    expect(graded.read("decisions.jsonl").startsWith(log)).toBe(true);
    expect((await session.student(student)).decisions).toMatchObject([
      { state: "undone", decision: { by: "marker1", at: expect.stringMatching(/^\d{4}-.*Z$/) } },
    ]);
  });

  it("is refused with the cause, and takes the rest of its call with it", async () => {
    const { session } = await marking();
    const refusals = [
      [{ kind: "score", student, value: 11, reason }, /from 0 to 10/],
      [{ kind: "score", student, value: 5, reason: " " }, /reason is blank/],
      [{ kind: "item", student, item: "take/0", verdict: "pass", reason }, /no item "take\/0".*--list/],
      [{ ...comment, line: 6 }, /has 5 lines/],
      [{ ...comment, file: "constructor" }, /no file "constructor".*src\/Queue.ts/],
      [{ ...comment, text: "x".repeat(20_001) }, /"text".*at most 20000/],
      [deduct("nmes"), /no shared deduction/],
      [define("big", 3), /worth 2/],
      [{ kind: "finding", finding: "other", verdict: "pass", reason }, /Nobody has the finding/],
      [{ kind: "undo", decision: "0" }, /no decision "0"/],
      [{ kind: "regrade" }, /"kind"/],
    ];
    for (const [request, why] of refusals)
      await expect(session.record([mark(1), request], "marker1")).rejects.toThrow(why);
    expect(await session.history()).toEqual([]);
  });

  it("keeps the machine's verdict beside it, and students see all but who decided", async () => {
    const { session, resultOf } = await marking();
    const overrule = {
      kind: "item",
      student,
      item: ITEMS[3],
      verdict: "pass",
      reason: "The test was wrong",
    } as const;
    await session.record([overrule, comment, define("names", 0.5), deduct("names")], "marker1");
    const result = await resultOf();
    expect(result).toMatchObject({ status: "graded", score: 9.5, findings: [{ cost: 0.5 }] });
    expect(result.criteria[0]).toMatchObject({ score: 8, machineScore: 6 });
    expect(result.criteria[0].items[3].overruled).toMatchObject({ was: "failed", by: "marker1" });
    expect(JSON.stringify(studentView(result))).not.toContain("marker1");
    expect(markdownReport(studentView(result))).toMatch(
      /0.5 points off: Words of names[^]*src\/Queue.ts:3[^]*Why .`42.`[^]*return 42[^]*the grader failed it: The test was wrong/,
    );
  });

  it("scores held and missing work outright, with no penalty", async () => {
    const held = heldResult(assignment, "x", { kind: "held", reason: "Two folders.", notes: [] });
    const entries = [entry(student), entry("student02", { work: undefined })];
    const { graded, session } = await marking({ student01: { ...work(0), result: held } }, entries);
    await session.record(
      entries.map(({ id }) => ({ kind: "score", student: id, value: 0, reason })),
      "marker1",
    );
    const exported = { score: 0, withheld: undefined };
    expect(await graded.exported()).toMatchObject({ student01: exported, student02: exported });
    expect(graded.result("student02")).toMatchObject({
      status: "graded",
      scoreOverride: { was: { status: "missing" } },
    });
    expect(markdownReport(studentView(graded.result(student)))).toMatch(/Score: 0 \/ 10; set by staff/);
  });

  it("dismisses one reason, and an undo brings it back", async () => {
    const stored = codedWork(4);
    const result = withReviewReasons(
      stored.result,
      ["a", "b"].map((id) => ({ id, text: id })),
    );
    const { session, resultOf } = await marking({ student01: { ...stored, result } });
    const recorded = await session.record([{ kind: "dismiss", student, reviews: ["a"], reason }], "marker1");
    await session.publish();
    expect((await resultOf()).review).toEqual(["b"]);
    await session.record([undo(recorded)], "marker1");
    expect((await resultOf()).review).toEqual(["a", "b"]);
  });

  it("reaches a whole group, and a comment can be edited and removed", async () => {
    const entries = ["student01", "student02"].map((id) => entry(id, { group: "Team A", work: "team" }));
    const { session, resultOf } = await marking({ team: codedWork(3) }, entries);
    const { action } = await session.record([{ ...comment, wholeGroup: true }], "marker1");
    await session.record([{ ...comment, wholeGroup: true, text: "Name it", edits: action }], "marker1");
    expect((await resultOf("student02")).comments).toMatchObject([{ id: action, text: "Name it" }]);
    expect(await session.earlierComments()).toEqual([{ text: "Name it", uses: 1 }]);
    await session.record([{ kind: "remove-comment", student, comment: action }], "marker1");
    expect((await resultOf("student02")).comments).toBeUndefined();
  });
});

it("an undo for one member of a group leaves the others as they are", async () => {
  const entries = ["student01", "student02"].map((id) => entry(id, { group: "Team A", work: "team" }));
  const { session } = await marking({ team: codedWork(3) }, entries);
  const scores = async () => (await session.list()).map(({ marks }) => marks[0].score);
  const forGroup = await session.record([mark(1, "Team A")], "marker1");
  await session.record([mark(2, "student02")], "marker1");
  await session.record([undo(await session.record([mark(0)], "marker1"))], "marker1");
  expect(await scores()).toEqual([1, 2]);
  await session.record([mark(1, "student02")], "marker1");
  await session.record([undo(forGroup)], "marker1");
  expect(await scores()).toEqual([null, 1]);
});

describe("a shared deduction", () => {
  it("changes for everyone who has it, and never takes a mark below 0", async () => {
    const { session } = await marking();
    const scores = async () => (await session.list()).map(({ marks }) => marks[0].score);
    await session.record(
      [define("names", 0.5), define("long", -1), deduct("names"), deduct("long")],
      "marker1",
    );
    await session.record([deduct("names", "student02")], "marker2");
    expect(await scores()).toEqual([0.5, 1.5]);
    expect(await session.markers()).toMatchObject([
      { meanPercent: 25 },
      { marker: "marker2", meanPercent: 75 },
    ]);
    await session.record([{ kind: "define", deduction: "names", points: 1.5 }], "marker1");
    expect(await scores()).toEqual([0, 0.5]);
    expect(await session.deductions()).toMatchObject([
      { id: "names", text: "Words of names", students: ["student01", "student02"] },
      { id: "long", students: ["student01"] },
    ]);
    await session.record([{ kind: "remove-deduction", deduction: "names" }], "marker1");
    expect(await scores()).toEqual([1, 2]);
    await session.record([{ kind: "undeduct", student, deduction: "long" }], "marker1");
    expect(await scores()).toEqual([null, 2]);
  });

  it("takes turns with a mark, also one that was typed", async () => {
    const { graded, session, resultOf } = await marking();
    const style = async () => [(await resultOf()).criteria[1].score, (await session.conflicts()).length];
    appendFileSync(graded.out.pathOf("adjustments.csv"), "student01,mark,style,2,Typed\n");
    const deducted = await session.record([define("names", 0.5), deduct("names")], "marker1");
    expect(await style()).toEqual([1.5, 0]);
    const marked = await session.record([mark(1)], "marker1");
    expect(await style()).toEqual([1, 0]);
    await session.record([undo(marked)], "marker1");
    expect(await style()).toEqual([1.5, 0]);
    await session.record([undo(deducted)], "marker1");
    expect(await style()).toEqual([2, 0]);
  });
});

describe("adjustments.csv", () => {
  it("has the last word on a logged mark, and an undo takes out only its own row", async () => {
    const { graded, session, resultOf } = await marking();
    const typed = 'Note;student;kind;criterion;value;reason\r\nkeep;student02;points;;1,5;"Two\r\nlines"\r\n';
    graded.write("adjustments.csv", typed);
    await session.record([mark(0)], "marker1");
    const second = await session.record([mark(1)], "marker1");
    await session.publish();
    await graded.decide(undo(second));
    expect(graded.read("adjustments.csv")).toBe(
      `\ufeff${typed.replaceAll("\r", "")};student01;mark;style;0;Agreed\n`,
    );

    graded.write("adjustments.csv", graded.read("adjustments.csv").replace("style;0", "style;2"));
    expect(await resultOf()).toMatchObject({ status: "graded", score: 8 });
    const [row] = (await session.student("student02")).decisions;
    expect((await graded.decide(undo(row.decision))).warnings).toEqual([expect.stringContaining("is now 2")]);
    expect((await graded.exported(true)).student02).toMatchObject({ score: 6 });
    expect(graded.read("adjustments.csv")).not.toContain("lines");
  });
});

describe("two markers on one folder", () => {
  it("lose nothing when they save at once", async () => {
    const { graded, session, resultOf } = await marking();
    const other = await graded.session();
    const version = await session.version();
    const saving = [session, other].flatMap((each, marker) =>
      [1, 2, 3, 4, 5].map((line) => each.record([{ ...comment, line }], `marker${marker}`)),
    );
    await Promise.all([...saving, graded.mark(student, 2)]);
    expect(await session.version()).not.toBe(version);
    expect(await resultOf()).toMatchObject({ score: 8, comments: { length: 10 } });
  });

  it.each([
    [mark(2), mark(1)],
    [mark(2), deduct("names")],
    [deduct("long"), deduct("names")],
  ])("are in conflict over %j and %j until one decides again", async (first, second) => {
    const { graded, session } = await marking();
    await session.record([define("names", 1), define("long", 0.5)], "marker1");
    const { revision: seen } = await session.student(student);
    await session.record([first], "marker1", { seen });
    await session.record([second], "marker2", { seen });
    expect(await session.conflicts()).toMatchObject([
      { student, text: expect.stringMatching(/marker1.*marker2|marker2.*marker1/) },
    ]);
    await graded.dismiss(student);
    expect((await graded.exported())[student].withheld).toMatch(/Markers decided differently on "Style"/);
    await session.record([mark(0.5)], "marker2");
    expect((await graded.exported())[student]).toMatchObject({ score: 6.5, withheld: undefined });
  });
});

describe("a regrade", () => {
  it("keeps decisions, and flags those whose code has changed until they are confirmed", async () => {
    const { graded, session, resultOf } = await marking();
    const onTests = { ...comment, file: "tests/own/Queue.test.ts", line: 1 };
    await session.record(
      [{ kind: "item", student, item: ITEMS[3], verdict: "pass", reason }, mark(2), comment, onTests],
      "marker1",
    );
    await graded.batch(both, { student01: codedWork(2) });
    expect(await resultOf()).toMatchObject({ status: "graded", score: 8 });

    await graded.batch(both, { student01: codedWork(3, "second", `// New.\n${SOURCE}`) });
    expect(await resultOf()).toMatchObject({
      status: "needs-review",
      score: 10,
      comments: [{ location: { line: 4 }, stale: true }, { stale: undefined }],
    });
    expect((await session.student(student)).decisions.map(({ stale }) => stale)).toEqual([
      true,
      true,
      true,
      undefined,
    ]);
    await graded.dismiss(student);
    expect((await session.list())[0]).toMatchObject({ status: "graded", isStale: false });
  });

  it("asks for a look when an overruled item is gone", async () => {
    const { graded, session, resultOf } = await marking();
    await session.record([{ kind: "item", student, item: ITEMS[3], verdict: "pass", reason }], "marker1");
    const renamed = JSON.parse(JSON.stringify(codedWork(3)).replace("test 4", "test four"));
    await graded.batch(both, { student01: renamed });
    expect(await resultOf()).toMatchObject({
      score: 6,
      review: [expect.stringContaining('overruled "test 4"')],
    });
  });
});
