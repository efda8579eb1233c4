import { marked } from "marked";
import { expect, it } from "vitest";
import { studentView } from "../model/student-view.js";
import { markdownReport } from "./markdown.js";
import { checked, criterion, failed, graded, MIXED, passed } from "./results.fixture.js";

it("has the score, a table of points, and each failure with its evidence", () => {
  const html = marked.parse(markdownReport(studentView(MIXED)));
  expect(html).toContain("<strong>Score: 17 / 40; 20 before penalties and adjustments</strong>");
  expect(html).toMatch(/<td>× Taking<\/td>\s*<td>1 of 3 passed<\/td>\s*<td align="right">4 \/ 12</);
  expect(html).toContain("Expected: 1\nActual:   2");
  expect(html).toContain("taking from Set&lt;Item&gt;");
});

it("has no points in a check", () => {
  expect(markdownReport(checked([criterion("Adding", 10, passed(2))]))).toContain(
    "| Criterion | Result |\n| --- | --- |\n| ✓ Adding | 2 of 2 passed |",
  );
});

it("keeps within a budget of bytes, says so, and leaves no fence open", () => {
  const evidence = { logs: [{ stream: "log" as const, text: "語".repeat(500) }] };
  const result = graded([
    criterion(
      "Loud",
      5,
      passed(50).map(({ name }) => failed(name, { evidence })),
    ),
  ]);
  for (const budget of [400, 5000, 20_001]) {
    const text = markdownReport(result, budget);
    expect(Buffer.byteLength(text)).toBeLessThanOrEqual(budget);
    expect(marked.parse(text)).toMatch(/Score: 0 \/ 5.*<em>The rest does not fit here.*<\/em><\/p>\n$/s);
  }
  expect(markdownReport(result, 10)).toBe("");
});
