import { stripVTControlCharacters } from "node:util";
import { describe, expect, it } from "vitest";
import { studentView } from "../../model/student-view.js";
import {
  at,
  checked,
  criterion,
  failed,
  graded,
  MIXED,
  passed,
  SECRET,
  stub,
  UNSCORED,
} from "../results.fixture.js";
import { terminalReport } from "./report.js";

const report = terminalReport(studentView(MIXED));
const unwrapped = (text: string) => text.replace(/\s+/g, " ");

describe("a grade", () => {
  it("leads with the score and the root cause", () => {
    expect(report.split("\n").slice(0, 3)).toEqual([
      "A queue · student01",
      "Score: 17 / 40; 20 before penalties and adjustments",
      "Fix first: Queue.peek is missing (src/Queue.ts:30)",
    ]);
  });

  it("folds failures under their cause, and accounts for every lost point", () => {
    expect(report.match(/^\d\. .*/gm)).toEqual([
      "1. Queue.peek is missing (costs 6 points)",
      "2. Not fully met: Taking (costs 8 points)",
      "3. Not fully met: Drawing (costs 4 points)",
      "4. Not fully met: Style (costs 2 points)",
    ]);
    expect(report).toContain('2 checks wait for this, in "Peeking".');
    expect(report).not.toContain("is not a function");
  });

  it("shows a failure's call, values, line, logs and hint", () => {
    expect(report).toContain(`
   × takes the oldest first
     The test:
       const queue = new Queue(1, 2);
       expect(queue.take()).toBe(1);
     Expected: 1
     Actual:   2
     Start at src/Queue.ts:12
       11 |   take(): number {
     > 12 |     return this.items.pop()!.value;
       13 |   }
     Logged:
       log   | taking from Set<Item>
       error | oops
       12,345 more characters were dropped.
     Hint: Which end does pop take from?
`);
  });

  it("shows both grids whole, with the first difference marked", () => {
    expect(report).toContain(`
          Expected         Actual
             v                v
       1  ab··          1  ab··
     > 2  ·cd·        > 2  ·cd↵
       3  ····          3  ····
     First difference at row 2, column 4: expected a space, but got the end of`);
  });

  it.each([
    ["expected 2 to be 1", undefined],
    ["expected [ 2 ] to deeply equal [ 1 ]", undefined],
    ["the size after one add: expected 2 to be 1", "the size after one add"],
    ["expected 2 to be less than 1", "expected 2 to be less than 1"],
  ])("keeps of the message %j only what the values do not say", (message, kept) => {
    const evidence = { message, expected: "1", actual: "2" };
    const text = terminalReport(graded([criterion("A", 1, [failed("adds", { evidence })])]));
    expect(text).toContain(["× adds", kept, "Expected: 1"].filter(Boolean).join("\n     "));
  });

  it("puts a failing pre-test before hidden tests, and gives a shared line and hint only once", () => {
    const hidden = ["one", "two"].map((name) =>
      failed(name, { hidden: true, location: at(12), hint: "Count." }),
    );
    hidden.push(failed("four", { hidden: true }));
    const text = terminalReport(graded([criterion("A", 1, hidden), criterion("B", 1, [failed("three")])]));
    expect(text).toContain("Fix first: three");
    expect(text).toContain("Hint: Count.\n\n   × two (hidden test)\n     Hint: As above.\n");
  });

  it("gives the place of each rule that one line breaks, and its code once", () => {
    const rules = ["any", "let"].map((name) =>
      failed(name, { reason: `This uses ${name}.`, location: at(12) }),
    );
    const text = terminalReport(graded([criterion("Style", 1, rules, "structure")]));
    expect(text).toContain("This uses let.\n     At src/Queue.ts:12\n");
    expect(text.match(/items\.pop/g)).toHaveLength(1);
  });

  it("stacks grids that do not fit side by side", () => {
    const evidence = { expected: `${"a".repeat(60)}\n`, actual: `${"b".repeat(60)}\n` };
    const text = terminalReport(graded([criterion("Wide", 1, [failed("draws", { evidence })])]));
    expect(text).toMatch(/Expected\n(.*\n){2} +Actual\n/);
  });

  it("shows students a hidden test's requirement and its criterion's hint, and staff its evidence too", () => {
    expect(report).toContain("× takes from an emptied queue (hidden test)\n     Hint: First in, first out.");
    expect(report).not.toContain(SECRET);
    expect(terminalReport(MIXED)).toContain(`queue.take("${SECRET}")`);
    expect(terminalReport(MIXED)).toContain("keep it from students");
  });

  it.each([
    "× takes the newest (fails on a correct solution)",
    "- refuses when full (tests/own/Queue.test.ts:20)",
    "- src/Queue.ts: lines 4, 7-9",
    "- src/queue.ts was read as src/Queue.ts",
    "✓ Adding   10 / 10\n",
    "-5  2 days late (due 2026-10-05 23:59 +02:00",
    "+2  Adjustment: The handout was unclear",
  ])("has the line %j", (line) => {
    expect(report).toContain(line);
  });

  it("says the same with colour, and fits 80 columns", () => {
    const coloured = terminalReport(studentView(MIXED), { colour: true, columns: 80 });
    expect(coloured).not.toBe(report);
    expect(stripVTControlCharacters(coloured)).toBe(report);
    expect(report.split("\n").filter((line) => line.length > 80)).toEqual([]);
  });

  it("stays short when 100 tests fail, and still shows one failure of each criterion in full", () => {
    const evidence = { call: "a();\nb();\nc();", expected: "1", actual: "2" };
    const criteria = ["A", "B", "C", "D", "E"].map((title) =>
      criterion(
        title,
        20,
        passed(20, title).map(({ name }) => failed(name, { evidence })),
      ),
    );
    const text = terminalReport(graded(criteria));
    expect(text.split("\n").length).toBeLessThan(220);
    for (const { title } of criteria) expect(text).toContain(`× ${title} 1\n     The test:`);
    expect(text).toContain("… and 12 more");
    expect(text).toContain("--format html");
  });

  it("tells a mark of 0 from a pending one, and gives a criterion worth 0 no cost", () => {
    const text = terminalReport(
      graded(
        [
          { ...criterion("Report", 5, [{ name: "Report", status: "pending" }], "manual"), score: null },
          criterion("Talk", 5, [failed("Talk", { reason: "Absent." })], "manual"),
          criterion("Extra", 0, [failed("sings")]),
        ],
        { status: "needs-review" },
      ),
    );
    expect(text).toContain("Score so far: 0 / 10; still to be marked: Report");
    expect(text).toMatch(/\? Report +not marked yet\n× Talk +0 \/ 5 +marked\n× Extra +0 \/ 0/);
    expect(text).toContain("1. Not fully met: Extra\n");
  });

  it.each(UNSCORED)("gives no number for $status", (result) => {
    const text = terminalReport(studentView(result));
    expect(text).toContain("No score; ");
    expect(text).not.toMatch(/\d \/ \d|null/);
    expect(text).not.toContain(SECRET);
    for (const reason of [...result.review, result.error ?? ""])
      expect(terminalReport(result)).toContain(reason);
  });
});

