import { expect, it } from "vitest";
import type { View } from "../model/student-view.js";
import { junitReport } from "./junit.js";
import { readXml } from "./readers.fixture.js";
import { criterion, failed, graded, MIXED, UNSCORED } from "./results.fixture.js";

const elements = (view: View, name: string) =>
  readXml(junitReport(view)).filter((each) => each.name === name);

it("has a case for each item, with the points in both the message and the body", () => {
  expect(elements(MIXED, "testsuites")[0].attributes).toMatchObject({
    tests: "16",
    failures: "6",
    errors: "0",
  });
  expect(elements(MIXED, "testcase")).toHaveLength(16);
  const failure = elements(MIXED, "failure")[1];
  expect(failure.attributes.message).toBe("Taking: 4 / 12 points");
  expect(failure.text).toMatch(/^Taking: 4 \/ 12 points\n.*Expected: 1\nActual: {3}2/s);
});

it("explains a folded failure by its cause", () => {
  expect(elements(MIXED, "failure")[2].text).toContain("Queue.peek is missing");
});

it("makes names unique, and keeps a name that reads as a boolean", () => {
  const result = graded([
    criterion(
      "A",
      1,
      ["true", "x", "x", "x (2)"].map((name) => failed(name)),
    ),
  ]);
  expect(elements(result, "testcase").map(({ attributes }) => attributes.name)).toEqual([
    "true",
    "x",
    "x (2)",
    "x (2) (2)",
  ]);
});

it("skips a pending mark, which is no error", () => {
  const manual = {
    ...criterion("Report", 5, [{ name: "Report", status: "pending" }], "manual"),
    score: null,
  };
  const [root] = elements(graded([manual], { status: "needs-review" }), "testsuites");
  expect(root.attributes).toMatchObject({ tests: "1", skipped: "1", failures: "0", errors: "0" });
});

it.each(UNSCORED)("reports $status as an error, never as an empty pass", (result) => {
  expect(elements(result, "error").map(({ text }) => text.slice(0, 8))).toEqual(["No score"]);
});
