import { describe, expect, it } from "vitest";
import { studentView, type View } from "../../model/student-view.js";
import { classroom50Report } from "../classroom50.js";
import { githubReport } from "../github.js";
import { gradescopeReport } from "../gradescope.js";
import { resultPage } from "../html/result-page.js";
import { junitReport } from "../junit.js";
import { markdownReport } from "../markdown.js";
import { readCommands } from "../readers.fixture.js";
import { EXAMPLE, MIXED, SECRET, withOneBug } from "../results.fixture.js";
import { terminalReport } from "../terminal/report.js";

const FORMATS: Record<string, (view: View) => string> = {
  terminal: terminalReport,
  html: resultPage,
  markdown: markdownReport,
  junit: junitReport,
  github: (view) => JSON.stringify(readCommands(githubReport(view))),
  gradescope: gradescopeReport,
  classroom50: (view) => classroom50Report(view, {}, new Date(0)),
};
const view = studentView(withOneBug());

describe.each(Object.entries(FORMATS))("the %s report", (_name, report) => {
  it("gives a bug's title, cost, likely places and example before any of its tests", () => {
    const text = report(view).replace(/\\n|\s+/g, " ");
    expect(text).toMatch(
      /gives the newest item.{1,40}costs 10 points.*?Likely in Queue.take, at.*?Or possibly in Queue.add.*?paste into a test.*?new Queue\(1, 2\);.*?Expected.*?1.*?Actual.*?2.*?The test/,
    );
    expect(text).not.toContain("Queue.ts:40");
    expect(text).toContain("A faulty version is a correct solution with one small mistake");
  });

  it("keeps an example from a hidden test from students", () => {
    const result = withOneBug({ ...EXAMPLE, calls: [SECRET], hidden: true });
    expect(report(studentView(result))).not.toContain(SECRET);
  });
});

it("keeps a bug short in the terminal", () => {
  expect(terminalReport(view))
    .toContain(`Fix first: Queue.take gives the newest item (likely at src/Queue.ts:12)

What to fix
-----------
1. Queue.take gives the newest item (costs 10 points)
   Likely in Queue.take, at src/Queue.ts:12
     11 |   take(): number {
   > 12 |     return this.items.pop()!.value;
     13 |   }
   Or possibly in Queue.add, at src/Queue.ts:20
   An example to paste into a test:
     const queue = new Queue(1, 2);
     queue.take();
   Expected: 1
   Actual:   2

   × takes one
     The test:
       take()
   5 more tests fail, likely for the same reason:
   × takes two (hidden test)
     Hint: Oldest first.
   × drains 1 (hidden test)
   × drains 2 (hidden test)
   … and 2 more
`);
});

it("makes one finding of the faulty versions that were missed, by member", () => {
  expect(view.findings.map(({ cost }) => cost)).toEqual([10, 3]);
  expect(terminalReport(view).replace(/\s+/g, " ")).toContain(
    "They miss 3 of 4. Add tests for these: × Queue.add: 2 faulty versions Hint: Add two. Hint: Add none. × Other code: 1 faulty version Hint: Fill it.",
  );
});

it("shows staff a hidden example, and warns them", () => {
  const text = terminalReport(withOneBug({ ...EXAMPLE, calls: [SECRET], hidden: true }));
  expect(text).toMatch(new RegExp(`keep it from students.*hidden test, for staff:\\s+${SECRET}`, "s"));
});

it("shows a grade's findings on Gradescope only once grades are published", () => {
  const { output, tests } = JSON.parse(gradescopeReport(view));
  const atOnce = JSON.stringify([output, tests.filter(({ visibility }) => visibility === "visible")]);
  expect(atOnce).toContain("takes one");
  expect(atOnce).not.toMatch(/newest|costs|Likely/);
});

it("draws a result that was stored with no findings and no ids", () => {
  const criteria = MIXED.criteria.map((each) => ({
    ...each,
    items: each.items.map((item) => ({ ...item, id: undefined })),
  }));
  const stored = { ...MIXED, criteria, findings: undefined };
  expect(terminalReport(stored)).toBe(terminalReport(MIXED));
  expect(resultPage(studentView(stored))).toBe(resultPage(studentView(MIXED)));
});

it("says what was forgiven", () => {
  const [adding, ...rest] = MIXED.criteria;
  const items = adding.items.map((item, index) =>
    index < 2 ? { ...item, forgiven: ["src/Node.ts"] } : item,
  );
  const text = terminalReport(studentView({ ...MIXED, criteria: [{ ...adding, items }, ...rest] }));
  expect(text).toMatch(
    /2 tests of your other code failed only because of errors in src\/Node.ts.*- Adding \(2 tests\)/s,
  );
});