describe("a check", () => {
  it("never shows a score or a bare 100%", () => {
    const coverage = [{ file: "src/Queue.ts", lines: 9, uncoveredLines: [] }];
    const text = terminalReport(checked([criterion("Adding", 10, passed(31))], { coverage }));
    expect(text).toContain("All 31 checks passed; hidden tests and your tests' strength are graded later");
    expect(text).not.toMatch(/%|score|points|\d \/ \d/i);
  });

  it("says where to begin on a fresh template, with no stack traces", () => {
    const causes = Array.from({ length: 40 }, (_, index) => stub(`Queue.m${index}`, index + 2));
    const evidence = { message: "not implemented", thrownAt: at(99) };
    const items = [...causes, ...causes].map(({ id }) => failed(`uses ${id}`, { cause: id, evidence }));
    const text = terminalReport(checked([criterion("Adding", 10, items)], { causes }));
    expect(text).toContain("Begin here: Queue.m0 is not written yet (src/Queue.ts:2)");
    expect(text).toContain("× Adding  not started");
    expect(text).not.toMatch(/not implemented|Queue.ts:99/);
    expect(text.split("\n").length).toBeLessThan(30);
  });

  it("puts a fault in what is written before what is not started", () => {
    const items = [failed("takes", { cause: "Queue.take" }), failed("adds"), ...passed(1)];
    const text = terminalReport(
      checked([criterion("Queue", 10, items)], { causes: [stub("Queue.take", 5)] }),
    );
    expect(unwrapped(text)).toContain(
      "1 of 3 checks passed; hidden tests and your tests' strength are graded later Fix first: adds",
    );
    expect(text.match(/^\d\. .*/gm)).toEqual(["1. Not fully met: Queue", "2. Queue.take is not written yet"]);
  });

  it("tells of a failing own test once, and gives criteria that pass one line", () => {
    const criteria = passed(10).map(({ name }) => criterion(name, 1, passed(1)));
    const ownTests = [{ name: "my test", status: "failed" as const }];
    const own = criterion("Own tests", 1, [failed("my test")], "mutants");
    const text = terminalReport(checked([...criteria, own], { ownTests }));
    expect(text.match(/× my test/g)).toHaveLength(1);
    expect(text).toContain("✓ 10 criteria  all passed\n× Own tests    not passed");
  });

  it("does not call held work passed", () => {
    const text = terminalReport(checked([], { status: "needs-review", review: ["There is no src folder."] }));
    expect(text).toBe("A queue\nThis work could not be checked\n! There is no src folder.\n");
  });
});
